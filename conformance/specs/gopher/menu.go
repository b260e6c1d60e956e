package gopher

import (
	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gopher menus", Section("core/gopher.md#menu-lines"), func() {
	It("A menu result has its items, window, cache and request fields.",
		ID("gopher/menu/fields"), Core, func() {
			hole := StartHole()
			hole.Serve("/dir", MenuOf("0About\t/about.txt\tfiles.invalid\t7070", "1More\t/more\tother.invalid\t70"))
			result := Client.Gopher(hole.URL("/1/dir"))
			Expect(result).To(Have(Uncached, Fields{
				"kind": "menu",
				"items": Exactly(`[
				{"type":"0","title":"About","selector":"/about.txt","host":"files.invalid","port":7070,
					"next_url":"gopher://files.invalid:7070/0/about.txt"},
				{"type":"1","title":"More","selector":"/more","host":"other.invalid","port":70,
					"next_url":"gopher://other.invalid:70/1/more"}]`),
				"truncated":   false,
				"total_items": 2,
				"next_offset": nil,
			}))
			Expect(result.At("request_info")).To(Have(Fields{
				"url":            hole.URL("/1/dir"),
				"timestamp":      JustNow,
				"host":           hole.Host,
				"port":           hole.Port,
				"type":           "1",
				"selector":       "/dir",
				"search_ignored": Absent,
				"path":           Absent,
				"tls_version":    Absent,
			}))
			Expect(hole).To(HaveReceived("/dir\r\n"))
		})

	It("A menu without items has an empty array, not null.", ID("gopher/menu/empty"), Core, func() {
		Expect(GopherReply("1", ".\r\n")).To(Have(Fields{
			"kind":        "menu",
			"items":       Exactly(`[]`),
			"total_items": 0,
			"truncated":   false,
		}))
	})

	It("An info line keeps its fields and has no link.", ID("gopher/menu/info-line"), Core, func() {
		result := GopherReply("1", MenuOf("iWelcome\tfake\t(NULL)\t0"))
		Expect(result).To(Have(Fields{
			"items": Exactly(`[
				{"type":"i","title":"Welcome","selector":"fake","host":"(NULL)","port":0,"next_url":""}]`),
		}))
	})

	It("An info line without its other fields is kept.", ID("gopher/menu/short-info-line"), Core, func() {
		result := GopherReply("1", MenuOf("iA\t\t\t", "iB"))
		Expect(result).To(Have(Fields{
			"items.*.title": []string{"A", "B"},
			"items.1":       Exactly(`{"type":"i","title":"B","selector":"","host":"","port":0,"next_url":""}`),
		}))
	})

	It("A line that is no menu line does not cost the items after it.", ID("gopher/menu/stray-line"), Core, func() {
		result := GopherReply("1", MenuOf("==: not found", "1T\t/\th.invalid\t70"))
		Expect(result).To(Have(Fields{
			"items.*.next_url": OneOf{[]string{"gopher://h.invalid:70/1/"}, []string{"", "gopher://h.invalid:70/1/"}},
		}))
	})

	It("A menu line may end in CRLF, LF or CR.", ID("gopher/menu/line-ends"), Core, func() {
		result := GopherReply("1", "1A\t/a\th\t71\r\n1B\t/b\th\t72\n1C\t/c\th\t73\r1D\t/d\th\t74\n.\n")
		Expect(result).To(Have(Fields{
			"items.*.title": []string{"A", "B", "C", "D"},
			"items.*.port":  []int{71, 72, 73, 74},
		}))
	})

	It("A line with one dot ends the menu.", ID("gopher/menu/terminator"), Core, func() {
		result := GopherReply("1", MenuOf("1A\t/a\th\t70")+"1After\t/b\th\t70\r\n")
		Expect(result).To(Have(Fields{"items.*.title": []string{"A"}}))
	})

	It("A menu needs neither its terminator nor a last line end.", ID("gopher/menu/no-terminator"), Core, func() {
		result := GopherReply("1", "1A\t/a\th\t70\r\n1B\t/b\th\t71")
		Expect(result).To(Have(Fields{"items.*.port": []int{70, 71}}))
	})

	It("Empty lines are not items.", ID("gopher/menu/empty-lines"), Core, func() {
		result := GopherReply("1", MenuOf("", "1A\t/a\th\t70", "", "1B\t/b\th\t70"))
		Expect(result).To(Have(Fields{"items.*.title": []string{"A", "B"}}))
	})

	It("Fields after the port, such as the Gopher+ mark, are ignored.",
		ID("gopher/menu/extra-fields"), Core, func() {
			result := GopherReply("1", MenuOf("1T\t/a\th\t7070\t+\tmore"))
			Expect(result).To(Have(Fields{"items.0.port": 7070, "items.0.next_url": "gopher://h:7070/1/a"}))
		})

	It("A port that is not a number from 0 to 65535 becomes 70.", ID("gopher/menu/bad-port"), Core, func() {
		result := GopherReply("1",
			MenuOf("1A\t/\th\tx", "1B\t/\th\t", "1C\t/\th\t65536", "1D\t/\th\t-1", "1E\t/\th\t65535"))
		Expect(result).To(Have(Fields{
			"items.*.port": []int{70, 70, 70, 70, 65535},
		}))
	})

	It("Items of every type are kept, with a link.", ID("gopher/menu/any-type"), Core, func() {
		result := GopherReply("1",
			MenuOf(";Video\t/x\th\t70", "dPaper\t/x\th\t70", "8Telnet\t/x\th\t23", "ZOdd\t/x\th\t70"))
		Expect(result).To(Have(Fields{
			"items.*.type":     []string{";", "d", "8", "Z"},
			"items.*.next_url": HaveEach(HavePrefix("gopher://h")),
		}))
	})

	It("A link has its port even if that is 70, and its item type is escaped unless it is a letter or a digit.",
		ID("gopher/link/spelling"), Core, Section("core/gopher.md#menu-links"), func() {
			result := GopherReply("1", MenuOf(";Video\t/x\th\t70", "ZOdd\t/x\th\t70", "8Telnet\t/x\th\t23"))
			Expect(result).To(Have(Fields{
				"items.*.next_url": []string{"gopher://h:70/%3B/x", "gopher://h:70/Z/x", "gopher://h:23/8/x"},
			}))
		})

	It("An item whose type is a control byte becomes an info line.", ID("gopher/menu/control-type"), Core, func() {
		result := GopherReply("1", MenuOf("\x01Odd\t/a\th\t70", "1T\t/a\th\t70"))
		Expect(result).To(Have(Fields{"items.*.type": []string{"i", "1"}, "items.0.next_url": ""}))
	})

	It("Titles are not trimmed, because their spaces are layout.", ID("gopher/menu/spacing-kept"), Core, func() {
		result := GopherReply("1", MenuOf("i   /\\_/\\  \t\tx\t0"))
		Expect(result).To(Have(Fields{"items.0.title": `   /\_/\  `}))
	})

	It("Control and invisible characters are removed from every field.", ID("gopher/menu/sanitized"), Core, func() {
		item := GopherReply("1", MenuOf("1Ti\x07t\u202ele\t/se\u200bl\tho\x7fst\t70")).At("items.0")
		Expect(item).To(Have(Fields{"title": "Title", "selector": "/sel", "host": "host"}))
	})

	It("Titles that are not UTF-8 are read as Latin-1.", ID("gopher/menu/latin-1"), Core, func() {
		Expect(GopherReply("1", MenuOf("0caf\xe9\t/a\th\t70"))).To(Have(Fields{"items.0.title": "café"}))
	})

	It("A selector that starts with URL: is the link itself.",
		ID("gopher/link/external"), Core, Section("core/gopher.md#menu-links"), func() {
			result := GopherReply("1",
				MenuOf("hWeb\tURL:https://example.invalid/a?b#c\th\t70",
					"1Capsule\tURL:gemini://example.invalid/\th\t70"))
			Expect(result).To(Have(Fields{
				"items.*.next_url": []string{"https://example.invalid/a?b#c", "gemini://example.invalid/"},
			}))
		})

	It("An IPv6 host is bracketed in the link.",
		ID("gopher/link/ipv6"), Core, Section("core/gopher.md#menu-links"), func() {
			result := GopherReply("1", MenuOf("1T\t/a\t::1\t70"))
			Expect(result).To(Have(Fields{"items.0.host": "::1", "items.0.next_url": "gopher://[::1]:70/1/a"}))
		})

	It("The item types ? and # are escaped in the link.",
		ID("gopher/link/reserved-type"), Core, Section("core/gopher.md#menu-links"), func() {
			result := GopherReply("1", MenuOf("?T\t/a\th\t70", "#T\t/a\th\t70"))
			Expect(result).To(Have(Fields{
				"items.*.next_url": []string{"gopher://h:70/%3F/a", "gopher://h:70/%23/a"},
			}))
		})

	DescribeTable("A selector in a link", ID("gopher/link"), Core, Section("core/gopher.md#menu-links"),
		func(selector, escaped string) {
			site := Gopher.Start()
			site.Serve("", MenuOf(ItemOn(site.Server, "0T", selector)))
			result := Client.Gopher(site.URL("/1"))
			Expect(result).To(Have(Fields{"items.0.next_url": site.URL("/0" + escaped)}))
			next := result.Text("items.0.next_url")
			Expect(Client.Gopher(next)).To(Have(Fields{"kind": "text"}))
			Expect(site).To(HaveReceived("\r\n", selector+"\r\n"))
		},
		Entry("Following next_url sends a selector with a space unchanged.", ID("space"), "/a b", "/a%20b"),
		Entry("Following next_url sends a selector with ? and # unchanged.", ID("delimiters"), "/a?b#c", "/a%3Fb%23c"),
		Entry("Following next_url sends a selector with a percent sign unchanged.",
			ID("percent"), "/100%25", "/100%2525"),
		Entry("Following next_url sends a selector with no leading slash unchanged.", ID("no-slash"), "a/b", "a/b"),
		Entry("Following next_url sends a selector with UTF-8 unchanged.", ID("utf-8"), "/café", "/caf%C3%A9"),
		Entry("Following next_url sends a selector with bytes that are not UTF-8 unchanged.",
			ID("raw-bytes"), "/caf\xe9", "/caf%E9"),
	)

	It("Stray text in a menu is kept whole, as type i.",
		ID("gopher/menu/line-without-tabs"), Extended, Source(DocsFetching), func() {
			result := GopherReply("1", MenuOf("==: not found", "1T\t/\th\t70"))
			Expect(result).To(Have(Fields{
				"items.*.type":     []string{"i", "1"},
				"items.0.title":    "==: not found",
				"items.0.next_url": "",
			}))
		})
})
