package plaintext

import (
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// ReadResult writes a result of smolnet_read.
func (w Writer) ReadResult(result model.ReadResult) *Form {
	f := w.newForm()
	switch r := result.(type) {
	case *model.Page:
		f.page(r, w.Word)
	case *model.Image:
		f.origin(r.Origin)
		f.say("image: %s, %d by %d pixels, %d bytes", r.MIMEType, r.Width, r.Height, r.Size)
		f.say("%s", r.Note)
	case *model.File:
		f.origin(r.Origin)
		f.say("binary: %d bytes. %s", r.Size, r.Note)
		f.cite("mime_type: %s", r.MIMEType)
	case *model.Prompt:
		f.origin(r.Origin)
		f.say("The server needs input. %s", w.Word(fault.AnswerPrompt))
		sayIf(f, "sensitive: %t; never repeat the answer", r.Sensitive != nil && *r.Sensitive)
		f.show("%s", r.Prompt)
	case *model.Redirect:
		f.origin(r.Origin)
		f.say("A redirect was not followed. %s", r.Note)
		f.show("new_url: %s", r.NewURL)
	case *model.Challenge:
		f.origin(r.Origin)
		f.say("certificate needed or refused, status %d. %s", r.Status, r.NextStep)
		f.show("%s", r.Message)
	case *model.ErrorResult:
		return w.ErrorResult(r)
	}
	return f
}

func (f *Form) origin(o model.Origin) {
	if o.Redirects == nil {
		f.say("url: %s", o.URL)
	} else {
		f.cite("url: %s\nredirected from: %s", o.URL, strings.Join(o.Redirects, " "))
	}
	sayIf(f, "certificate: %s", o.TOFUWarning)
	sayIf(f, "%s", o.ClientCertWarning)
}

func (f *Form) page(p *model.Page, word fault.Wording) {
	f.origin(p.Origin)
	if p.Title != "" {
		f.cite("title: %q", p.Title)
	}
	f.say("total_chars: %d", p.TotalChars)
	sayIf(f, "incomplete: %s; the end of the page is missing", f.spell(string(p.Incomplete)))
	for _, warning := range p.Warnings {
		f.say("warning: %s", f.spell(string(warning)))
	}
	if p.CacheAgeSeconds != nil {
		f.say("cached %d s ago", *p.CacheAgeSeconds)
	}
	f.savedCopy(p)
	if p.TotalMatches != nil {
		f.say("total_matches: %d", *p.TotalMatches)
	}
	if p.Near != nil {
		f.say("near: these passages hold some of the words, but not the phrase")
	}
	if p.Headings != nil {
		f.say("headings: %d", len(p.Headings))
	}
	sayIf(f, "%s", p.Note)
	if p.NextOffset > 0 {
		f.say("There is more: %s %d.", word(fault.ContinueAtOffset), p.NextOffset)
	}

	if p.Text != nil {
		f.theirs.WriteString(*p.Text)
	}
	for _, heading := range p.Headings {
		f.show("offset %d: %s %s", heading.Offset, strings.Repeat("#", heading.Level), heading.Text)
	}
	for _, passage := range slices.Concat(p.Matches, p.Near) {
		f.show("offset %d: %s", passage.Offset, strings.Join(strings.Fields(passage.Text), " "))
	}
}

func (f *Form) savedCopy(p *model.Page) {
	sayIf(f, "saved_at: %s", p.SavedAt)
	sayIf(f, "gone_since: %s", p.GoneSince)
	if p.SiteError != nil {
		f.say("This is the library's copy, because the site failed with %s", f.sentence(p.SiteError))
		f.labels.WriteString(f.metaLine(p.SiteError))
	}
	argument := "as_of"
	if f.forPerson {
		argument = "--as-of"
	}
	if p.Versions != nil {
		var instants []string
		for _, version := range p.Versions {
			instants = append(instants, version.String())
		}
		f.say("The library has versions of this page, for %s: %s", argument, strings.Join(instants, ", "))
	}
}
