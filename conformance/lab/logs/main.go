// Command logs measures the feed reader on real sites. It serves each on loopback, lists its posts with smolnet_feed,
// and compares their number with the one in sites.json.
//
// Those numbers are model-labelled: the dated posts that a reader finds from the start page, in all of the site's logs.
// The sites' files are not in this repository. Put the directory of each repository that sites.json names,
// at its commit, into one folder.
package main

import (
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"strings"
	"text/tabwriter"
)

//go:embed sites.json
var labels []byte

// site is one row of sites.json.
type site struct {
	Folder string `json:"folder"`
	// Source is the repository on GitHub, the commit, and the directory that was served.
	Source string `json:"source"`
	// Home is where the site lived, if its links say so.
	Home string `json:"home"`
	// Start is a URL without its host.
	Start string `json:"start"`
	Posts int    `json:"posts"`
	Form  string `json:"form"`
}

var (
	server   = flag.String("server", "bin/gopher-mcp", "the binary to measure")
	baseline = flag.String("baseline", "", "an earlier binary, which must find no more of the posts")
	sitesDir = flag.String("sites", "", "the folder that holds the sites")
	show     = flag.String("show", "", "print the entries and problems of the site in this folder, and nothing else")
)

func main() {
	log.SetFlags(0)
	flag.Parse()
	if *sitesDir == "" {
		log.Fatal("usage: logs -sites DIR [-server BINARY] [-baseline BINARY] [-show FOLDER]")
	}
	var sites []site
	if err := json.Unmarshal(labels, &sites); err != nil {
		log.Fatal(err)
	}
	report := compare
	if *show != "" {
		report = showEntries
	}
	if err := report(sites); err != nil {
		log.Fatal(err)
	}
}

// row is the measure of one site.
type row struct {
	now, before listing
	// unread is what an upgrade from the baseline makes news, although the site has not changed.
	unread listing
}

func measure(s site) (r row, err error) {
	t, err := startTrial(s)
	if err != nil {
		return r, err
	}
	defer t.close()
	if r.now, err = t.list(*server); err != nil || *baseline == "" {
		return r, err
	}
	if r.before, err = t.list(*baseline); err != nil {
		return r, err
	}
	r.unread, err = t.upgrade(*baseline, *server)
	return r, err
}

// score counts the posts that were found, and the entries beyond those.
type score struct{ found, surplus int }

func (c *score) add(s site, listed listing) {
	c.found += min(len(listed.entries), s.Posts)
	c.surplus += max(len(listed.entries)-s.Posts, 0)
}

// compare fails if posts are missing in silence, were found by the baseline, or come back after an upgrade.
func compare(sites []site) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Site\tPosts\tListed\tBy the baseline\tVerdict\tForm")
	var posts int
	var now, before score
	var failed []string
	for _, s := range sites {
		r, err := measure(s)
		if err != nil {
			return err
		}
		verdict, passes := judge(s, r)
		if !passes {
			failed = append(failed, s.Folder)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%s\t%s\n",
			s.Folder, s.Posts, len(r.now.entries), len(r.before.entries), verdict, s.Form)
		posts += s.Posts
		now.add(s, r.now)
		before.add(s, r.before)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Printf("\n%d logs with %d posts. Found: %d. Entries too many: %d.\n", len(sites), posts, now.found, now.surplus)
	if *baseline != "" {
		fmt.Printf("By the baseline: %d, and %d.\n", before.found, before.surplus)
	}
	if failed != nil {
		return errors.New("failed: " + strings.Join(failed, ", "))
	}
	return nil
}

func judge(s site, r row) (verdict string, passes bool) {
	switch listed := len(r.now.entries); {
	case r.unread.entries != nil:
		return fmt.Sprintf("%d UNREAD AFTER AN UPGRADE", len(r.unread.entries)), false
	case listed == s.Posts:
		return "", true
	case listed > s.Posts:
		return "too many", true
	case listed < len(r.before.entries):
		return "FEWER THAN BEFORE", false
	case r.now.problems == nil:
		return "MISSING IN SILENCE", false
	}
	return "missing, with a problem", true
}

func showEntries(sites []site) error {
	for _, s := range sites {
		if s.Folder != *show {
			continue
		}
		r, err := measure(s)
		if err != nil {
			return err
		}
		for _, entry := range r.now.entries {
			fmt.Println(entry.Date, entry.URL, entry.Offset, entry.Title)
		}
		for _, problem := range r.now.problems {
			fmt.Println("problem:", problem.Code, problem.Message)
		}
	}
	return nil
}
