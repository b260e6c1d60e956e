package reading

import (
	"fmt"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Spartan", Extended, Source(spartanSpec), func() {
	It("The request is the host without its port, the ASCII path, and a length of 0.",
		ID("spartan/request/line"), func() {
			s := Spartan.Start()
			Expect(ReadURL(Client, s.URL(""))).To(Have(PageOf("/")))
			Expect(s.Read(Client, "/café#top")).To(Have(PageOf("/caf%C3%A9")))
			Expect(s).To(HaveReceived(s.Host+" / 0\r\n", s.Host+" /caf%C3%A9 0\r\n"))
		})

	It("The input is the data block, unescaped, and its length counts bytes.", ID("spartan/request/input"), func() {
		s := Spartan.Start()
		s.ReadsPage(Client, "/a", Args{"input": "é b\r\n%20"})
		Expect(s).To(HaveReceived(s.Host + " /a 9\r\né b\r\n%20"))
	})

	It("A URL's query is decoded into the data block.", ID("spartan/request/query"), func() {
		s := Spartan.Start()
		Expect(s.Read(Client, "/a?x%20y")).To(Have(PageOf("/a")))
		Expect(s).To(HaveReceived(s.Host + " /a 3\r\nx y"))
	})

	It("A prompt line keeps its marker, and its URL becomes absolute.", ID("spartan/prompt-line"), func() {
		s := Spartan.Start()
		s.PublishListing("/book/", "=: sign Sign here")
		Expect(s.Read(Client, "/book/")).To(Have(PageOf("=: " + s.URL("/book/sign") + " Sign here")))
	})

	It("Status 4 is PERMANENT_ERROR and 5 is TEMPORARY_ERROR, with the server's words in meta.",
		ID("spartan/status/failures"), func() {
			s := Spartan.Start()
			s.Serve("/4", "4 Your fault\r\n")
			s.Serve("/5", "5 Our fault\r\n")
			result := s.Read(Client, "/4")
			Expect(result).To(FailWith("PERMANENT_ERROR"))
			Expect(result).To(Have(Fields{"error.status": 4, "error.meta": "Your fault", "error.temporary": false}))
			result = s.Read(Client, "/5")
			Expect(result).To(FailWith("TEMPORARY_ERROR"))
			Expect(result).To(Have(Fields{"error.status": 5, "error.meta": "Our fault", "error.temporary": true}))
		})

	DescribeTable("A header with any other status, or with no end, is PROTOCOL_ERROR.",
		ID("spartan/status/malformed"),
		func(reply string) {
			s := Spartan.Start()
			s.Serve("/a", reply)
			Expect(s.Read(Client, "/a")).To(FailWith("PROTOCOL_ERROR"))
		},
		Entry("empty", ""),
		Entry("status 1", "1 Ask\r\n"),
		Entry("two digits", "20 text/gemini\r\n"),
		Entry("no line end", "2 text/gemini"),
		Entry("no status", "Hello\r\n"),
	)

	It("A redirect cannot leave the host.", ID("spartan/redirect/same-host"), func() {
		s := Spartan.Start()
		other := Spartan.Start()
		s.ReadsPage(Client, "/control")
		for _, location := range []string{
			other.URLAt("localhost", "/b"),
			fmt.Sprint("//localhost:", other.Port, "/b"),
		} {
			s.Redirects("/a", location)
			s.Read(Client, "/a")
		}
		Expect(other).To(BeUntouched())
	})
})
