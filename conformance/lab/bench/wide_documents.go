package main

import (
	"fmt"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

var documentRows = []wideRow{
	{"read: PDF after first use, 20 pages", readPDF},
	{"read: one member of a zip, 100 members", readMember(file.Zip)},
	{"read: one member of a tar.gz, 100 members", readMember(func(members ...file.Member) string {
		return file.Gzip(file.Tar(members...))
	})},
}

// printedPage is about how many bytes of text a page of a book has.
const printedPage = 3000

func readPDF(l *lab, scale int) workload {
	pages := make([]string, scale*20)
	for i := range pages {
		pages[i] = l.write.Text(printedPage)
	}
	pages[len(pages)-1] = lastWords
	capsule := l.fake(fake.Gemini)
	capsule.Serve("/book.pdf", "20 application/pdf\r\n"+file.PDF(pages...))

	w := findLastWords(capsule.URL("/book.pdf"))
	w.settings = target.Merge(w.settings, target.Settings{"XDG_CACHE_HOME": file.CacheHome()})
	return w
}

func readMember(pack func(...file.Member) string) func(*lab, int) workload {
	return func(l *lab, scale int) workload {
		var members []file.Member
		for i := range scale*100 - 1 {
			members = append(members, file.Member{Name: fmt.Sprint(i, ".txt"), Body: l.write.Text(printedPage)})
		}
		members = append(members, file.Member{Name: "last.txt", Body: lastWords})
		capsule := l.fake(fake.Gemini)
		capsule.Serve("/archive", "20 application/octet-stream\r\n"+pack(members...))
		return findLastWords(capsule.URL("/archive") + "#last.txt")
	}
}

// findLastWords downloads and decodes anew each time.
func findLastWords(url string) workload {
	arguments := call.Arguments{URL: url, Find: lastWords, Refresh: true}
	return workload{
		settings: oneDownload,
		tools:    func(c *client) { requirePhrase(shown(c.read(arguments)), lastWords) },
		command:  func(t *terminal) { requirePhrase(t.run("read", url, "--find", lastWords), lastWords) },
	}
}
