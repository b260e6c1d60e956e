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

// compare fails if posts are missing in silence, or were found by the baseline.
func compare(sites []site) error {
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "Site\tPosts\tListed\tBy the baseline\tRequests\tVerdict\tForm")
	var posts, found, surplus, foundBefore, surplusBefore int
	var failed []string
	for _, s := range sites {
		now, err := list(*server, s)
		if err != nil {
			return err
		}
		var before listing
		if *baseline != "" {
			if before, err = list(*baseline, s); err != nil {
				return err
			}
		}
		verdict, passes := judge(s, now, before)
		if !passes {
			failed = append(failed, s.Folder)
		}
		fmt.Fprintf(table, "%s\t%d\t%d\t%d\t%d\t%s\t%s\n",
			s.Folder, s.Posts, len(now.entries), len(before.entries), now.requests, verdict, s.Form)
		posts += s.Posts
		found += min(len(now.entries), s.Posts)
		surplus += max(len(now.entries)-s.Posts, 0)
		foundBefore += min(len(before.entries), s.Posts)
		surplusBefore += max(len(before.entries)-s.Posts, 0)
	}
	if err := table.Flush(); err != nil {
		return err
	}
	fmt.Printf("\n%d logs with %d posts. Found: %d, and %d entries too many.\n", len(sites), posts, found, surplus)
	if *baseline != "" {
		fmt.Printf("The baseline found %d, and %d entries too many.\n", foundBefore, surplusBefore)
	}
	if failed != nil {
		return errors.New("failed: " + strings.Join(failed, ", "))
	}
	return nil
}

func judge(s site, now, before listing) (verdict string, passes bool) {
	switch listed := len(now.entries); {
	case listed == s.Posts:
		return "", true
	case listed > s.Posts:
		return "too many", true
	case listed < len(before.entries):
		return "FEWER THAN BEFORE", false
	case now.problems == nil:
		return "MISSING IN SILENCE", false
	}
	return "missing, with a problem", true
}

func showEntries(sites []site) error {
	for _, s := range sites {
		if s.Folder != *show {
			continue
		}
		listed, err := list(*server, s)
		if err != nil {
			return err
		}
		for _, entry := range listed.entries {
			fmt.Println(entry.Date, entry.URL, entry.Offset, entry.Title)
		}
		for _, problem := range listed.problems {
			fmt.Println("problem:", problem.Code, problem.Message)
		}
	}
	return nil
}
