package app_test

import (
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// A shape makes a file that is hard on its decoder, and that holds about size bytes once it is unpacked.
type shape struct {
	name string
	make func(size int) string
}

// shapesFor returns nil for a media type that nobody has written shapes for.
func shapesFor(mediaType string) []shape {
	anyText := repeating("", "a", "a ", "\n", "\r", "\x97", "\x1b[", "\x1b]", "é\u202e", "a\n===\n", "# a\n")
	switch mediaType {
	case text.PlainText:
		return anyText
	case text.Gemtext:
		return slices.Concat(anyText,
			repeating("", "=>a:\n", "=>..\n", "=>a\n", "```\n"),
			repeating("=> ", "/.", "../"),
			mixed("=>", " ", "\n", "#", "a", "../", "```", "//"))
	case gophermap.MediaType:
		return slices.Concat(anyText, repeating("", "\t", "i\n", "1\t\ta\t1\n", "h\tURL:a:\t\t\n", "0\t\té.é\t1\n"),
			mixed("1", "i", "\t", "\r\n", "a", "70", "URL:", "."))
	case text.HTML:
		return htmlShapes()
	case text.XHTML:
		return repeating("", "<p/>", "<script/>")
	case "image/*":
		return []shape{{"a blank PNG", blankPNG}}
	case "application/pdf":
		return []shape{{"pages", func(size int) string {
			return file.PDF(slices.Repeat([]string{strings.Repeat("a b\n", 50)}, size/2000)...)
		}}}
	case "application/gzip":
		return append(repeating("", file.Gzip(""), file.Gzip("a")), shape{"a bomb", func(size int) string {
			return file.Gzip(strings.Repeat("\n", size))
		}})
	case "application/x-bzip2":
		return repeating("", file.Bzip2, file.Bzip2Bomb)
	case "application/x-xz":
		return repeating("", file.XZ)
	case "application/x-tar":
		return archiveShapes(file.Tar)
	case "application/zip", "application/gpub+zip":
		return archiveShapes(file.Zip)
	case "application/epub+zip":
		return []shape{{"chapters", func(size int) string {
			return file.Zip(file.EPUBMembers("T", slices.Repeat([]string{"<p>a"}, size/1000)...)...)
		}}, {"contents", func(size int) string {
			contents := `<nav epub:type="toc">` + strings.Repeat(`<li><a href="text/1.xhtml">a</a></li>`, size/40)
			book := file.EPUBMembers("T", strings.Repeat("<p>a", size/40))
			return file.Zip(file.WithContents(book, `properties="nav"`, contents)...)
		}}}
	}
	return nil
}

func htmlShapes() []shape {
	attributes := shape{"attributes, then tags", func(size int) string {
		var tag strings.Builder
		for i := 0; tag.Len() < size/2; i++ {
			fmt.Fprintf(&tag, " a%x", i)
		}
		return "<p" + tag.String() + ">" + strings.Repeat("<a b>", size/10)
	}}
	return slices.Concat(
		[]shape{attributes},
		repeating("", "a ", "a", "<", "&", "&amp;", "<p>a", "<a href=a>", "<ol><li>a", "<table><td>a", "<svg>"),
		repeating("", "<td colspan=99>a", "<blockquote>a", "<!--", "<title></title>", "<base href=a/>"),
		repeating("<a ", "a ", "href=&"),
		repeating("", "<sup>1", "<rt>a", "<b hidden>", "<a href=#a>1", "<![CDATA[", "<a"+strings.Repeat(" b", 1100)+">"),
		repeating("<math>", "<mfrac>1", "<mfrac><mi>a", "<msqrt>a</msqrt>"),
		repeating("<div hidden>"+strings.Repeat("<i>", 60), "</b>"),
		repeating("<script>", "</scrip", "<!--<script>"),
		repeating("<!--", ">"),
		repeating("<pre>", "\n", "a\n"),
		repeating("<base href="+strings.Repeat("/.", 4000)+"/>", "<img src=a>"),
		repeating("<base href=/"+strings.Repeat("a", 8000)+"/>", "<img src=..>", "<img src=a>"),
		mixed("<a href=a>", "</a>", "<img src=a alt=b>", "<td>", "<tr>", "<p>", "<li>", "<pre>", "<h1>", "a", " ", "<"),
	)
}

// repeating returns a shape for each unit, which is repeated after start.
func repeating(start string, units ...string) (shapes []shape) {
	for _, unit := range units {
		shapes = append(shapes, shape{fmt.Sprintf("%.16q %.16q", start, unit), func(size int) string {
			return start + strings.Repeat(unit, size/len(unit))
		}})
	}
	return shapes
}

// mixed returns shapes that each repeat a few pieces, drawn at random.
func mixed(pieces ...string) (shapes []shape) {
	random := rand.New(rand.NewPCG(1, 2))
	for range 10 {
		var unit strings.Builder
		for range 2 + random.IntN(5) {
			unit.WriteString(pieces[random.IntN(len(pieces))])
		}
		shapes = append(shapes, repeating("", unit.String())...)
	}
	return shapes
}

func archiveShapes(pack func(...file.Member) string) []shape {
	members := func(folder string) func(size int) string {
		return func(size int) string {
			all := make([]file.Member, size/(500+len(folder)))
			for i := range all {
				all[i].Name = fmt.Sprint(folder, i)
			}
			return pack(all...)
		}
	}
	return []shape{{"many members", members("")}, {"deep folders", members(strings.Repeat("a/", 500))}}
}

func blankPNG(size int) string {
	var out strings.Builder
	_ = png.Encode(&out, image.NewGray(image.Rect(0, 0, 1000, size/1000)))
	return out.String()
}
