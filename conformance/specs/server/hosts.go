package server

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("What real hosts need", Extended, Source("docs/hosts.md"), func() {
	It("The JSON of a smolnet result, even an error, has a notice, and that of a fetch has none.",
		ID("hosts/notice"), func() {
			hole := Gopher.Start()
			hole.ServeText("/a", "Hello")
			Expect(hole.Read(Client, "/a")).To(Have(Fields{"notice": Words}))
			Expect(ReadURL(Client, "nonsense")).To(Have(Fields{"notice": Words}))
			Expect(hole.Fetch(Client, "/a")).To(Have(Fields{"notice": Absent}))
		})

	It("With --text-results a smolnet tool gives only its text, and a fetch tool its JSON as ever.",
		ID("hosts/text-results"), func() {
			session := Spawn(TargetCommand(nil, "--text-results"), mcpclient.Options{})
			hole := Gopher.Start()
			hole.Reads(session, "/a")
			hole.ServeText("/b", "Hello")
			reply := session.Request("tools/call", mcpclient.Params{Name: "smolnet_read", Arguments: Args{"url": hole.URL("/0/b")}})
			Expect(reply).To(Have(Fields{"structuredContent": Absent, "content.0.text": ContainSubstring("Hello")}))
		})

	It("A max_chars above the default gets a window that large.", ID("hosts/larger-window"), func() {
		page := GemtextSite(FillerLines(30000)).Read(WithSettings(FullWindows), "/page", Args{"max_chars": 20000})
		Expect(page).To(Have(Fields{"next_offset": BeBetween(19000, 20000)}))
	})

	It("A prompt keeps the placeholders that a host gives as its arguments.", ID("hosts/placeholders"), func() {
		reply := Client.Request("prompts/get",
			mcpclient.Params{Name: "summarize_gemlog", Arguments: Args{"url": "$1", "posts": "$2"}})
		Expect(reply).To(Have(Fields{"messages.0.content.text": And(ContainSubstring("$1"), ContainSubstring("$2"))}))
	})

	It("The box of a confirmation starts ticked, so that accepting the form is enough.", ID("hosts/one-accept"), func() {
		session, person := WithPerson(mcpclient.Modern)
		PinnedHost(session)
		Expect(person.WasAsked(1)).To(Have(Fields{"0.requestedSchema.properties.confirm.default": true}))
	})
})
