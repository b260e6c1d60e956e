package gemini

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gemini redirects", Core, Section("core/gemini.md#redirects"), func() {
	It("Status 30 is a redirect result, which is reported and not followed.", ID("gemini/redirect/fields"), func() {
		capsule := StartCapsule()
		capsule.Serve("/old", "30 "+capsule.URL("/new")+"\r\n")
		Expect(Client.Gemini(capsule.URL("/old"))).To(Have(noCacheFields, Fields{
			"kind":             "redirect",
			"new_url":          capsule.URL("/new"),
			"permanent":        false,
			"cross_host":       false,
			"scheme":           "gemini",
			"request_info.url": capsule.URL("/old"),
		}))
		Expect(capsule).To(HaveBeenAskedFor("/old"))
	})

	It("Status 31 is permanent.", ID("gemini/redirect/permanent"), Section("core/gemini.md#statuses"), func() {
		Expect(GeminiReply("31 /new\r\n")).To(Have(Fields{"kind": "redirect", "permanent": true}))
	})

	DescribeTable("A relative target is resolved against the request.",
		ID("gemini/redirect/relative"),
		func(location, want string) {
			capsule := StartCapsule()
			capsule.Serve("/dir/about", "31 "+location+"\r\n")
			result := Client.Gemini(capsule.URL("/dir/about"))
			Expect(result).To(Have(Fields{"new_url": capsule.URL(want), "cross_host": false, "scheme": "gemini"}))
		},
		Entry("sibling", "about/", "/dir/about/"),
		Entry("parent", "../up", "/up"),
		Entry("root", "/top#part", "/top#part"),
	)

	It("The target keeps its own query and does not inherit the request's.",
		ID("gemini/redirect/query"), func() {
			result := GeminiReply("30 /next?own\r\n", Args{"input": Secret})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(Have(Fields{"new_url": MatchRegexp(`/next\?own$`)}))
			result = GeminiReply("30 #done\r\n", Args{"input": Secret})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(Have(Fields{"new_url": MatchRegexp(`/page#done$`)}))
		})

	It("cross_host is true for another host, and false for another port.", ID("gemini/redirect/cross-host"), func() {
		other := StartCapsule()
		result := GeminiReply("30 " + other.URLAt("localhost", "/") + "\r\n")
		Expect(result).To(Have(Fields{"new_url": other.URLAt("localhost", "/"), "cross_host": true}))
		Expect(GeminiReply("30 " + other.URL("/") + "\r\n")).To(Have(Fields{"cross_host": false}))
		Expect(other).To(BeUntouched())
	})

	It("cross_host is false for a target that has no host.", ID("gemini/redirect/no-host"), func() {
		Expect(GeminiReply("30 mailto:me@h.invalid\r\n")).To(Have(Fields{"scheme": "mailto", "cross_host": false}))
	})

	It("A target outside Gemini is reported with its scheme.", ID("gemini/redirect/scheme"), func() {
		hole := StartHole()
		result := GeminiReply("30 " + hole.URL("/1/a/../b") + "\r\n")
		Expect(result).To(Have(Fields{"kind": "redirect", "new_url": hole.URL("/1/a/../b"), "scheme": "gopher"}))
		Expect(hole).To(BeUntouched())
	})

	DescribeTable("A bad target", ID("gemini/redirect"),
		func(location string) {
			Expect(GeminiReply("31 " + location + "\r\n")).To(FailWith("INVALID_REDIRECT"))
		},
		Entry("A redirect to the requested URL itself is INVALID_REDIRECT.", ID("loop"), "/page"),
		Entry("A redirect to a blank target is INVALID_REDIRECT.", ID("blank"), " "),
		Entry("A redirect to a target that is no URL is INVALID_REDIRECT.", ID("unparseable"), "//[::1"),
		Entry("A redirect to a target with a control character is INVALID_REDIRECT.",
			ID("hidden-characters"), "/a\x1bb"),
	)

	It("INVALID_REDIRECT has the status, and the request that was redirected.",
		ID("gemini/redirect/invalid-fields"), func() {
			Expect(GeminiReply("31 /page\r\n")).To(Have(Fields{"error.status": 31, "request_info.path": "/page"}))
		})
})
