// Package archive reads compressed files, archives and gempubs. It never writes to disk.
package archive

import (
	"cmp"
	"context"
	"fmt"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

const maxMembers = 10_000

const onlyALink = "It is only a link to another file."

var errTooManyMembers = doc.NewUnreadable("The archive has more than the limit of %d members.", maxMembers)

// listing is a page of links to the members of an archive.
type listing struct {
	archive *doc.Archive
	names   *names
	title   string   // "" for the name of the file
	remarks []string // lines that go before the members
	start   string   // the member to read first, if there is one
}

func (l listing) write(ctx context.Context, source doc.Source) (*doc.Document, error) {
	isRequested := source.RequestedCharset.Label != ""
	page := doc.NewBuilder(ctx, text.Decoded{Assumed: l.names.needCharset && !isRequested}, source.Allowance)
	page.Heading("# ", doc.Label(cmp.Or(l.title, source.FileName(), "Archive")))
	for _, remark := range l.remarks {
		page.Line(remark)
	}
	if source.HasSecretQuery {
		page.Line("These links leave out the query of this URL. Put it before the # to open one.")
	}
	if l.names.needCharset && isRequested {
		page.Line("Give the same charset again to open these links.")
	}
	if len(l.archive.Members) == 0 {
		page.Line("The archive holds no files.")
	}
	if start, ok := l.archive.Member(l.start); ok && start.Problem == "" {
		page.Link(l.archive.URLOf(start.Name), "Start here")
	}
	for _, member := range l.archive.Members {
		if page.Done() {
			break
		}
		label := fmt.Sprintf("%s (%d bytes)", member.Name, member.Size)
		if member.Problem == "" {
			page.Link(l.archive.URLOf(member.Name), label)
		} else {
			page.Line("* ", label, ": ", member.Problem)
		}
	}
	document, err := page.Finish()
	if err != nil {
		return nil, err
	}
	document.Archive = l.archive
	return document, nil
}
