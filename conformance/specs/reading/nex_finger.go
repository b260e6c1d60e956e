package reading

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Nex and Finger", Extended, Source(nexSpec), func() {
	It("The request is the path, decoded, on one line.", ID("nex/request"), func() {
		s := Nex.Start()
		Expect(s.Read(Client, "/a%20b.txt")).To(Have(PageOf("/a b.txt")))
		Expect(LastExchange(s.Server).Raw).To(MatchRegexp("^/a b.txt\r?\n$"), "request")
	})

	It("Only a path that is empty or ends in a slash is a directory, whose links are resolved.",
		ID("nex/directory"), func() {
			s := Nex.Start()
			for _, path := range []string{"", "/", "/dir/", "/dir/file.txt"} {
				s.Serve(path, "=> a.txt A\n")
			}
			Expect(ReadURL(Client, s.URL(""))).To(Have(PageOf("=> " + s.URL("/a.txt") + " A")))
			Expect(s.Read(Client, "/dir/")).To(Have(PageOf("=> " + s.URL("/dir/a.txt") + " A")))
			Expect(s.Read(Client, "/dir/file.txt")).To(Have(PageOf("=> a.txt A")))
		})

	It("The request is the user, from the path or from before the host, or else an empty line.",
		ID("finger/request"), Source(rfc1288), func() {
			s := Finger.Start()
			for _, url := range []string{s.URL("/ann"), "finger://bob@" + s.Address(), s.URL("")} {
				Expect(ReadURL(Client, url)).To(Have(Fields{"kind": "page"}))
			}
			Expect(s).To(HaveReceived("ann\r\n", "bob\r\n", "\r\n"))
		})

	DescribeTable("A query that asks the server to contact another host is refused, "+
		"since that host would escape the guard.",
		ID("finger/no-forwarding"), Source(DocsSecurity),
		func(path string) {
			s := Finger.Start()
			Expect(s.Read(Client, path)).To(FailWith("INVALID_REQUEST"))
			s.ReadsPage(Client, "/ann")
			Expect(s).To(HaveBeenAskedFor("ann"))
		},
		Entry("plain", "/ann@other.invalid"),
		Entry("escaped", "/ann%40other.invalid"),
	)
})
