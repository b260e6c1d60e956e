package cli

import (
	"testing"

	. "github.com/onsi/gomega"
)

func TestSaveAndSyncFailIfASiteMayHaveClosed(t *testing.T) {
	u := newUser(t)
	u.Expect(u.run("library sync")).To(endWith(0, "", ""), "cron has nothing to mail")
	u.publish("/", "Notes on green tea and clay pots.\n")
	u.Expect(u.run("library save $SITE/")).To(endWith(0, HavePrefix("=> $SITE/ complete, pages: 1,"), "The site is saved.\n"))
	u.Expect(u.run("library sync --json")).To(endWith(0, HavePrefix(`{"kind":"library_update"`), ""))

	u.publish("/", "This domain is for sale.\n")
	const closed = "The site may have closed. Its saved pages are kept.\n"
	u.Expect(u.run("library save $SITE/")).To(endWith(1, ContainSubstring("0 new, 1 changed, 0 gone"), closed))

	u.site.Serve("/", "5 Down\r\n")
	u.Expect(u.run("library sync --json")).To(endWith(1, MatchRegexp(`\A\{"kind":"error".*\}\n\z`), ""))
}

func TestABackupSaysWhatBecameOfIt(t *testing.T) {
	u := newUser(t)
	u.Expect(u.run("library backup copy.db")).To(endWith(0, "", "The library is backed up.\n"))
	u.Expect(u.run("library backup copy.db")).To(endWith(1, "", HavePrefix("gopher-mcp: That file exists, and was left")))
	u.Expect(u.run("library backup nowhere/copy.db")).To(endWith(1, "", MatchRegexp(`\Agopher-mcp: .*nowhere/copy.db.*\n\z`)))
}
