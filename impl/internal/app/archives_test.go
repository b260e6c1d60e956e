package app_test

import (
	"errors"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/app"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// Whatever an archive holds, its page is clean, and each member that it links to is found by that link.
func FuzzArchives(f *testing.F) {
	members := []file.Member{{Name: "a b/é#.gmi", Body: "=> ../c"}, {Name: "metadata.txt", Body: "title: T\nindex: c"}}
	f.Add(file.Zip(members...))
	f.Add(file.Tar(members...))
	f.Add(file.Gzip(file.Tar(members...)))
	f.Add(file.Zip(file.EPUBMembers("T", "<p>a")...))
	f.Add(file.Bzip2)
	f.Add(file.XZ)
	decoders := app.Decoders()
	delete(decoders, "application/pdf") // a process for each input is too slow
	delete(decoders, "image/*")

	f.Fuzz(func(t *testing.T, body string) {
		source := doc.Source{URL: "gemini://h/f", Body: body, Allowance: doc.NewAllowance(1<<20, nil)}
		document, err := decoders.Decode(t.Context(), source)
		if _, refused := errors.AsType[*doc.Unreadable](err); refused {
			return
		}
		if err != nil {
			t.Fatal(err)
		}
		if all := document.Title() + document.Text.String(); all != text.Sanitize(all) {
			t.Errorf("%q is not clean", all)
		}
		if document.Archive == nil || document.Archive.IsInText {
			return
		}
		for link := range document.Links(document.Whole()) {
			name := uri.Unescape(uri.Split(link.URL).Fragment[len("#"):])
			member, _, err := document.Archive.Find(name)
			if err != nil || member.Name != name {
				t.Fatalf("%s leads to %q, %v", link.URL, member.Name, err)
			}
			_, _ = document.Archive.Open(t.Context(), member, source.Allowance) // it must not panic
		}
	})
}
