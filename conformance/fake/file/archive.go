// Package file builds archives, books and PDFs for a fake server to hold.
package file

import (
	"archive/tar"
	"archive/zip"
	"compress/gzip"
	"fmt"
	"io"
	"slices"
	"strings"
)

// These are written out because Go has no encoder for bzip2 or xz.
const (
	// Bzip2 holds the line "Tea from a bzip2 file.".
	Bzip2 = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\xa2\x10\x31\x49\x00\x00\x03\xdb\x80\x00\x10\x40" +
		"\x01\x10\x00\x04\x00\x33\x26\xd0\x10\x20\x00\x22\x0d\x23\x41\xa6\x9e\x85\x30\x00\x4d\x04" +
		"\xc6\x5b\x75\x1a\x76\xf7\x02\x49\xaf\x91\x83\x62\xee\x48\xa7\x0a\x12\x14\x42\x06\x29\x20"
	// XZ holds the line "Tea from an xz file.".
	XZ = "\xfd\x37\x7a\x58\x5a\x00\x00\x04\xe6\xd6\xb4\x46\x02\x00\x21\x01\x0c\x00\x00\x00\x8f\x98" +
		"\x41\x9c\x01\x00\x14\x54\x65\x61\x20\x66\x72\x6f\x6d\x20\x61\x6e\x20\x78\x7a\x20\x66\x69" +
		"\x6c\x65\x2e\x0a\x00\x00\x00\x00\x48\xc5\x3f\x04\x79\x53\xd5\x91\x00\x01\x2d\x15\x2f\x0b" +
		"\x71\x6d\x1f\xb6\xf3\x7d\x01\x00\x00\x00\x00\x04\x59\x5a"
	// Bzip2Bomb holds 40 MB of zeros.
	Bzip2Bomb = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\xd8\xec\xdd\xfe\x01\x32\x5f\x40\x08\xc0\x00\x00" +
		"\x10\x00\x08\x20\x00\x30\xcc\x09\xaa\x69\xa0\x4a\x51\x5b\x50\x12\x94\x57\x8b\xb9\x22\x9c" +
		"\x28\x48\x6c\x76\x6e\xff\x00"
)

// Member is a file in an archive.
type Member struct {
	Name string
	Body string
}

// Gzip compresses body.
func Gzip(body string) string {
	var out strings.Builder
	packer := gzip.NewWriter(&out)
	write(packer, body)
	must(packer.Close())
	return out.String()
}

// Zip deflates each member.
func Zip(members ...Member) string {
	var out strings.Builder
	archive := zip.NewWriter(&out)
	for _, member := range members {
		entry, err := archive.Create(member.Name)
		must(err)
		write(entry, member.Body)
	}
	must(archive.Close())
	return out.String()
}

// Tar holds each member as an ordinary file.
func Tar(members ...Member) string {
	var out strings.Builder
	archive := tar.NewWriter(&out)
	for _, member := range members {
		must(archive.WriteHeader(&tar.Header{Name: member.Name, Size: int64(len(member.Body)), Mode: 0o644}))
		write(archive, member.Body)
	}
	must(archive.Close())
	return out.String()
}

// EPUBMembers returns those of a book. Each chapter is what its body element holds, and chapter N is
// "book/text/N.xhtml". They are stored in reverse, so that only the spine has them in order.
func EPUBMembers(title string, chapters ...string) []Member {
	var manifest, spine strings.Builder
	var members []Member
	for i, chapter := range chapters {
		fmt.Fprintf(&manifest, `<item id="c%d" href="text/%[1]d.xhtml" media-type="application/xhtml+xml"/>`, i+1)
		fmt.Fprintf(&spine, `<itemref idref="c%d"/>`, i+1)
		members = append(members, Member{
			Name: fmt.Sprintf("book/text/%d.xhtml", i+1),
			Body: `<?xml version="1.0"?><html><head><title/></head><body>` + chapter + "</body></html>",
		})
	}
	const container = `<container><rootfiles><rootfile full-path="book/content.opf"/></rootfiles></container>`
	const packageFile = `<package xmlns="http://www.idpf.org/2007/opf" xmlns:dc="http://purl.org/dc/elements/1.1/">` +
		"<metadata><dc:title>%s</dc:title></metadata><manifest>%s</manifest><spine>%s</spine></package>"
	members = append(members,
		Member{Name: "book/content.opf", Body: fmt.Sprintf(packageFile, title, &manifest, &spine)},
		Member{Name: "META-INF/container.xml", Body: container},
		Member{Name: "mimetype", Body: "application/epub+zip"},
	)
	slices.Reverse(members)
	return members
}

// WithContents adds a table of contents to a book. kind is the attribute that marks it as one in the manifest.
func WithContents(book []Member, kind, contents string) []Member {
	book = slices.Clone(book)
	for i := range book {
		book[i].Body = strings.Replace(book[i].Body, "<manifest>", `<manifest><item id="toc" href="toc" `+kind+"/>", 1)
	}
	return append(book, Member{Name: "book/toc", Body: contents})
}

func write(to io.Writer, body string) {
	_, err := io.WriteString(to, body)
	must(err)
}

// must is for writes to memory, which fail only by a mistake in the caller.
func must(err error) {
	if err != nil {
		panic(err)
	}
}
