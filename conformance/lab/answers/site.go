package main

import (
	"fmt"
	"io/fs"
	"maps"
	"net/url"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/folder"
)

// listPath is a page that we add. It links to every file, so that both engines get the same pages.
const listPath = "/every-file"

// site is a folder on loopback: a capsule if it has gemtext, and otherwise a hole.
type site struct {
	server *fake.Server
	isHole bool
	texts  map[string]string // by the names of their files
}

func serve(dir string) (*site, error) {
	s := &site{isHole: true, texts: map[string]string{}}
	files := os.DirFS(dir)
	err := fs.WalkDir(files, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() {
			return err
		}
		content, err := fs.ReadFile(files, name)
		s.texts[name] = string(content)
		s.isHole = s.isHole && path.Ext(name) != ".gmi"
		return err
	})
	if err != nil {
		return nil, err
	}
	protocol := fake.Gemini
	if s.isHole {
		protocol = fake.Gopher
	}
	if s.server, err = folder.Serve(protocol, dir, ""); err != nil {
		return nil, err
	}
	s.server.Serve(listPath, protocol.Header("text/gemini")+s.list())
	return s, nil
}

func (s *site) list() string {
	var list strings.Builder
	for _, name := range slices.Sorted(maps.Keys(s.texts)) {
		switch {
		case !s.isHole:
			fmt.Fprintf(&list, "=> %s\n", (&url.URL{Path: "/" + name}).EscapedPath())
		case path.Base(name) == "gophermap":
			fmt.Fprintf(&list, "1\t/%s\t%s\t%d\r\n", path.Dir(name), s.server.Host, s.server.Port)
		default:
			fmt.Fprintf(&list, "0\t/%s\t%s\t%d\r\n", name, s.server.Host, s.server.Port)
		}
	}
	return list.String()
}

// menuURL is the URL of a page of links.
func (s *site) menuURL(at string) string {
	if s.isHole {
		return s.server.URL("/1" + at)
	}
	return s.server.URL(at)
}

// fileAt returns the name of the file that a URL leads to.
func (s *site) fileAt(address string) string {
	at, _ := url.PathUnescape(strings.TrimPrefix(address, s.server.URL("/")))
	if s.isHole && at != "" {
		at = at[1:] // the item type
	}
	for _, index := range []string{"index.gmi", "gophermap", ""} {
		if name := path.Join(".", at, index); s.texts[name] != "" {
			return name
		}
	}
	return address
}
