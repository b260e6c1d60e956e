package specs

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Prompts", extended, Source(docsReading), func() {
	It("A prompt is an input result, with the URL to which the answer goes.", ID("read/prompt/gemini"), func() {
		capsule := gemini.start()
		capsule.redirects("/a", "/login")
		capsule.Serve("/login", "11 Password?\r\n")
		capsule.Serve("/name", "10 Name?\r\n")
		Expect(capsule.read(client, "/a")).To(Have(Fields{
			"kind":      "input",
			"url":       capsule.URL("/login"),
			"prompt":    "Password?",
			"sensitive": true,
		}))
		Expect(capsule.read(client, "/name")).To(Have(Fields{"kind": "input", "prompt": "Name?", "sensitive": Absent}))
	})

	It("On Gemini, input is escaped into the query.", ID("read/input/gemini"), func() {
		capsule := gemini.start()
		capsule.readsPage(client, "/a", Args{"input": "a b+c\n"})
		Expect(capsule).To(HaveReceived(capsule.URL("/a?a%20b%2Bc%0A\r\n")))
	})

	onEach([]protocol{gopher, gophers}, func(s *site) {
		It("A type-7 URL is an input result until input gives the search.", ID("read/search"), func() {
			s.publishListing("/find", "One result")
			Expect(readURL(client, s.URL("/7/find"))).To(Have(Fields{"kind": "input", "url": s.URL("/7/find")}))
			Expect(s).To(BeUntouched())
			Expect(readURL(client, s.URL("/7/find"), Args{"input": "green tea?"})).To(Have(pageOf("One result")))
			Expect(s).To(HaveReceived("/find\tgreen tea?\r\n"))
		})
	})

	onEach([]protocol{gopher, nex, finger}, func(s *site) {
		It("Input for a URL that takes none is not sent, and is not dropped silently.",
			ID("read/input-not-taken"), func() {
				if result := s.read(client, "/a", secretInput); !result.Is(Fields{"kind": "page", "note": words}) {
					Expect(result).To(FailWith("INVALID_REQUEST"))
				}
				s.readsPage(client, "/b")
				Expect(strings.Join(s.Requests(), "")).NotTo(ContainSubstring(secret), "requests")
			})
	})

	It("A request for a client certificate is a certificate result, with a next step.", ID("read/certificate"), func() {
		capsule := gemini.start()
		capsule.Serve("/a", "60 Who are you?\r\n")
		Expect(capsule.read(client, "/a")).To(Have(Fields{
			"kind":      "certificate",
			"url":       capsule.URL("/a"),
			"status":    60,
			"message":   "Who are you?",
			"next_step": words,
		}))
	})
})
