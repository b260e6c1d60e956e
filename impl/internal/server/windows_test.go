package server

import (
	"fmt"
	"reflect"
	"slices"
	"strings"
	"testing"

	"github.com/modelcontextprotocol/go-sdk/mcp"
	"pgregory.net/rapid"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
)

// Pieces that are awkward to count, to escape or to cut between.
func pieces(t *rapid.T, label string, more ...string) string {
	common := []string{"a", "word ", "é", "日本", "😀", `"`, `\`, "<", strings.Repeat("long ", 150)}
	return strings.Join(rapid.SliceOfN(rapid.SampledFrom(append(common, more...)), 0, 25).Draw(t, label), "")
}

// reading is one document behind a server whose window sizes are drawn at random.
type reading struct {
	*rapid.T
	site    *fake.Server
	session *mcp.ClientSession
	budget  int
	units   int
}

func newReading(t *rapid.T, protocol fake.Protocol, reply string) reading {
	r := reading{T: t, site: start(t, protocol)}
	r.site.Serve("/doc", reply)
	r.budget = rapid.OneOf(rapid.Just(0), rapid.IntRange(1000, 3000)).Draw(t, "budget")
	r.units = rapid.OneOf(rapid.Just(0), rapid.IntRange(1, 8), rapid.IntRange(1, 900)).Draw(t, "units")
	r.session = overStdio(t, newServer(func(s *settings.Settings) {
		chars := r.units
		if chars > 0 {
			chars += len(reply) / 60 // a test of sixty windows is quick
		}
		s.GopherMCP.MaxResultBytes, s.Gopher.MaxMenuItems, s.Gopher.MaxRenderedChars, s.Gemini.MaxRenderedChars = r.budget, r.units, chars, chars
		s.Gopher.CacheEnabled = rapid.Bool().Draw(t, "cache")
		s.Gemini.CacheEnabled = s.Gopher.CacheEnabled
	}))
	return r
}

// toEnd reads window after window. take gets an offset, and returns the next one and the size of its result.
func (r reading) toEnd(take func(offset int) (next *int, size int)) {
	for offset := 0; ; {
		next, size := take(offset)
		if r.budget > 0 && size > r.budget || next != nil && *next <= offset {
			r.Fatalf("the window at %d has %d bytes and leads to %v", offset, size, next)
		}
		if next == nil {
			break
		}
		offset = *next
	}
	if r.site.Connections() != 1 {
		r.Fatalf("it took %d downloads", r.site.Connections())
	}
}

func (r reading) gopher(itemType string, offset int) (model.GopherResult, int) {
	return call(r, r.session, "gopher_fetch", model.GopherFetchArguments{URL: r.site.URL("/" + itemType + "/doc"), Offset: offset}, model.UnmarshalGopherResult)
}

func (r reading) gemini(offset int) (model.GeminiResult, int) {
	return call(r, r.session, "gemini_fetch", model.GeminiFetchArguments{URL: r.site.URL("/doc"), Offset: offset}, model.UnmarshalGeminiResult)
}

func TestTextComesBackExactlyOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		want, got := pieces(t, "text", "\n", "\t"), [3]string{}
		hole := newReading(t, fake.Gopher, strings.ReplaceAll(want, "\n", "\r\n"))
		hole.toEnd(func(offset int) (*int, int) {
			result, size := hole.gopher("0", offset)
			got[0] += result.(*model.GopherText).Text
			return result.(*model.GopherText).NextOffset, size
		})
		capsule := newReading(t, fake.Gemini, "20 text/plain\r\n"+want)
		capsule.toEnd(func(offset int) (*int, int) {
			result, size := capsule.gemini(offset)
			got[1] += result.(*model.GeminiSuccess).Content
			return result.(*model.GeminiSuccess).NextOffset, size
		})
		nex := newReading(t, fake.Nex, want)
		nex.toEnd(func(offset int) (*int, int) {
			args := readOf(nex.site.URL("/doc"))
			args.Offset, args.MaxChars = offset, nex.units+len(want)/60+1
			result, size := call(t, nex.session, "smolnet_read", args, model.UnmarshalReadResult)
			got[2] += *result.(*model.Page).Text
			return model.NullableOf(result.(*model.Page).NextOffset).Value, size
		})
		if got != [3]string{want, want, want} {
			t.Fatalf("got %q", got)
		}
	})
}

func TestMenuComesBackExactlyOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var titles []string
		var menu strings.Builder
		for i := range rapid.IntRange(0, 20).Draw(t, "items") {
			titles = append(titles, fmt.Sprint(i, ":", pieces(t, "title")))
			fmt.Fprintf(&menu, "0%s\t/%d\thole.example\t70%s", titles[i], i, rapid.SampledFrom([]string{"\r\n", "\n", "\r", "\n\n"}).Draw(t, "end"))
		}
		hole, seen := newReading(t, fake.Gopher, menu.String()), 0
		hole.toEnd(func(offset int) (*int, int) {
			result, size := hole.gopher("1", offset)
			window := result.(*model.GopherMenu)
			for _, item := range window.Items {
				shortened := slices.Contains(window.Warnings, model.WarningItemShortened) && strings.HasPrefix(titles[seen], item.Title)
				if item.Title != titles[seen] && !shortened || item.Selector != fmt.Sprint("/", seen) || *window.TotalItems != len(titles) {
					t.Fatalf("item %d is %+v", seen, item)
				}
				seen++
			}
			return window.NextOffset, size
		})
		if seen != len(titles) {
			t.Fatalf("got %d of %d items", seen, len(titles))
		}
	})
}

func TestGemtextComesBackExactlyOnce(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		line := rapid.Custom(func(t *rapid.T) string {
			return rapid.SampledFrom([]string{"", "=> ", "```", "# ", "* ", ">"}).Draw(t, "marker") + pieces(t, "line", "=> x", "```") +
				rapid.SampledFrom([]string{"\n", "\r\n", "\r"}).Draw(t, "end")
		})
		page := strings.Join(rapid.SliceOfN(line, 0, 12).Draw(t, "lines"), "")
		capsule := newReading(t, fake.Gemini, "20 text/gemini\r\n"+page)
		var lines []model.GemtextLine
		joining := false
		capsule.toEnd(func(offset int) (*int, int) {
			result, size := capsule.gemini(offset)
			window := result.(*model.GeminiGemtext)
			for _, line := range window.Document.Lines {
				switch {
				case joining:
					lines[len(lines)-1].Content += line.Content
				case window.PartialLine:
					lines = append(lines, model.GemtextLine{Content: line.Content}) // a line that came in pieces has no type
				default:
					lines = append(lines, line)
				}
				joining = window.PartialLine
			}
			return window.NextOffset, size
		})

		capsule.session = overStdio(t, newServer(func(s *settings.Settings) { s.GopherMCP.MaxResultBytes, s.Gemini.MaxRenderedChars = 0, 0 }))
		whole, _ := capsule.gemini(0)
		written := strings.Split(strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(page), "\n")
		if len(lines) != len(written)-1 {
			t.Fatalf("got %d of %d lines", len(lines), len(written)-1)
		}
		for i, line := range lines {
			if line.Content != written[i] || line.Type != "" && !reflect.DeepEqual(line, whole.(*model.GeminiGemtext).Document.Lines[i]) {
				t.Fatalf("line %d is %+v", i, line)
			}
		}
	})
}

func TestAnySelectorSurvivesNextURL(t *testing.T) {
	session, hole := overStdio(t, newServer(unchanged)), start(t, fake.Gopher)
	host, port, _ := strings.Cut(hole.Address(), ":")
	fetch := func(url string) model.GopherResult {
		result, _ := call(t, session, "gopher_fetch", model.GopherFetchArguments{URL: url, Refresh: true}, model.UnmarshalGopherResult)
		return result
	}
	rapid.Check(t, func(t *rapid.T) {
		anyByte := rapid.Map(rapid.ByteMin(1).Filter(func(c byte) bool { return c != '\t' && c != '\r' && c != '\n' }), func(c byte) string { return string([]byte{c}) })
		awkward := rapid.SampledFrom([]string{"?", "#", "%09", "%", " ", "/../", "//", "+", "é", "\u202e"})
		selector := strings.Join(rapid.SliceOfN(rapid.OneOf(anyByte, awkward), 0, 30).Draw(t, "selector"), "")
		itemType := rapid.SampledFrom([]string{"0", "1", "7", "9", "h", "?", "#", "%", "/", " ", "é"}).Draw(t, "type")

		hole.Serve("/menu", itemType+"Title\t"+selector+"\t"+host+"\t"+port+"\r\n")
		fetch(fetch(hole.URL("/1/menu")).(*model.GopherMenu).Items[0].NextURL)
		if requests := hole.Requests(); requests[len(requests)-1] != selector+"\r\n" {
			t.Fatalf("sent %q", requests[len(requests)-1])
		}
	})
}
