package kit

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// CreateIdentity creates an identity for url and returns its fingerprint.
func CreateIdentity(session *Session, url string) string {
	GinkgoHelper()
	result := TryCreateIdentity(session, url)
	Expect(result).To(Have(Fields{"kind": "client_cert_update", "changed": true}))
	return result.Text("fingerprint")
}

func TryCreateIdentity(session *Session, url string) Result {
	return session.Call("gemini_client_cert_update", Args{"action": "create", "url": url})
}

func RemoveIdentity(session *Session, url, fingerprint string) Result {
	return session.Call("gemini_client_cert_update", Args{"action": "remove", "url": url, "fingerprint": fingerprint})
}

// IdentitiesOf asserts the fingerprints of the identities that are stored for host.
func IdentitiesOf(session *Session, host string, fingerprints ...string) Result {
	GinkgoHelper()
	result := session.Call("gemini_client_cert_list", Args{"host": host})
	Expect(result).To(Have(Fields{"entries.*.fingerprint": append([]string{}, fingerprints...)}))
	return result
}

// Shows asserts that fetching each of paths presents the identity with fingerprint.
func (s *Site) Shows(session *Session, fingerprint string, paths ...string) {
	GinkgoHelper()
	for _, path := range paths {
		Expect(s.Fetch(session, path, Refresh)).To(Have(Fields{"kind": "success"}))
		Presented(s.Server, fingerprint)
	}
}

// UniqueCapsule is a host and its root URL, without the final slash. Nothing contacts it.
func UniqueCapsule() (host, url string) {
	host = UniqueHost()
	return host, "gemini://" + host
}
