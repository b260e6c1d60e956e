// Command answers measures how often one call of smolnet_search holds the answer to a question about a real site,
// beside plain FTS5. docs/performance.md has the method and the figures.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"path/filepath"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

func main() {
	log.SetFlags(0)
	misses := flag.Bool("misses", false, "list the questions whose answer gopher-mcp's result lacks")
	flag.Parse()
	if flag.NArg() < 3 {
		log.Fatal("usage: answers [-misses] SITES QUESTIONS COMMAND...")
	}
	questions, err := readQuestions(flag.Arg(1))
	if err != nil {
		log.Fatal(err)
	}
	m := measure{sites: flag.Arg(0), target: target.Target{Command: flag.Args()[2:]}, listsMisses: *misses}
	for _, site := range sitesOf(questions) {
		if err := m.askSite(context.Background(), site, questions); err != nil {
			log.Fatalf("%s: %v", site, err)
		}
	}
	if err := m.scores.print(os.Stdout); err != nil {
		log.Fatal(err)
	}
}

type measure struct {
	sites       string // a folder with a folder for each site
	target      target.Target
	listsMisses bool
	scores      scores
}

// engine answers queries about one site.
type engine interface {
	ask(ctx context.Context, query string) (result, error)
}

// result is what an engine gave.
type result struct {
	first string // the file of its first hit
	text  string // all that a model would read
}

func (m *measure) askSite(ctx context.Context, name string, questions []question) error {
	s, err := serve(filepath.Join(m.sites, name))
	if err != nil {
		return err
	}
	defer s.server.Close()
	ours, err := save(ctx, m.target, s)
	if err != nil {
		return err
	}
	defer ours.close()
	plain, err := indexPlainly(s)
	if err != nil {
		return err
	}
	defer plain.db.Close()

	for _, q := range questions {
		if q.site != name {
			continue
		}
		if !q.isAnsweredBy(s.texts[q.file]) {
			return fmt.Errorf("%s does not say %q", q.file, q.answer)
		}
		if err := m.ask(ctx, "gopher-mcp", ours, q); err != nil {
			return err
		}
		if err := m.ask(ctx, "plain FTS5", plain, q); err != nil {
			return err
		}
	}
	return nil
}

// ask puts a question as it is, and again with its phrasings.
func (m *measure) ask(ctx context.Context, name string, e engine, q question) error {
	for _, form := range q.forms() {
		got, err := e.ask(ctx, form.query)
		if err != nil {
			return err
		}
		m.scores.add(row{q.site, name, form.name}, q, got)
		m.scores.add(row{allSites, name, form.name}, q, got)
		if _, isOurs := e.(*savedSite); isOurs && m.listsMisses && !q.isAnsweredBy(got.text) {
			fmt.Printf("%s\n\twant %q of %s, got %s\n", form.query, q.answer, q.file, got.first)
		}
	}
	return nil
}
