package cli

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestEachFlagOfSearchBoundsItsWalkOrItsHits(t *testing.T) {
	u := newUser(t)
	u.publish("/", "=> /a 2019-03-04 First\n=> /b 2024-05-06 Second\n")
	u.publish("/a", "Green tea.\n=> /deep More\n")
	u.publish("/b", "Black tea.\n")
	u.publish("/deep", "White tea.\n")
	hits := func(line string) []string { return linksIn(u.does(line)) }

	u.Expect(hits("search $SITE/ tea --max-depth 1")).To(ConsistOf("$SITE/a", "$SITE/b"))
	u.Expect(u.site.Paths()).NotTo(ContainElement("/deep"))
	u.Expect(hits("search $SITE/ tea --max-pages 1")).To(ConsistOf("$SITE/a", "$SITE/b", "$SITE/deep"))
	u.Expect(hits("search $SITE/ tea --until 2019")).To(ConsistOf("$SITE/a"))
	u.Expect(hits("search $SITE/ white black")).To(ConsistOf("$SITE/b", "$SITE/deep"))
	u.Expect(hits("search $SITE/ tea --limit 2")).To(HaveLen(2))
	u.Expect(hits("search $SITE/ --limit 2")).To(Equal([]string{"$SITE/", "$SITE/a"}))
	u.Expect(u.does("search $SITE/ --limit 1 --json")).To(ContainSubstring(`"more_results":3`))

	u.publish("/b", "Black coffee.\n")
	u.Expect(hits("search $SITE/ coffee")).To(BeEmpty())
	u.Expect(hits("search $SITE/ coffee --refresh")).To(ConsistOf("$SITE/b"))
}
