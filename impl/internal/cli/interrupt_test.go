package cli

import (
	"context"
	"os"
	"testing"
	"testing/synctest"
	"time"

	"github.com/alecthomas/kong"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

// runUntil is run, but the command gets a signal when ctx ends, and any time that it needs to tidy up.
func (u *user) runUntil(ctx context.Context, line string) outcome {
	var cli commands
	command := assert.Must(kong.Must(&cli).Parse(argumentsOf(line)))
	return u.capture(func() int {
		s := &setup{ctx: ctx, json: cli.JSON}
		u.Expect(s.configure(cli, false)).To(Succeed())
		defer s.Close()
		return s.exit(command.Run(s))
	})
}

// interruptAt signals a command when it asks the site for a page that was never published.
func (u *user) interruptAt(path, line string) outcome {
	ctx, signal := context.WithCancel(u.t.Context())
	defer signal()
	u.site.Otherwise(func(request fake.Request) fake.Script {
		if request.Path != path {
			return fake.Script{fake.Send("4 Not found\r\n")}
		}
		signal()
		return fake.Script{fake.HoldOpen()}
	})
	return u.runUntil(ctx, line)
}

func TestAnInterruptedDownloadLeavesNoFile(t *testing.T) {
	u := newUser(t)
	u.Expect(os.Mkdir("out", 0o700)).To(Succeed())
	u.Expect(u.interruptAt("/slow", "get $SITE/slow -o out")).To(endWith(1, "", "gopher-mcp: interrupted\n"))
	u.Expect(u.filesIn("out")).To(BeEmpty())
}

func TestAnInterruptedSearchPrintsItsHitsAndAsksForNoMore(t *testing.T) {
	u := newUser(t)
	u.publish("/", "Green tea.\n=> /slow More\n")
	u.Expect(u.interruptAt("/slow", "search $SITE/ tea --refresh --max-pages 9")).
		To(endWith(1, HavePrefix("=> $SITE/ "), MatchRegexp(`(?s)\Aurl: .*gopher-mcp: interrupted, .*--max-pages\.\n\z`)))
	u.Expect(u.site.Paths()).To(HaveExactElements(ContainSubstring("robots.txt"), "/", "/slow"))
}

func TestAnInterruptedFeedPrintsWhatIsUnreadAndLeavesItSo(t *testing.T) {
	u := newUser(t)
	u.publish("/", "=> /old 2020-01-01 Old\n")
	u.does("library follow $SITE/")
	u.publish("/", "=> /slow 2026-01-01 New\n")
	isSoFar := endWith(1, ContainSubstring("=> $SITE/slow "), HaveSuffix("gopher-mcp: interrupted\n"))

	u.Expect(u.interruptAt("/slow", "feed --excerpt-chars 50")).To(isSoFar, "during an excerpt")

	u.site.Serve("/", "3 /moved\r\n")
	earlier := len(u.site.Paths())
	u.Expect(u.interruptAt("/moved", "feed --excerpt-chars 50")).To(isSoFar, "during a check")
	u.Expect(u.site.Paths()[earlier:]).To(HaveExactElements(ContainSubstring("robots.txt"), "/", "/moved"))

	u.publish("/moved", "")
	u.Expect(linksIn(u.does("feed"))).To(Equal([]string{"$SITE/slow"}))
}

func TestAnInterruptedSyncStopsAndSaysHowToGoOn(t *testing.T) {
	u := newUser(t)
	for _, directory := range []string{"/a/", "/b/"} {
		u.publish(directory, "Notes on green tea and clay pots.\n")
		u.does("library save $SITE" + directory)
	}
	u.publish("/a/", "Notes on green tea and clay pots.\n=> slow More\n")
	u.Expect(u.interruptAt("/a/slow", "library sync")).To(endWith(1, ContainSubstring("=> $SITE/a/ paused"),
		HaveSuffix("The save is paused.\nTo go on, with the other sites too, run: gopher-mcp library sync\n")))
}

func TestACommandHasASecondToTidyUp(t *testing.T) {
	for taken, want := range map[time.Duration]int{999 * time.Millisecond: succeeded, 1001 * time.Millisecond: failed} {
		synctest.Test(t, func(t *testing.T) {
			signalled, signal := context.WithCancel(t.Context())
			signal()
			NewWithT(t).Expect(abandonIfStuck(signalled, func() int {
				time.Sleep(taken)
				return succeeded
			})).To(Equal(want))
			time.Sleep(time.Second) // the bubble's clock stops when this function returns
		})
	}
}
