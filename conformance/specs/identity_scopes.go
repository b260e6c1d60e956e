package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Identity scopes", standard, Section("standard/identities.md#scopes"), func() {
	DescribeTable("The paths in a scope", ID("identity/scope"),
		func(path string, inside, outside []string) {
			capsule := gemini.start()
			capsule.shows(client, createIdentity(client, capsule.URL(path)), inside...)
			capsule.shows(client, nobody, outside...)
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
		capsule := gemini.start()
		capsule.shows(client, createIdentity(client, capsule.URL("/")), "/a")
		gemini.start().shows(client, nobody, "/a")
		Expect(client.Gemini(capsule.URLAt("localhost", "/b"))).To(Have(gemini.text("/b")))
		presented(capsule.Server, nobody)
	})

	It("Another spelling of the host is the same scope.", ID("identity/scope/host-spelling"), func() {
		capsule := gemini.start()
		fingerprint := createIdentity(client, capsule.URLAt("LocalHost.", "/"))
		Expect(client.Gemini(capsule.URLAt("localhost", "/a"))).To(Have(gemini.text("/a")))
		presented(capsule.Server, fingerprint)
	})

	It("A wider identity can be made above a narrower one, which keeps its own key and its scope.",
		ID("identity/scope/longest"), func() {
			capsule := gemini.start()
			narrow := createIdentity(client, capsule.URL("/app/"))
			wide := createIdentity(client, capsule.URL("/"))
			capsule.shows(client, narrow, "/app/a")
			capsule.shows(client, wide, "/other")
		})

	It("An identity sent over TLS 1.2, where anyone can read it, comes with a warning.",
		ID("identity/tls-1.2-warning"), Section("standard/identities.md#identities-over-tls-12"), func() {
			old := gemini.start(fake.Config{TLS12: true})
			current := gemini.start()
			createIdentity(client, old.URL("/"))
			createIdentity(client, current.URL("/"))
			Expect(old.reads(client, "/a")).To(Have(Fields{"request_info.client_cert_warning": words}))
			Expect(current.reads(client, "/a")).To(Have(Fields{"request_info.client_cert_warning": Absent}))
		})
})
