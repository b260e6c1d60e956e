package plaintext

import (
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

func (f *Form) origin(o model.Origin) {
	f.say("url: %s", o.URL)
	sayIf(f, "redirected from: %s", strings.Join(o.Redirects, " "))
	sayIf(f, "certificate: %s", o.TOFUWarning)
	sayIf(f, "%s", o.ClientCertWarning)
}

func (f *Form) page(p *model.Page) {
	f.origin(p.Origin)
	sayIf(f, "title: %q", p.Title)
	f.say("total_chars: %d", p.TotalChars)
	sayIf(f, "incomplete: %s; the end of the page is missing", p.Incomplete)
	for _, warning := range p.Warnings {
		f.say("warning: %s", warning)
	}
	if p.CacheAgeSeconds != nil {
		f.say("cached %d s ago", *p.CacheAgeSeconds)
	}
	if p.TotalMatches != nil {
		f.say("total_matches: %d", *p.TotalMatches)
	}
	if p.Headings != nil {
		f.say("headings: %d", len(p.Headings))
	}
	sayIf(f, "%s", p.Note)
	sayIf(f, "There is more: repeat the call with offset %d.", p.NextOffset)

	if p.Text != nil {
		f.theirs.WriteString(*p.Text)
	}
	for _, heading := range p.Headings {
		f.show("offset %d: %s %s", heading.Offset, strings.Repeat("#", heading.Level), heading.Text)
	}
	for _, passage := range p.Matches {
		f.show("offset %d: %s", passage.Offset, strings.Join(strings.Fields(passage.Text), " "))
	}
}
