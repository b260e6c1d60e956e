package feeds

import (
	"fmt"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

// logByYear has a post of 2024 on its index, and one in the archive of each year from 2021 to 2023.
func logByYear() *Site {
	capsule := Gemini.Start()
	capsule.PublishGemtext("/log/", "=> a 2024-06-01 2024\n=> 2021/ 2021 Archive\n=> 2022/ 2022\n=> 2023/ Last year\n")
	for _, year := range []string{"2021", "2022", "2023"} {
		capsule.PublishGemtext("/log/"+year+"/", "=> a "+year+"-06-01 "+year+"\n=> ../2021/ 2021\n=> .. Back\n")
	}
	return capsule
}

var _ = Describe("The archives of a log", Extended, Source(DocsLogs), func() {
	It("Only the archives that the range reaches are read.", ID("feed/archives/range"), func() {
		capsule := logByYear()
		result := capsule.FeedAt("/log/", Args{"since": "2022-03-01", "until": "2022-12-31"})
		Expect(result).To(Have(Titled("2022"), Fields{"entries.0.feed": capsule.URL("/log/"), "feeds": Absent}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/log/", "/log/2022/"))
	})

	It("With since, every archive in range is counted, whatever the limit.", ID("feed/archives/count"), func() {
		result := logByYear().FeedAt("/log/", Args{"since": "2020-01-01", "limit": 1})
		Expect(result).To(Have(Titled("2024"), Fields{"omitted": 3, "next_offset": 1, "feeds": Absent}))
	})

	It("Archives beyond the limit are named, and offset reaches them.", ID("feed/archives/offset"), func() {
		capsule := logByYear()
		Expect(capsule.FeedAt("/log/", Args{"limit": 2})).To(Have(Titled("2024", "2023"), Fields{
			"next_offset":               2,
			"feeds.0.archives_not_read": []string{capsule.URL("/log/2022/"), capsule.URL("/log/2021/")},
		}))
		Expect(capsule.Server).To(HaveBeenAskedFor("/log/", "/log/2023/"))
		Expect(capsule.FeedAt("/log/", Args{"limit": 2, "offset": 2})).
			To(Have(Titled("2022", "2021"), Fields{"next_offset": Absent, "feeds": Absent}))
	})

	It("A chain of older posts is followed until it passes since.", ID("feed/archives/chain"), func() {
		hole := Gopher.Start()
		for page := 1; page <= 4; page++ {
			hole.PublishListing(fmt.Sprint("/p", page), "Phlog",
				Link(fmt.Sprint("/post", page), fmt.Sprintf("2024-0%d-01 Post %d", 9-page, page)),
				Link(fmt.Sprint("/p", page+1), "Older posts"))
		}
		Expect(hole.FeedAt("/p1", Args{"since": "2024-06-15"})).To(Have(Titled("Post 1", "Post 2")))
		Expect(hole.Server).To(HaveBeenAskedFor("/p1", "/p2", "/p3"))
	})

	It("An archive that fails is named, and costs no other entry.", ID("feed/archives/failure"), func() {
		capsule := logByYear()
		capsule.Serve("/log/2023/", "40 Later\r\n")
		Expect(capsule.FeedAt("/log/")).To(Have(Titled("2024", "2022", "2021"), Fields{
			"feeds.0.archives_not_read": []string{capsule.URL("/log/2023/")},
			"problems":                  HaveLen(1),
		}))
	})

	It("An archive that is only a folder of files is named, and gives no entry.", ID("feed/archives/files"), func() {
		capsule := GemtextSite("=> /a 2024-01-02 Tea\n=> /all/ All posts\n")
		capsule.PublishGemtext("/all/", "=> a.txt a.txt   2026-Jan-01 09:30  1.2 KB\n")
		Expect(capsule.FeedAt("/page")).To(Have(Titled("Tea"), Fields{
			"feeds.0.other_links": []string{capsule.URL("/all/")},
			"problems":            HaveLen(1),
		}))
	})

	It("Dates in an archive are read in the order that the log's index has shown.", ID("feed/archives/order"), func() {
		capsule := GemtextSite("=> /a 14/03/2024 Tea\n=> /2023/ 2023\n")
		capsule.PublishGemtext("/2023/", "=> b 03/04/2023 Jam\n")
		Expect(capsule.FeedAt("/page")).To(Have(Fields{"entries.*.date": []string{"2024-03-14", "2023-04-03"}}))
	})

	It("The older lines of twtxt are read on its own server, and named on any other.", ID("feed/archives/twtxt"), func() {
		const plainText = "20 text/plain\r\n"
		capsule := Gemini.Start()
		other := Gemini.Start()
		capsule.Serve("/twtxt.txt", plainText+"# prev = abcdefg old.txt\n2024-01-02T10:00:00Z\tTea\n")
		capsule.Serve("/old.txt", plainText+"# prev = hijklmn "+other.URL("/a.txt")+"\n2023-01-02T10:00:00Z\tJam\n")
		Expect(capsule.FeedAt("/twtxt.txt")).To(Have(Titled("Tea", "Jam"), Fields{
			"feeds.0.archives_not_read": []string{other.URL("/a.txt")},
			"problems":                  HaveLen(1),
		}))
		Expect(other.Server).To(BeUntouched())
	})

	It("Archives that never end and add nothing are given up after six.", ID("feed/archives/endless"), func() {
		capsule := GemtextSite("=> /a 2024-01-02 Tea\n=> /x Older posts\n")
		capsule.Otherwise(func(request fake.Request) fake.Script {
			return fake.Script{fake.Send(GemtextHeader + "=> " + request.Path + "x Older posts\n")}
		})
		Expect(capsule.FeedAt("/page")).To(Have(Titled("Tea"), Fields{"feeds.0.archives_not_read": HaveLen(1)}))
		Expect(capsule.Paths()).To(HaveLen(7))
	})
})

var _ = Describe("The range of a feed call", Extended, Source(DocsLogs), func() {
	const days = GemtextHeader + "=> /1 2024-01-01 One\n=> /2 2024-01-02 Two\n=> /3 2024-01-03 Three\n"

	DescribeTable("An entry with only a date is in range if any part of its day is.", ID("feed/range/whole-day"),
		func(args Args, titles ...string) { Expect(FeedReply(days, args)).To(Have(Titled(titles...))) },
		Entry("since", Args{"since": "2024-01-02T23:59:59Z"}, "Three", "Two"),
		Entry("until", Args{"until": "2024-01-02T00:00:00Z"}, "Two", "One"),
		Entry("one-day", Args{"since": "2024-01-02", "until": "2024-01-02"}, "Two"),
	)

	It("A range that ends before it starts is INVALID_REQUEST.", ID("feed/range/backwards"), func() {
		Expect(FeedReply(days, Args{"since": "2024-01-03", "until": "2024-01-02"})).To(FailWith("INVALID_REQUEST"))
		Expect(FeedReply(days, Args{"until": "2024"})).To(Have(Fields{"entries": HaveLen(3)}))
	})

	It("A post that two URLs list is counted once.", ID("feed/omitted/once"), func() {
		posts := strings.Join(Numbered("=> /p%d 2024-01-02 Post\n", 0, 2000), "")
		capsule := GemtextSite(posts)
		capsule.PublishGemtext("/copy", posts)
		Expect(ReadFeeds(Client, []string{capsule.URL("/page"), capsule.URL("/copy")})).To(Have(Fields{
			"omitted":         1970,
			"entries.29.feed": capsule.URL("/page"),
		}))
	})
})
