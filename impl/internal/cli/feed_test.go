package cli

import (
	"testing"

	. "github.com/onsi/gomega"
)

const threePosts = "=> /c 2026-03-01 Cups\n=> /b 2025-02-01 Bowls\n=> /a 2024-01-01 Ash\n"

func TestEachFlagOfFeedSelectsItsPosts(t *testing.T) {
	u := newUser(t)
	u.publish("/", threePosts)
	u.publish("/other/", "=> /d 2025-06-01 Dust\n")
	for line, want := range map[string][]string{
		"feed $SITE/ --since 2025":         {"$SITE/c", "$SITE/b"},
		"feed $SITE/ --until 2025":         {"$SITE/b", "$SITE/a"},
		"feed $SITE/ --offset 1 --limit 1": {"$SITE/b"},
		"feed $SITE/ $SITE/other/":         {"$SITE/c", "$SITE/d", "$SITE/b", "$SITE/a"},
	} {
		u.Expect(linksIn(u.does(line))).To(Equal(want), line)
	}
}

func TestFeedMarksOnlyTheFollowedPostsThatItPrints(t *testing.T) {
	u := newUser(t)
	u.publish("/", "=> /old 2020-01-01 Old\n")
	u.does("library follow $SITE/")
	u.publish("/", threePosts)

	u.does("feed $SITE/")
	u.Expect(u.run("feed --limit 1 --keep-unread")).To(endWith(0, ContainSubstring("Cups"), ContainSubstring("next offset: 1\n")))
	u.Expect(u.does("feed --offset 1 --limit 1 --json")).To(And(ContainSubstring("Bowls"), Not(ContainSubstring(`"mark"`))))

	u.site.Serve("/", "5 Down\r\n")
	u.Expect(linksIn(u.does("feed"))).To(Equal([]string{"$SITE/c", "$SITE/a"}))
}

func TestFeedFailsOnlyIfNoFeedCouldBeRead(t *testing.T) {
	u := newUser(t)
	u.publish("/", threePosts+"=> /d 03/04/05 Dust\n")
	u.publish("/about", "No posts here.\n")
	u.publish("/years/", "=> /years/2019/ 2019\n=> /years/a 2020-01-01 Jugs\n2020-02-02 A day without a link\n")
	u.publish("/broken", "<feed xmlns=\"http://www.w3.org/2005/Atom\"><entry><link href=\"/a\"/><updated>2020-01-01</updated></entry><entry>")
	for line, status := range map[string]int{
		"feed $SITE/ --since 2030":            0,
		"feed $SITE/ $SITE/gone --since 2030": 0,
		"feed $SITE/years/ --until 2019":      0,
		"feed $SITE/broken --since 2030":      0,
		"feed $SITE/about":                    1,
		"feed $SITE/gone $SITE/gone":          1,
		"feed $SITE/gone nowhere elsewhere":   1,
	} {
		u.Expect(u.run(line)).To(endWith(status, Not(ContainSubstring("=> ")), ContainSubstring("problem with")), line)
	}
}

func TestImportCountsEachOutcomeAndNamesEachFailure(t *testing.T) {
	u := newUser(t)
	u.publish("/log/", threePosts)
	u.write("feeds.opml", `<opml><body><outline xmlUrl="$SITE/log/"/><outline xmlUrl="$SITE/gone"/><outline xmlUrl="$SITE/lost"/>
		<outline xmlUrl="https://a.invalid/"/><outline xmlUrl="https://b.invalid/"/><outline xmlUrl="https://c.invalid/"/>
		</body></opml>`)
	u.Expect(u.run("library import feeds.opml")).To(endWith(1,
		"followed: 1, followed already: 0, not on the small internet: 3, failed: 2\n",
		MatchRegexp(`\Agopher-mcp: \$SITE/gone: [A-Z_]+: .+\ngopher-mcp: \$SITE/lost: [A-Z_]+: .+\n\z`)))
}
