package cli

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc/feed/date"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/library"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// contentsName is the file that lists an export. No page gets it, since safeName starts none so.
const contentsName = "_contents.gmi"

// siteFolder is a site that is being written as files.
type siteFolder struct {
	*site.Export
	root  *os.Root
	names fileNames
	pages map[string]exportedPage // by URL
}

// exportedPage is the copies of one page, and the file of each.
type exportedPage struct {
	copies []library.Page
	files  []string
}

// writeSite writes each copy of each page as a file, whose links to the others are relative.
func writeSite(ctx context.Context, export *site.Export, folder string) error {
	if err := os.MkdirAll(folder, 0o777); err != nil {
		return err
	}
	if entries, err := os.ReadDir(folder); err != nil || len(entries) > 0 {
		return cmp.Or[error](err, fault.BadArgument("output", "must be a new or empty folder, so that no file is replaced"))
	}
	root, err := os.OpenRoot(folder)
	if err != nil {
		return err
	}
	defer root.Close()
	f := &siteFolder{Export: export, root: root, names: fileNames{}, pages: map[string]exportedPage{}}
	for _, copies := range export.Pages {
		f.name(copies)
	}
	var contents strings.Builder
	contents.WriteString("# " + export.Site.URL + "\n\n")
	for _, copies := range export.Pages {
		for i, page := range copies {
			file := f.pages[page.URL].files[i]
			if err := f.writePage(ctx, page, file); err != nil {
				return err
			}
			fmt.Fprintf(&contents, "=> %s %s (%s)\n", uri.EscapePath(file), cmp.Or(page.Title, page.URL), stateOf(page))
		}
	}
	return f.writeFile(contentsName, contents.String())
}

func stateOf(page library.Page) string {
	state := "saved " + page.Read.Format(time.DateOnly)
	switch {
	case page.Earlier:
		return "an earlier version, " + state
	case !page.GoneSince.IsZero():
		return state + ", gone since " + page.GoneSince.Format(time.DateOnly)
	}
	return state
}

// name gives the newest copy the page's own name, and adds its date to that of each other.
func (f *siteFolder) name(copies []library.Page) {
	var files []string
	folders, stem := pathOf(copies[0], f.Site.Directory)
	for _, page := range copies {
		name := stem
		if page.Earlier {
			name += "." + page.Read.Format(time.DateOnly)
		}
		extension := ".gmi"
		if strings.HasSuffix(page.Media, "text/plain") && !strings.HasSuffix(page.Path, "/") {
			extension = ".txt"
		}
		files = append(files, f.names.claim(folders, name, extension))
	}
	f.pages[copies[0].URL] = exportedPage{copies, files}
}

// pathOf returns the folders and the name of a page's file, without its extension.
func pathOf(page library.Page, directory string) (folders []string, stem string) {
	below, isBelow := strings.CutPrefix(page.Path, directory)
	if !isBelow && page.Path+"/" != directory {
		below = "elsewhere" + page.Path
	} else if !isBelow {
		below = ""
	}
	if _, member, isMember := strings.Cut(page.URL, "#"); isMember {
		below += "/" + member
	}
	const maxFolders = 16
	for _, name := range strings.SplitN(below, "/", maxFolders) {
		folders = append(folders, safeName(name))
	}
	last := len(folders) - 1
	stem = folders[last]
	for _, extension := range []string{".gmi", ".txt"} {
		stem = strings.TrimSuffix(stem, extension)
	}
	return folders[:last], stem
}

func (f *siteFolder) writePage(ctx context.Context, page library.Page, file string) error {
	document, err := f.Document(ctx, page)
	if err != nil {
		return err
	}
	all := document.Text.String()
	var written strings.Builder
	done := 0
	for link := range document.Links(document.Whole()) {
		url, err := f.Resolve(ctx, link.URL)
		if err != nil {
			return err
		}
		target, isExported := f.pages[url]
		if !isExported || link.Prompts {
			continue
		}
		relative, _ := filepath.Rel(path.Dir(file), target.fileAsOf(page)) // both are relative, so it cannot fail
		written.WriteString(all[done:link.At])
		written.WriteString(strings.TrimSpace("=> " + uri.EscapePath(filepath.ToSlash(relative)) + " " + link.Label))
		done = link.At + len(link.Line)
	}
	return f.writeFile(file, written.String()+all[done:])
}

// fileAsOf lets an earlier copy link to the copies of its own time, so that a closed site can still be browsed.
func (p exportedPage) fileAsOf(from library.Page) string {
	chosen := len(p.copies) - 1
	if from.Earlier || !from.GoneSince.IsZero() {
		then := site.AsOf(p.copies, date.Range{Since: from.Since, Until: from.Read})
		chosen = slices.Index(p.copies, then)
	}
	return p.files[chosen]
}

func (f *siteFolder) writeFile(name, content string) error {
	if err := f.root.MkdirAll(path.Dir(name), 0o777); err != nil {
		return err
	}
	file, err := f.root.OpenFile(name, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = file.WriteString(content)
	return errors.Join(err, file.Close())
}

// fileNames gives out paths that differ on any file system, whatever it makes of case and accents.
// It counts how often each was asked for.
type fileNames map[string]int

// claim keeps files and folders apart by their ends: only a file's is .gmi or .txt.
func (n fileNames) claim(folders []string, stem, extension string) string {
	name := ""
	for _, folder := range folders {
		if end := strings.ToLower(path.Ext(folder)); end == ".gmi" || end == ".txt" {
			folder += "_"
		}
		name += folder + "/"
	}
	for name += stem; ; {
		key := strings.ToLower(norm.NFD.String(name + extension))
		n[key]++
		if n[key] == 1 {
			return name + extension
		}
		name += "-" + strconv.Itoa(n[key])
	}
}
