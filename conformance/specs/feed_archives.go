package specs

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
)

// logByYear has a post of 2024 on its index, and one in the archive of each year from 2021 to 2023.
func logByYear() *site {
	capsule := gemini.start()
	capsule.publishGemtext("/log/", "=> a 2024-06-01 2024\n=> 2021/ 2021 Archive\n=> 2022/ 2022\n=> 2023/ Last year\n")
	for _, year := range []string{"2021", "2022", "2023"} {
		capsule.publishGemtext("/log/"+year+"/", "=> a "+year+"-06-01 "+year+"\n=> ../2021/ 2021\n=> .. Back\n")
	}
	return capsule
}

var _ = Describe("The archives of a log", extended, Source(docsFollowing), func() {
	It("Only the archives that the range reaches are read.", ID("feed/archives/range"), func() {
		capsule := logByYear()
		result := capsule.feedAt("/log/", Args{"since": "2022-03-01", "until": "2022-12-31"})
		Expect(result).To(Have(titled("2022"), Fields{"entries.0.feed": capsule.URL("/log/"), "feeds": Absent}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/log/", "/log/2022/"))
	})

	It("With since, every archive in range is counted, whatever the limit.", ID("feed/archives/count"), func() {
		result := logByYear().feedAt("/log/", Args{"since": "2020-01-01", "limit": 1})
		Expect(result).To(Have(titled("2024"), Fields{"omitted": 3, "next_offset": 1, "feeds": Absent}))
	})

	It("Archives beyond the limit are named, and offset reaches them.", ID("feed/archives/offset"), func() {
		capsule := logByYear()
		Expect(capsule.feedAt("/log/", Args{"limit": 2})).To(Have(titled("2024", "2023"), Fields{
			"next_offset":               2,
			"feeds.0.archives_not_read": []string{capsule.URL("/log/2022/"), capsule.URL("/log/2021/")},
		}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/log/", "/log/2023/"))
		Expect(capsule.feedAt("/log/", Args{"limit": 2, "offset": 2})).
			To(Have(titled("2022", "2021"), Fields{"next_offset": Absent, "feeds": Absent}))
	})

	It("A chain of older posts is followed until it passes since.", ID("feed/archives/chain"), func() {
		hole := gopher.start()
		for page := 1; page <= 4; page++ {
			hole.publishListing(fmt.Sprint("/p", page), "Phlog",
				listedLink{fmt.Sprint("/post", page), fmt.Sprintf("2024-0%d-01 Post %d", 9-page, page)},
				listedLink{fmt.Sprint("/p", page+1), "Older posts"})
		}
		Expect(hole.feedAt("/p1", Args{"since": "2024-06-15"})).To(Have(titled("Post 1", "Post 2")))
		Expect(hole.Server).To(HaveBeenAskedFor("/p1", "/p2", "/p3"))
	})

	It("An archive that fails is named, and costs no other entry.", ID("feed/archives/failure"), func() {
		capsule := logByYear()
		capsule.Serve("/log/2023/", "40 Later\r\n")
		Expect(capsule.feedAt("/log/")).To(Have(titled("2024", "2022", "2021"), Fields{
			"feeds.0.archives_not_read": []string{capsule.URL("/log/2023/")},
			"problems":                  HaveLen(1),
		}))
	})

	It("An archive that is only a folder of files is named, and gives no entry.", ID("feed/archives/files"), func() {
		capsule := gemtextSite("=> /a 2024-01-02 Tea\n=> /all/ All posts\n")
		capsule.publishGemtext("/all/", "=> a.txt a.txt   2026-Jan-01 09:30  1.2 KB\n")
		Expect(capsule.feedAt("/page")).To(Have(titled("Tea"), Fields{
			"feeds.0.other_links": []string{capsule.URL("/all/")},
			"problems":            HaveLen(1),
		}))
	})

	It("Dates in an archive are read in the order that the log's index has shown.", ID("feed/archives/order"), func() {
		capsule := gemtextSite("=> /a 14/03/2024 Tea\n=> /2023/ 2023\n")
		capsule.publishGemtext("/2023/", "=> b 03/04/2023 Jam\n")
		Expect(capsule.feedAt("/page")).To(Have(Fields{"entries.*.date": []string{"2024-03-14", "2023-04-03"}}))
	})

	It("Archives that never end and add nothing are given up after six.", ID("feed/archives/endless"), func() {
		capsule := gemtextSite("=> /a 2024-01-02 Tea\n=> /x Older posts\n")
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Send(gemtextHeader + "=> " + request.Path + "x Older posts\n")}
		})
		Expect(capsule.feedAt("/page")).To(Have(titled("Tea"), Fields{"feeds.0.archives_not_read": HaveLen(1)}))
		Expect(capsule.Paths()).To(HaveLen(7))
	})
})

var _ = Describe("The range of a feed call", extended, Source(docsFollowing), func() {
	const days = gemtextHeader + "=> /1 2024-01-01 One\n=> /2 2024-01-02 Two\n=> /3 2024-01-03 Three\n"

	DescribeTable("An entry with only a date is in range if any part of its day is.", ID("feed/range/whole-day"),
		func(args Args, titles ...string) { Expect(feedReply(days, args)).To(Have(titled(titles...))) },
		Entry("since", Args{"since": "2024-01-02T23:59:59Z"}, "Three", "Two"),
		Entry("until", Args{"until": "2024-01-02T00:00:00Z"}, "Two", "One"),
		Entry("one-day", Args{"since": "2024-01-02", "until": "2024-01-02"}, "Two"),
	)

	It("A range that ends before it starts is INVALID_REQUEST.", ID("feed/range/backwards"), func() {
		Expect(feedReply(days, Args{"since": "2024-01-03", "until": "2024-01-02"})).To(FailWith("INVALID_REQUEST"))
		Expect(feedReply(days, Args{"until": "2024"})).To(Have(Fields{"entries": HaveLen(3)}))
	})

	It("A post that two URLs list is counted once.", ID("feed/omitted/once"), func() {
		posts := strings.Join(numbered("=> /p%d 2024-01-02 Post\n", 0, 2000), "")
		capsule := gemtextSite(posts)
		capsule.publishGemtext("/copy", posts)
		Expect(readFeeds(client, []string{capsule.URL("/page"), capsule.URL("/copy")})).To(Have(Fields{
			"omitted":         1970,
			"entries.29.feed": capsule.URL("/page"),
		}))
	})
})
