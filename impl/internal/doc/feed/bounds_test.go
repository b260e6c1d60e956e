package feed_test

import (
	"context"
	"errors"
	"math/rand/v2"
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// costly holds the starts of documents, and what each then repeats.
var costly = map[string][2]string{
	"attributes":  {"<feed ", "a "},
	"namespaces":  {"<feed ", `xmlns:a="b" `},
	"quoted tags": {"<feed>", `<a b="<c>"<a b='<c>`},
	"nesting":     {"<feed><entry><title>", "<a>"},
	"entities":    {"<feed>", "<entry><title>&amp;&x;&#8;</title></entry>"},
	"open items":  {"<feed>", "<entry>"},
	"unclosed":    {"<feed>", "<entry>" + strings.Repeat("<a>", 10_000) + "</entry>"},
	"ambiguous":   {"", "=> a 03/04/24 Tea\n"},
	"bases":       {"<feed xml:base='/" + strings.Repeat("a/", 400) + "'>", "<a xml:base='../b'/>"},
	"entries":     {"<feed>", "<entry><title>Tea</title><link href='a'/>" + updated + "</entry>"},
	"almost date": {"", "=> a 2020 " + strings.Repeat("1 mar - ", 100) + "2020\n"},
	"numbers":     {"", "=> //other/ x" + strings.Repeat(" 1", 30) + "\n"},
	"one label":   {"=> a ", "1 mar - "},
	"links":       {"", "=> a 2024-03-14 Tea\n"},
	"bare links":  {"", "=>a\n"},
	"headings":    {"", "## 2024-03-14\nTea\n"},
	"prose":       {"", "Mar Mar 1 Mar 2020 x\n"},
}

func repeated(start, unit string, size int) string {
	return start + strings.Repeat(unit, size/len(unit))
}

// allocatedBy takes the least of three runs, since one may have to compile a pattern or refill a pool.
func allocatedBy(work func()) int {
	var runs []int
	for range 3 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		work()
		runtime.ReadMemStats(&after)
		runs = append(runs, int(after.TotalAlloc-before.TotalAlloc))
	}
	return slices.Min(runs)
}

func checkAllocation(t *testing.T, name, body string) {
	t.Helper()
	const perByte, perEntry, fixed = 4, 1500, 128 << 10 // the search for a title takes some of that, at any size
	document := documentOf(body)
	var parsed *feed.Feed
	allocated := allocatedBy(func() { parsed, _ = feed.Parse(t.Context(), document, date.Range{}, date.Order{}) })
	output := len(parsed.Entries) + len(parsed.Undated) + len(parsed.Links)
	if size := len(document.Text.String()); allocated > fixed+perByte*size+perEntry*output {
		t.Errorf("%s: %d bytes allocated for %d of input and %d entries", name, allocated, size, output)
	}
}

func TestAllocationFollowsInput(t *testing.T) {
	const size = 128 << 10
	for name, parts := range costly {
		checkAllocation(t, name, repeated(parts[0], parts[1], size))
	}
	pieces := []string{
		"<", ">", "</", "/>", "<!", "]]>", "entry", "title", "link ", "href=", "'", `"`, "&", ";",
		"a", "A", "é", " ", "\n", "=> ", "## ", "2024", "-03", "-14", "10:00", "Mar",
	}
	random := rand.New(rand.NewPCG(1, 2))
	for range 50 {
		picked := make([]string, 1+random.IntN(8))
		for i := range picked {
			picked[i] = pieces[random.IntN(len(pieces))]
		}
		unit := strings.Join(picked, "")
		checkAllocation(t, unit, repeated("", unit, size/4))
		checkAllocation(t, unit, repeated("<feed><entry>", unit, size/4))
	}
}

// countdown is a context that ends after it has been asked a few times.
type countdown struct {
	context.Context
	asked *int
}

func (c countdown) Err() error {
	*c.asked++
	if *c.asked > 10 {
		return context.Canceled
	}
	return nil
}

func TestParsingStopsWithItsContext(t *testing.T) {
	for _, name := range []string{"nesting", "entries", "links", "prose"} {
		asked := 0
		document := documentOf(repeated(costly[name][0], costly[name][1], 64<<10))
		_, err := feed.Parse(countdown{t.Context(), &asked}, document, date.Range{}, date.Order{})
		if !errors.Is(err, context.Canceled) || asked > 20 {
			t.Errorf("%s: got %v after %d steps", name, err, asked)
		}
	}
}

func BenchmarkCostly(b *testing.B) {
	for name, parts := range costly {
		b.Run(name, func(b *testing.B) {
			const size = 16 << 20
			document := documentOf(repeated(parts[0], parts[1], size))
			b.SetBytes(size)
			b.ReportAllocs()
			for b.Loop() {
				_, _ = feed.Parse(b.Context(), document, date.Range{}, date.Order{})
			}
		})
	}
}

func FuzzParse(f *testing.F) {
	f.Add(atom(`<title type="xhtml"><b>a</b>&amp;#27;</title><link href="b&#10;"/>` + updated))
	f.Add("<rss><item><title>a</title><item><pubDate>3/4/2024")
	f.Add("## 2024\n=> 2024-03-14.gmi Mar 1\n## 14 Mar 2024 10:00 GMT+2")
	f.Add("é (2024-03-14)\n=> a é\n=> b b  1K 2024-03-14")
	f.Fuzz(func(t *testing.T, body string) {
		for _, entry := range parse(body).Entries {
			all := entry.Title + entry.URL
			if all != text.SanitizeField(all) || uri.Split(entry.URL).Scheme == "" || entry.Date.IsZero() {
				t.Errorf("%+v is not clean", entry)
			}
		}
	})
}
