package specs

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

var _ = Describe("Nex and Finger", extended, Source(nexSpec), func() {
	It("The request is the path, decoded, on one line.", ID("nex/request"), func() {
		s := nex.start()
		Expect(s.read(client, "/a%20b.txt")).To(Have(pageOf("/a b.txt")))
		Expect(lastExchange(s.Server).Raw).To(MatchRegexp("^/a b.txt\r?\n$"), "request")
	})

	It("Only a path that is empty or ends in a slash is a directory, whose links are resolved.",
		ID("nex/directory"), func() {
			s := nex.start()
			for _, path := range []string{"", "/", "/dir/", "/dir/file.txt"} {
				s.Serve(path, "=> a.txt A\n")
			}
			Expect(readURL(client, s.URL(""))).To(Have(pageOf("=> " + s.URL("/a.txt") + " A")))
			Expect(s.read(client, "/dir/")).To(Have(pageOf("=> " + s.URL("/dir/a.txt") + " A")))
			Expect(s.read(client, "/dir/file.txt")).To(Have(pageOf("=> a.txt A")))
		})

	It("The request is the user, from the path or from before the host, or else an empty line.",
		ID("finger/request"), Source(rfc1288), func() {
			s := finger.start()
			for _, url := range []string{s.URL("/ann"), "finger://bob@" + s.Address(), s.URL("")} {
				Expect(readURL(client, url)).To(Have(Fields{"kind": "page"}))
			}
			Expect(s).To(HaveReceived("ann\r\n", "bob\r\n", "\r\n"))
		})

	DescribeTable("A query that asks the server to contact another host is refused, "+
		"since that host would escape the guard.",
		ID("finger/no-forwarding"), Source(docsSecurity),
		func(path string) {
			s := finger.start()
			Expect(s.read(client, path)).To(FailWith("INVALID_REQUEST"))
			s.readsPage(client, "/ann")
			Expect(s).To(HaveBeenAskedFor("ann"))
		},
		Entry("plain", "/ann@other.invalid"),
		Entry("escaped", "/ann%40other.invalid"),
	)
})
