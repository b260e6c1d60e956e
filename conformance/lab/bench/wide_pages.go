package main

import (
	"os"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

const (
	pageSize = 100_000
	// longSize is a tenth of the largest page that the default size cap admits.
	longSize = (16<<20 - 4096) / 10
	// lastWords end every page, and show that a result reaches that far.
	lastWords = "Here the pilgrim shut the gate."
)

// page is one on a fake.
type page struct {
	url string
	// least is the fewest bytes that its whole text can have.
	least int
}

func (p page) requireWhole(text string) {
	requirePhrase(text, lastWords)
	require(len(text) >= p.least, "the text has %d bytes, want at least %d", len(text), p.least)
}

// A source serves a page of about size bytes.
type source func(l *lab, size int) page

// plain is a source whose markup, if any, is part of the text.
func plain(protocol fake.Protocol, write func(*corpus.Writer, int) string) source {
	return func(l *lab, size int) page {
		server, body := l.fake(protocol), write(l.write, size)+"\n"+lastWords+"\n"
		path, header := "/page.txt", ""
		switch protocol {
		case fake.Gopher, fake.Gophers:
			path = "/0" + path
		case fake.Gemini:
			header = corpus.GemtextHeader
		case fake.Spartan:
			header = "2 text/gemini\r\n"
		}
		server.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Send(header), fake.Send(body)} })
		return page{server.URL(path), size}
	}
}

var (
	english  = plain(fake.Gopher, (*corpus.Writer).Text)
	japanese = plain(fake.Gopher, (*corpus.Writer).Japanese)
	latin1   = plain(fake.Gopher, (*corpus.Writer).Latin1)
	gemtext  = plain(fake.Gemini, (*corpus.Writer).Sections)
	oneLine  = plain(fake.Gemini, (*corpus.Writer).Line)
	allLinks = plain(fake.Gemini, func(w *corpus.Writer, size int) string { return corpus.Fill(size, w.Link) })
)

func menu(l *lab, size int) page {
	const itemSize = 70
	hole := l.fake(fake.Gopher)
	items := strings.TrimSuffix(l.write.Menu(hole, size/itemSize), corpus.Terminator)
	hole.Serve("/menu", items+corpus.Info(lastWords)+corpus.Terminator)
	return page{hole.URL("/1/menu"), size / 3}
}

func html(l *lab, size int) page {
	capsule := l.fake(fake.Gemini)
	capsule.Serve("/page", "20 text/html\r\n"+strings.Replace(l.write.HTML(size), "</body>", "<p>"+lastWords+"</p></body>", 1))
	return page{capsule.URL("/page"), size * 3 / 4}
}

var oneDownload = target.Merge(whole, uncached)

func pageRows() (rows []wideRow) {
	for _, input := range []struct {
		name  string
		serve source
	}{
		{"English text", english}, {"CJK text", japanese}, {"Latin-1 text", latin1}, {"menu", menu},
		{"gemtext", gemtext}, {"one line", oneLine}, {"all links", allLinks}, {"HTML", html},
	} {
		rows = append(rows,
			wideRow{"fetch: " + input.name + ", 100 KB", fetchWhole(input.serve)},
			wideRow{"read: " + input.name + ", 100 KB", readWhole(input.serve)})
	}
	for _, protocol := range []fake.Protocol{fake.Gophers, fake.Spartan, fake.Nex, fake.Finger} {
		rows = append(rows, wideRow{"read: " + string(protocol) + ", 100 KB", readWhole(plain(protocol, (*corpus.Writer).Text))})
	}
	return slices.Concat(rows, []wideRow{
		{"read: find, 100 KB", readPart("--find", lastWords, call.Arguments{Find: lastWords})},
		{"read: section, 100 KB", readPart("--section", "Colophon", call.Arguments{Section: "Colophon"})},
		{"read: outline, 100 KB", readPart("--format", "outline", call.Arguments{Format: model.FormatOutline, MaxChars: unlimited})},
		{"read: links, 100 KB", readPart("--format", "links", call.Arguments{Format: model.FormatLinks, MaxChars: unlimited})},
		{"read: JPEG, 2 megapixels", readPhoto},
		{"fetch every window: text, 1.6 MiB", fetchWindows(english)},
		{"fetch every window: gemtext, 1.6 MiB", fetchWindows(gemtext)},
		{"fetch every window: one line, 1.6 MiB", fetchWindows(oneLine)},
		{"read every window: CJK text, 1.6 MiB", readWindows(japanese)},
		{"fetch and get: binary, 1.6 MiB", download},
	})
}

// unlimited is a max_chars that no page reaches.
const unlimited = 1 << 30

func fetchWhole(serve source) func(*lab, int) workload {
	return func(l *lab, scale int) workload {
		p := serve(l, scale*pageSize)
		return workload{
			settings: oneDownload,
			tools:    func(c *client) { p.requireWhole(c.fetch(call.Arguments{URL: p.url}).text) },
		}
	}
}

func (p page) print(t *terminal) {
	p.requireWhole(t.run("read", p.url))
}

func readWhole(serve source) func(*lab, int) workload {
	return func(l *lab, scale int) workload {
		p := serve(l, scale*pageSize)
		return workload{
			settings: oneDownload,
			tools: func(c *client) {
				p.requireWhole(call.Value(c.read(call.Arguments{URL: p.url, MaxChars: unlimited}).Text))
			},
			command: p.print,
		}
	}
}

// readPart selects from a page whose last section has the same words in a heading, a link and a line.
func readPart(flag, value string, arguments call.Arguments) func(*lab, int) workload {
	serve := plain(fake.Gemini, func(w *corpus.Writer, size int) string {
		return w.Sections(size) + "## Colophon\n### " + lastWords + "\n=> /gate " + lastWords
	})
	return func(l *lab, scale int) workload {
		arguments := arguments
		arguments.URL = serve(l, scale*pageSize).url
		return workload{
			settings: oneDownload,
			tools:    func(c *client) { requirePhrase(shown(c.read(arguments)), lastWords) },
			command:  func(t *terminal) { requirePhrase(t.run("read", arguments.URL, flag, value), lastWords) },
		}
	}
}

// shown is all of a page's words that a result holds.
func shown(result model.Page) string {
	parts := []string{call.Value(result.Text)}
	for _, heading := range result.Headings {
		parts = append(parts, heading.Text)
	}
	for _, passage := range result.Matches {
		parts = append(parts, passage.Text)
	}
	return strings.Join(parts, "\n")
}

func readPhoto(l *lab, scale int) workload {
	capsule, photo := l.fake(fake.Gemini), must(l.write.Photo(scale*2_000_000))
	capsule.Serve("/photo.jpg", "20 image/jpeg\r\n"+photo)
	return workload{settings: target.Merge(defaults, uncached), tools: func(c *client) {
		image := use[model.Image](c, "smolnet_read", call.Arguments{URL: capsule.URL("/photo.jpg")})
		require(image.Width > image.Height, "a landscape came back as %d by %d", image.Width, image.Height)
	}}
}

func fetchWindows(serve source) func(*lab, int) workload {
	return func(l *lab, scale int) workload {
		p := serve(l, scale*longSize)
		return workload{settings: defaults, tools: func(c *client) {
			p.requireWhole(c.readToEnd(c.fetch(call.Arguments{URL: p.url, Refresh: true})).text)
		}}
	}
}

func readWindows(serve source) func(*lab, int) workload {
	return func(l *lab, scale int) workload {
		p := serve(l, scale*longSize)
		return workload{settings: defaults, command: p.print, tools: func(c *client) {
			var text strings.Builder
			for offset, first := 0, true; first || offset != 0; first = false {
				result := c.read(call.Arguments{URL: p.url, Offset: offset, Refresh: first})
				text.WriteString(call.Value(result.Text))
				offset = result.NextOffset
			}
			p.requireWhole(text.String())
		}}
	}
}

func download(l *lab, scale int) workload {
	hole, archive := l.fake(fake.Gopher), "PK\x03\x04"+l.write.Latin1(scale*longSize)
	hole.Serve("/archive.zip", archive)
	url := hole.URL("/9/archive.zip")
	return workload{
		settings: oneDownload,
		tools: func(c *client) {
			requireCount("bytes", use[model.GopherBinary](c, "gopher_fetch", call.Arguments{URL: url}).Bytes, len(archive))
		},
		command: func(t *terminal) {
			file := t.home.Path("archive.zip")
			t.run("get", url, "--output", file)
			require(string(must(os.ReadFile(file))) == archive, "the file differs from what was served")
			check(os.Remove(file))
		},
	}
}
