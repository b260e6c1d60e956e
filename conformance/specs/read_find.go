package specs

import (
	"regexp"
	"strings"
)

func init() {
	finding := func(t *T, body, phrase string) Result {
		return gemtextSite(t, body).read(t.Session, "/page", Args{"find": phrase})
	}

	for _, rule := range []struct {
		id, rule, body, phrase string
		matches                int
	}{
		{"case", "find ignores case, beyond ASCII too.", "ПРИВЕТ Мир, привет мир", "Привет МИР", 2},
		{"accents", "find ignores accents, composed or not, in the page and in the phrase.", "café cafe\u0301 cafe CAFÈ", "cafê", 4},
		{"wrapped", "find matches across a line break and its indentation.", "the green\r\n    tea, the green\ttea", "green  tea", 2},
		{"literal", "The phrase is no pattern.", "a.c (x) abc", "a.c (x", 1},
		{"phrase", "The words must stand together and in order.", "tea, green; green leaf tea", "green tea", 0},
		{"no-spaces", "find works in scripts without spaces.", "これは日本語です", "日本語", 1},
	} {
		extended("read/find/"+rule.id, docsReading, rule.rule, func(t *T) {
			finding(t, rule.body, rule.phrase).Has(Fields{"kind": "page", "total_matches": rule.matches, "text": absent})
		})
	}

	extended("read/find/offset", docsReading, "A passage is the page's text at its offset, in characters.", func(t *T) {
		capsule := gemtextSite(t, strings.Repeat("=> /a É🐹ß\n", 100)+"the needle is here\n"+fillerLines(2000))
		passage := capsule.read(t.Session, "/page", Args{"find": "needle"}).At("matches.0").Has(Fields{"text": containing("needle")})
		capsule.read(t.Session, "/page", from(passage.Int("offset"))).Has(Fields{"text": matching("^" + regexp.QuoteMeta(passage.Text("text")))})
	})

	extended("read/find/many", docsReading, "A call gives at most ten passages and the full count, and next_offset brings the rest once each.", func(t *T) {
		capsule := gemtextSite(t, strings.Join(numbered("needle %02d\n"+fillerLines(1500), 0, 25), ""))
		parts := partsOf(t, func(offset Args) Result {
			return capsule.read(t.With(fullWindows), "/page", offset, Args{"find": "needle"})
		})
		parts[0].Has(Fields{"total_matches": 25, "matches": ofLength(10)})
		var found []string
		for _, part := range parts {
			found = append(found, regexp.MustCompile(`needle \d+`).FindAllString(strings.Join(part.Texts("matches.*.text"), " "), -1)...)
		}
		observed(t, "matches", found, numbered("needle %02d", 0, 25))
	})

	extended("read/find/neighbours", docsReading, "Matches that stand close together share a passage.", func(t *T) {
		finding(t, "one needle, two needles", "needle").Has(Fields{"total_matches": 2, "matches": ofLength(1)})
	})

	extended("read/find/in-section", docsReading, "With section, find looks only there.", func(t *T) {
		capsule := gemtextSite(t, "# One\nneedle first\n# Two\nneedle second\n")
		capsule.read(t.Session, "/page", Args{"find": "needle", "section": "Two"}).Has(Fields{"total_matches": 1, "matches.0.text": containing("second")})
	})

	extended("read/find/repetitive", docsSecurity, "A phrase that almost matches everywhere is found in bounded time.", func(t *T) {
		finding(t, strings.Repeat("a ", megabyte/2)+"b", strings.Repeat("a ", 100)+"b").Has(Fields{"total_matches": 1})
	})

	extended("read/find/max-chars", docsReading, "max_chars bounds the passages too.", func(t *T) {
		capsule := gemtextSite(t, strings.Repeat("needle\n"+fillerLines(1500), 10))
		passages := capsule.read(t.Session, "/page", Args{"find": "needle", "max_chars": 800}).Has(Fields{"next_offset": present}).Texts("matches.*.text")
		observed(t, "characters", len(strings.Join(passages, "")), between(1, 800))
	})

	extended("read/find/menu", docsReading, "find matches a phrase that is wrapped across a menu's info lines.", func(t *T) {
		hole := gopher.start(t)
		hole.publishListing("/post", "We drank green\ntea all day.")
		readURL(t.Session, hole.listingURL("/post"), Args{"find": "green tea"}).Has(Fields{"total_matches": 1})
	})

	extended("read/size/find", docsReading, "A phrase wrapped over two lines deep in a 320 KB text takes one call and under 2.5 KB.", func(t *T) {
		hole := gopher.start(t)
		hole.publish("/a", fillerLines(300000)+"and the tenant shall keep\n   no ferrets on the premises.\n"+fillerLines(20000))
		fits(t, hole.read(t.Session, "/a", Args{"find": "shall keep no ferrets"}), 2499).Has(Fields{
			"total_matches": 1, "matches.0.text": containing("no ferrets on the premises"), "matches.0.offset": between(298000, 300100),
		})
	})
}
