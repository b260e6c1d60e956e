package reading

import (
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Prompts", Extended, Source(DocsReading), func() {
	It("A prompt is an input result, with the URL to which the answer goes.", ID("read/prompt/gemini"), func() {
		capsule := Gemini.Start()
		capsule.Redirects("/a", "/login")
		capsule.Serve("/login", "11 Password?\r\n")
		capsule.Serve("/name", "10 Name?\r\n")
		Expect(capsule.Read(Client, "/a")).To(Have(Fields{
			"kind":      "input",
			"url":       capsule.URL("/login"),
			"prompt":    "Password?",
			"sensitive": true,
		}))
		Expect(capsule.Read(Client, "/name")).To(Have(Fields{"kind": "input", "prompt": "Name?", "sensitive": Absent}))
	})

	It("On Gemini, input is escaped into the query.", ID("read/input/gemini"), func() {
		capsule := Gemini.Start()
		capsule.ReadsPage(Client, "/a", Args{"input": "a b+c\n"})
		Expect(capsule).To(HaveReceived(capsule.URL("/a?a%20b%2Bc%0A\r\n")))
	})

	OnEach([]Protocol{Gopher, Gophers}, func(s *Site) {
		It("A type-7 URL is an input result until input gives the search.", ID("read/search"), func() {
			s.PublishListing("/find", "One result")
			Expect(ReadURL(Client, s.URL("/7/find"))).To(Have(Fields{"kind": "input", "url": s.URL("/7/find")}))
			Expect(s).To(BeUntouched())
			Expect(ReadURL(Client, s.URL("/7/find"), Args{"input": "green tea?"})).To(Have(PageOf("One result")))
			Expect(s).To(HaveReceived("/find\tgreen tea?\r\n"))
		})
	})

	OnEach([]Protocol{Gopher, Nex, Finger}, func(s *Site) {
		It("Input for a URL that takes none is not sent, and is not dropped silently.",
			ID("read/input-not-taken"), func() {
				if result := s.Read(Client, "/a", SecretInput); !result.Is(Fields{"kind": "page", "note": Words}) {
					Expect(result).To(FailWith("INVALID_REQUEST"))
				}
				s.ReadsPage(Client, "/b")
				Expect(strings.Join(s.Requests(), "")).NotTo(ContainSubstring(Secret), "requests")
			})
	})

	It("A request for a client certificate is a certificate result, with a next step.", ID("read/certificate"), func() {
		capsule := Gemini.Start()
		capsule.Serve("/a", "60 Who are you?\r\n")
		Expect(capsule.Read(Client, "/a")).To(Have(Fields{
			"kind":      "certificate",
			"url":       capsule.URL("/a"),
			"status":    60,
			"message":   "Who are you?",
			"next_step": Words,
		}))
	})
})
