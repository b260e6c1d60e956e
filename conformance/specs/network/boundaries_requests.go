package network

import (
	"fmt"
	"slices"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// Each spec has the largest value that a limit allows, and the smallest that it does not.
var _ = Describe("The limits on a request", Source(DocsSecurity), func() {
	It("A URL may be 8192 bytes, and not one more.",
		ID("gopher/boundary/url"), Core, Section("core/gopher.md#refused-requests"), func() {
			hole := Gopher.Start()
			Expect(Client.Gopher(PaddedTo(8193, hole.TextURL("/a#"), ""))).To(FailWith("INVALID_REQUEST"))
			Expect(hole).To(BeUntouched())
			Expect(Client.Gopher(PaddedTo(8192, hole.TextURL("/a#"), ""))).To(Have(Gopher.Text("/a")))
		})

	It("Input may fill the URL to 1024 bytes, once it is escaped.",
		ID("gemini/boundary/input"), Core, Section("core/gemini.md#refused-requests"), func() {
			capsule := Gemini.Start()
			input := PaddedTo(1024-len(capsule.URL("/a?%20")), "", "")
			Expect(capsule.Fetch(Client, "/a", Args{"input": input + " x"})).To(FailWith("INVALID_REQUEST"))
			Expect(capsule).To(BeUntouched())
			capsule.Reads(Client, "/a", Args{"input": input + " "})
		})

	DescribeTable("A URL may be as long as its protocol's limit, and not one byte more.",
		ID("read/boundary/url"), Extended,
		func(p Protocol, path string, limit int) {
			s := p.Start()
			client := WithSettings(Gopher.Setting("MAX_SELECTOR_LENGTH", "8192"))
			Expect(ReadURL(client, PaddedTo(limit+1, s.TextURL(path), ""))).To(FailWith("INVALID_REQUEST"))
			Expect(s).To(BeUntouched())
			Expect(ReadURL(client, PaddedTo(limit, s.TextURL(path), ""))).To(Have(Fields{"kind": "page"}))
		},
		Entry("gemini", Gemini, "/", 1024),
		Entry("finger", Finger, "/", 1024),
		Entry("gophers", Gophers, "/", 8<<10),
		Entry("nex", Nex, "/", 8<<10),
		Entry("spartan", Spartan, "/a?", 64<<10),
	)

	It("By default a selector may have 1024 characters.",
		ID("gopher/boundary/selector"), Standard, Section("standard/settings.md#sizes"), func() {
			hole := Gopher.Start()
			Expect(hole.Fetch(Client, PaddedTo(1025, "/", ""))).To(FailWith("INVALID_REQUEST"))
			Expect(hole.Fetch(Client, PaddedTo(1024, "/", ""))).To(Have(Fields{"kind": "text"}))
			Expect(hole).To(HaveBeenAskedFor(PaddedTo(1024, "/", "")))
		})

	It("By default a search may have 256 characters.",
		ID("gopher/boundary/search"), Standard, Section("standard/settings.md#sizes"), func() {
			hole := StartHole()
			hole.Serve("/find", MenuOf("0Hit\t/hit\th\t70"))
			search := strings.Repeat("é", 256)
			Expect(Client.Gopher(hole.URL("/7/find"), Args{"search": search + "x"})).To(FailWith("INVALID_REQUEST"))
			Expect(Client.Gopher(hole.URL("/7/find"), Args{"search": search})).To(Have(Fields{"kind": "menu"}))
			Expect(hole).To(HaveReceived("/find\t" + search + "\r\n"))
		})

	It("The port in a URL is from 1 to 65535.",
		ID("gopher/boundary/port"), Core, Section("core/calls.md#urls"), func() {
			// Nothing is contacted for a telnet item.
			telnetOn := func(port int) Result {
				return Client.Gopher(fmt.Sprintf("gopher://%s:%d/8", Unresolvable, port))
			}
			Expect(telnetOn(0)).To(FailWith("INVALID_REQUEST"))
			Expect(telnetOn(1)).To(Have(Fields{"request_info.port": 1}))
			Expect(telnetOn(65535)).To(Have(Fields{"request_info.port": 65535}))
			Expect(telnetOn(65536)).To(FailWith("INVALID_REQUEST"))
		})

	It("The port of a pin is from 1 to 65535.",
		ID("trust/boundary/port"), Standard, Section("standard/pins.md#changing-a-pin"), func() {
			host := UniqueHost()
			for _, port := range []int{0, 65536} {
				result := UpdatePin(Client, "pin", host, AnyFingerprint, Args{"port": port})
				Expect(result).To(FailWith("INVALID_REQUEST"))
			}
			for _, port := range []int{1, 65535} {
				Expect(UpdatePin(Client, "pin", host, AnyFingerprint, Args{"port": port})).To(Have(Fields{"port": port}))
			}
			PinsOf(Client, host, AnyFingerprint, AnyFingerprint)
		})

	It("A fingerprint has 64 hex digits, no fewer and no more.",
		ID("trust/boundary/fingerprint"), Standard, Section("standard/pins.md#changing-a-pin"), func() {
			host := UniqueHost()
			for _, digits := range []int{63, 65, 66} {
				Expect(UpdatePin(Client, "pin", host, strings.Repeat("a", digits))).To(FailWith("INVALID_REQUEST"))
			}
			Expect(UpdatePin(Client, "pin", host, strings.Repeat("a", 64))).To(Have(Fields{"changed": true}))
		})

	DescribeTable("A phrase may have 512 bytes.",
		ID("read/boundary/phrase"), Extended,
		func(argument string) {
			phrase := strings.Repeat("é", 256)
			capsule := GemtextSite("# " + phrase + "\n")
			Expect(capsule.Read(Client, "/page", Args{argument: phrase + "x"})).To(FailWith("INVALID_REQUEST"))
			Expect(capsule.Read(Client, "/page", Args{argument: phrase})).To(Have(Fields{"kind": "page"}))
		},
		Entry("find", "find"),
		Entry("section", "section"),
	)

	It("Each port of a well-known service is BLOCKED, and the ports beside it are not.",
		ID("guard/every-service-port"), Extended, func() {
			refused := []int{
				22, 23, 25, 110, 143, 445, 465, 587, 993, 995,
				1433, 3306, 3389, 5432, 5900, 6379, 9200, 11211, 27017,
			}
			session, _ := ThroughProxy(Gopher.Start().Server)
			fetchFrom := func(port int) Result {
				return session.Gopher(fmt.Sprintf("gopher://site.onion:%d/0/a", port))
			}
			for _, port := range refused {
				Expect(fetchFrom(port)).To(FailWith("BLOCKED"))
				if !slices.Contains(refused, port+1) {
					Expect(fetchFrom(port + 1)).To(Have(Gopher.Text("/a")))
				}
			}
		})
})
