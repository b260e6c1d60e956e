package library_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/search"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
)

const (
	pagesInASite   = 1000
	pagesInABatch  = 100
	queryCount     = 300
	longQueryWords = 25
	ripgrepRuns    = 11
	megabyte       = 1e6
)

// BenchmarkScale measures the library at one size and ten times it. Run it with -benchtime 1x.
func BenchmarkScale(b *testing.B) {
	for _, pages := range []int{10_000, 100_000} {
		b.Run(fmt.Sprint(pages, "_pages"), func(b *testing.B) {
			s := open(b, filepath.Join(b.TempDir(), "library.db"), 2*gigabyte)
			mirror := b.TempDir()
			text, indexing := fill(s, pages, mirror)
			assert.NoError(b, s.library.Close())
			file, err := os.Stat(s.path)
			assert.NoError(b, err)

			var searched searchFigures
			output, err := child(b, "TestSearchingChild", s.path).Output()
			assert.NoError(b, err)
			assert.NoError(b, json.NewDecoder(strings.NewReader(string(output))).Decode(&searched))

			b.ReportMetric(0, "ns/op")
			b.ReportMetric(text/megabyte, "text-MB")
			b.ReportMetric(text/megabyte/indexing.Seconds(), "indexed-MB/s")
			b.ReportMetric(float64(file.Size())/text, "file/text")
			b.ReportMetric(searched.First.Seconds()*1000, "first-ms")
			b.ReportMetric(searched.Median.Seconds()*1000, "median-ms")
			b.ReportMetric(searched.P95.Seconds()*1000, "p95-ms")
			b.ReportMetric(searched.LongP95.Seconds()*1000, "long-p95-ms")
			b.ReportMetric(searched.Initial.Seconds()*1000, "one-letter-ms")
			s = open(b, s.path, 2*gigabyte)
			b.ReportMetric(s.timeToForget(s.smallSite()).Seconds()*1000, "forget-30-ms")
			b.ReportMetric(s.timeToForget(s.site("/0/")).Seconds()*1000, "forget-1000-ms")
			if searched.PeakBytes > 0 {
				b.ReportMetric(searched.PeakBytes/megabyte, "peak-MB")
			}
			if _, err := exec.LookPath("rg"); err != nil {
				b.Log("ripgrep is not installed, so the comparison with it is skipped")
				return
			}
			b.ReportMetric(float64(ripgrepMedian(b, mirror))/float64(searched.Median), "x-ripgrep")
		})
	}
}

// fill stores pages as a save does, and writes each to a file in mirror. It times the commits alone.
func fill(s shelf, pages int, mirror string) (bytes float64, took time.Duration) {
	c := newCorpus(1)
	for first := 0; first < pages; first += pagesInABatch {
		directory := fmt.Sprintf("/%d/", first/pagesInASite)
		assert.NoError(s.t, os.MkdirAll(mirror+directory, 0o700))
		var pathsAndBodies []string
		for n := first; n < first+pagesInABatch; n++ {
			pathsAndBodies = append(pathsAndBodies, fmt.Sprint(directory, n%pagesInASite, ".gmi"), c.page(pagesInASite))
		}
		batch := batchOf(s.t, pathsAndBodies...)
		for i, page := range batch.Pages {
			for link := range page.Document.Links(page.Document.Whole()) {
				lead := library.Lead{URL: link.URL, Label: link.Label, Unread: library.Waiting}
				batch.Settled[i].Links = append(batch.Settled[i].Links, lead)
			}
			bytes += float64(page.Document.Whole().End)
			assert.NoError(s.t, os.WriteFile(mirror+page.Path, []byte(page.Document.Text.String()), 0o600))
		}
		site := s.site(directory)
		start := time.Now()
		s.commit(site, batch)
		took += time.Since(start)
	}
	return bytes, took
}

// smallSite saves a site of 30 pages.
func (s shelf) smallSite() library.Site {
	c := newCorpus(3)
	site := s.saved("/small/")
	for n := range 30 {
		s.put(site, fmt.Sprint("/small/", n), c.page(1))
	}
	return site
}

func (s shelf) timeToForget(site library.Site) time.Duration {
	start := time.Now()
	s.forget(site)
	return time.Since(start)
}

type searchFigures struct {
	First, Median, P95 time.Duration
	LongP95, Initial   time.Duration
	PeakBytes          float64
}

// TestSearchingChild searches the whole library in a process of its own, whose memory is that of searching alone.
func TestSearchingChild(t *testing.T) {
	path := childArgument(t)
	c := newCorpus(2)
	var usual, long, initials []string
	for n := range queryCount {
		usual = append(usual, c.query(n))
	}
	for range queryCount / 5 {
		long = append(long, c.subjects(longQueryWords))
	}
	for letter := 'a'; letter <= 'z'; letter++ {
		initials = append(initials, string(letter)+"*")
	}
	start := time.Now()
	s := open(t, path, 2*gigabyte)
	s.timeEach(usual[:1])
	figures := searchFigures{First: time.Since(start)}
	times := s.timeEach(usual)
	figures.Median = times[len(times)/2]
	figures.P95 = times[len(times)*95/100]
	figures.LongP95 = s.timeEach(long)[len(long)*95/100]
	figures.Initial = slices.Max(s.timeEach(initials))
	status, _ := os.ReadFile("/proc/self/status") // only Linux has it
	if _, peak, ok := strings.Cut(string(status), "VmHWM:"); ok {
		_, err := fmt.Sscan(peak, &figures.PeakBytes)
		assert.NoError(t, err)
		figures.PeakBytes *= 1024
	}
	assert.NoError(t, json.NewEncoder(os.Stdout).Encode(figures))
}

// timeEach returns how long each query takes, the quickest first.
func (s shelf) timeEach(queries []string) (times []time.Duration) {
	scope := library.Scope{Allows: func(_, _ string) bool { return true }}
	for _, query := range queries {
		start := time.Now()
		s.ask(query, search.Request{Scope: scope})
		times = append(times, time.Since(start))
	}
	slices.Sort(times)
	return times
}

// ripgrepMedian gives ripgrep the easier task of listing the files that have one word.
func ripgrepMedian(b *testing.B, mirror string) time.Duration {
	c := newCorpus(2)
	var times []time.Duration
	for range ripgrepRuns {
		word := c.subject()
		start := time.Now()
		err := exec.Command("rg", "--files-with-matches", "--no-ignore", "--ignore-case", word, mirror).Run()
		times = append(times, time.Since(start))
		const noMatch = 1
		if exit, ok := errors.AsType[*exec.ExitError](err); !ok || exit.ExitCode() != noMatch {
			assert.NoError(b, err)
		}
	}
	slices.Sort(times)
	return times[len(times)/2]
}
