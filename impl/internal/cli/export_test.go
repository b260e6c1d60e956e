package cli

import (
	"database/sql"
	"net/url"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

func TestAnExportIsTheWholeSiteWithRelativeLinks(t *testing.T) {
	u := newUser(t)
	u.publish("/", "# Home\n=> /green%20tea.txt Green\n=> /notes/\n=: / Sign the book\nThe end.\n")
	u.site.Serve("/green%20tea.txt", "2 text/plain\r\nSencha\n")
	u.site.Serve("/notes/", "2 text/plain\r\nPots\n")
	u.does("library save $SITE/")

	u.Expect(u.run("library export $SITE/ --output new/site")).
		To(endWith(0, "", MatchRegexp(`\APages written: 3\. They are listed in new.site._contents\.gmi\n\z`)))
	u.Expect(u.filesIn("new/site")).To(And(
		HaveLen(4),
		HaveKeyWithValue("index.gmi", "# Home\n=> green%20tea.txt Green\n=> notes/index.gmi\n=: $SITE/ Sign the book\nThe end.\n"),
		HaveKeyWithValue("green tea.txt", "Sencha\n"),
		HaveKeyWithValue("notes/index.gmi", "Pots\n"),
		HaveKeyWithValue("_contents.gmi", WithTransform(withoutDates, Equal("# $SITE/\n\n"+
			"=> index.gmi Home (saved DATE)\n"+
			"=> green%20tea.txt Green (saved DATE)\n"+
			"=> notes/index.gmi Pots (saved DATE)\n"))),
	))

	u.Expect(withoutDates(u.does("library export $SITE/notes/ --json"))).
		To(MatchJSON(`{"url":"$SITE/notes/","title":"Pots","saved_at":"DATE","earlier":false,"text":"Pots\n"}`))
	u.Expect(u.run("library export $SITE/ -o new/site/index.gmi")).To(endWith(1, "", ContainSubstring("index.gmi")))
	u.Expect(u.run("library export $SITE/ -o other --json")).To(endWith(2, ContainSubstring("--output: must name"), ""))
}

func TestAnExportDatesACopyByItsLastReading(t *testing.T) {
	u := newUser(t)
	t.Setenv("GOPHER_MCP_LIBRARY_PATH", filepath.Join(u.home, "library.db"))
	u.publish("/", "# Spring\nSowing beans.\n")
	u.does("library save $SITE/")
	u.publish("/", "# Winter\nMending tools.\n")
	u.does("read $SITE/")
	db := assert.Must(sql.Open("sqlite", "library.db"))
	defer db.Close()
	const backdate = `UPDATE pages SET since = unixepoch(?) * 1000, read_at = unixepoch(?) * 1000, gone_at = unixepoch(?) * 1000
		WHERE title = ?`
	assert.Must(db.Exec(backdate, "2020-03-01 12:00", "2020-04-02 12:00", nil, "Spring"))
	assert.Must(db.Exec(backdate, "2021-01-03 12:00", "2021-02-04 12:00", "2022-05-06 12:00", "Winter"))

	u.Expect(slices.Collect(strings.Lines(u.does("library export $SITE/ --json")))).To(ConsistOf(
		And(ContainSubstring("Spring"), ContainSubstring(`"saved_at":"2020-04-02T12:00:00`), Not(ContainSubstring("gone_since"))),
		And(ContainSubstring(`"saved_at":"2021-02-04T12:00:00`), ContainSubstring(`"gone_since":"2022-05-06T12:00:00`)),
	))
	u.does("library export $SITE/ -o site")
	u.Expect(u.filesIn("site")).To(And(
		HaveKeyWithValue(ContainSubstring("2020-04-02"), HavePrefix("# Spring")),
		HaveKeyWithValue("_contents.gmi", ContainSubstring("Winter (saved 2021-02-04, gone since 2022-05-06)")),
	))
}

// withoutDates leaves the zero time, which is always a mistake.
func withoutDates(text string) string {
	return regexp.MustCompile(`2\d{3}-\d\d-\d\d(T[\d:+]+)?`).ReplaceAllString(text, "DATE")
}

func TestAnExportedVersionLinksToTheCopiesOfItsOwnTime(t *testing.T) {
	u := newUser(t)
	u.publish("/", "Spring\n=> /log/ Log\n")
	u.publish("/log/", "Sowing\n=> / Home\n")
	u.does("library save $SITE/")
	u.publish("/", "Summer\n=> /log/ Log\n")
	for _, work := range []string{"Weeding", "Harvest"} {
		u.publish("/log/", work+"\n=> / Home\n")
		u.does("read $SITE/")
		u.does("read $SITE/log/")
	}
	u.does("library export $SITE/ -o site")

	files := u.filesIn("site")
	delete(files, "_contents.gmi")
	firstWord := func(file string) string { return strings.Fields(files[file])[0] }
	leadsTo := map[string]string{}
	for file, text := range files {
		link := assert.Must(url.PathUnescape(linksIn(text)[0]))
		leadsTo[firstWord(file)] = firstWord(path.Join(path.Dir(file), link))
	}
	u.Expect(leadsTo).To(Equal(map[string]string{
		"Spring": "Sowing", "Sowing": "Spring", "Weeding": "Summer", "Summer": "Harvest", "Harvest": "Summer",
	}))
}

func TestTheContentsListAPageWithoutATitleByItsURL(t *testing.T) {
	u := newUser(t)
	u.publish("/", "=> /gone\n")
	u.does("library save $SITE/")
	u.does("library export $SITE/ -o site")
	u.Expect(u.read("site/_contents.gmi")).To(ContainSubstring("\n=> index.gmi $SITE/ (saved "))
}

func TestAPagesFileIsBelowItsSitesDirectory(t *testing.T) {
	for page, want := range map[string]string{
		"/log/":          "index",
		"/log":           "index",
		"/log/a/b.gmi":   "a/b",
		"/log/a.txt":     "a",
		"/log/a.html":    "a.html",
		"/logbook/a.gmi": "elsewhere/logbook/a",

		"/log/" + strings.Repeat("a/", 15) + "z":   strings.Repeat("a/", 15) + "z",
		"/log/" + strings.Repeat("a/", 15) + "b/z": strings.Repeat("a/", 15) + "z",
	} {
		folders, stem := pathOf(library.Page{URL: "gemini://example.org" + page, Path: page}, "/log/")
		NewWithT(t).Expect(path.Join(append(folders, stem)...)).To(Equal(want), page)
	}
}

func TestNoTwoExportedFilesAreOneOnAnySystem(t *testing.T) {
	g := NewWithT(t)
	names := fileNames{}
	g.Expect(names.claim(nil, "caf\u00e9", ".txt")).To(Equal("caf\u00e9.txt"))
	g.Expect(names.claim(nil, "cafe\u0301", ".txt")).To(Equal("cafe\u0301-2.txt"))
	g.Expect(names.claim(nil, "CAF\u00c9", ".txt")).To(Equal("CAF\u00c9-3.txt"))
	g.Expect(names.claim(nil, "caf\u00e9-2", ".txt")).To(Equal("caf\u00e9-2-2.txt"))
	g.Expect(names.claim(nil, "caf\u00e9", ".gmi")).To(Equal("caf\u00e9.gmi"))
	g.Expect(names.claim([]string{"a.TXT", "b.zip"}, "c", ".gmi")).To(Equal("a.TXT_/b.zip/c.gmi"))
}
