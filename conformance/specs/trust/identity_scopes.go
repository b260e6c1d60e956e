package trust

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Identity scopes", Standard, Section("standard/identities.md#scopes"), func() {
	DescribeTable("The paths in a scope", ID("identity/scope"),
		func(path string, inside, outside []string) {
			capsule := Gemini.Start()
			capsule.Shows(Client, CreateIdentity(Client, capsule.URL(path)), inside...)
			capsule.Shows(Client, Nobody, outside...)
		},
		Entry("A scope covers its path and those below it, and ends on a segment boundary.",
			ID("segments"), "/api", []string{"/api", "/api/", "/api/a/b"}, []string{"/api_admin", "/"}),
		Entry("A scope that ends in a slash does not cover the path without it.",
			ID("final-slash"), "/app/", []string{"/app/", "/app/a"}, []string{"/app"}),
		Entry("Scopes are case-sensitive.", ID("case"), "/app", []string{"/app"}, []string{"/App"}),
		Entry("The query has no bearing on the scope.", ID("query"), "/app", []string{"/app?x"}, []string{"/?/app"}),
		Entry("Dot segments, plain or escaped, cannot carry an identity out of its scope.",
			ID("dot-segments"), "/app/", []string{"/x/../app/a"}, []string{"/app/../out", "/app/%2e%2E/out"}),
	)

	It("An identity is not sent to another port or another host.", ID("identity/scope/origin"), func() {
		capsule := Gemini.Start()
		capsule.Shows(Client, CreateIdentity(Client, capsule.URL("/")), "/a")
		Gemini.Start().Shows(Client, Nobody, "/a")
		Expect(Client.Gemini(capsule.URLAt("localhost", "/b"))).To(Have(Gemini.Text("/b")))
		Presented(capsule.Server, Nobody)
	})

	It("Another spelling of the host is the same scope.", ID("identity/scope/host-spelling"), func() {
		capsule := Gemini.Start()
		fingerprint := CreateIdentity(Client, capsule.URLAt("LocalHost.", "/"))
		Expect(Client.Gemini(capsule.URLAt("localhost", "/a"))).To(Have(Gemini.Text("/a")))
		Presented(capsule.Server, fingerprint)
	})

	It("A wider identity can be made above a narrower one, which keeps its own key and its scope.",
		ID("identity/scope/longest"), func() {
			capsule := Gemini.Start()
			narrow := CreateIdentity(Client, capsule.URL("/app/"))
			wide := CreateIdentity(Client, capsule.URL("/"))
			capsule.Shows(Client, narrow, "/app/a")
			capsule.Shows(Client, wide, "/other")
		})

	It("An identity sent over TLS 1.2, where anyone can read it, comes with a warning.",
		ID("identity/tls-1.2-warning"), Section("standard/identities.md#identities-over-tls-12"), func() {
			old := Gemini.Start(fake.Config{TLS12: true})
			current := Gemini.Start()
			CreateIdentity(Client, old.URL("/"))
			CreateIdentity(Client, current.URL("/"))
			Expect(old.Reads(Client, "/a")).To(Have(Fields{"request_info.client_cert_warning": Words}))
			Expect(current.Reads(Client, "/a")).To(Have(Fields{"request_info.client_cert_warning": Absent}))
		})
})
