package site

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// isMember reports whether a URL names a file in an archive. Its lead is never due: it is read with the archive.
func isMember(url string) bool { return strings.Contains(url, "#") }

// storeMembers stores the files in an archive. Those that an earlier copy had go when the archive's own page is stored.
func (w *Walk) storeMembers(ctx context.Context, v *visit) error {
	const pagesInACommit = 50
	archive := v.page()
	var batch library.Batch
	commit := func() error {
		changes, err := w.Store.Commit(ctx, w.Site, batch)
		v.members.Add(changes)
		batch = library.Batch{}
		return err
	}
	for member, err := range v.Members(ctx) {
		_, name, _ := strings.Cut(member.URL, "#")
		lead := library.Lead{URL: archive.URL + "#" + name, Depth: v.lead.Depth, Attached: v.lead.Attached}
		lead.Label = doc.Label(uri.Unescape(name))
		switch {
		case doc.IsUnreadable(err):
			lead.Unread = model.ReasonBinary
		case fault.IsTemporary(err): // our own time ran out, which says nothing of the server
			lead.Unread = model.ReasonError
			lead.Failures = 1
			v.lacksMember = true
		case err != nil:
			lead.Unread = model.ReasonError
		case member.Clipped:
			lead.Unread = model.ReasonIncomplete
		default:
			batch.Pages = append(batch.Pages, pageOfMember(archive, lead, member))
		}
		batch.Settled = append(batch.Settled, lead)
		if len(batch.Settled) < pagesInACommit {
			continue
		}
		if err := commit(); err != nil {
			return err
		}
	}
	return commit()
}

func pageOfMember(archive library.Page, lead library.Lead, member *doc.Document) library.Page {
	page := archive
	page.URL = lead.URL
	page.Title = titleOf(member, lead.Label)
	page.Media = mediaOf(member)
	page.Hash = library.HashOf(member.Text.String())
	page.Document = member
	return page
}
