// Package folder serves the files of a real site on loopback, much as its own server would.
package folder

import (
	"fmt"
	"io/fs"
	"mime"
	"net/url"
	"os"
	"path"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// site is a folder that is being served.
type site struct {
	files  fs.FS
	server *fake.Server
	home   string
}

// Serve serves dir over Gemini or Gopher. home is where the site lived, such as example.org or example.org/~ann.
// Links to there lead to the server instead. It may be empty.
func Serve(protocol fake.Protocol, dir, home string) (*fake.Server, error) {
	if _, err := os.Stat(dir); err != nil {
		return nil, err
	}
	server, err := fake.Start(fake.Config{Protocol: protocol})
	if err != nil {
		return nil, err
	}
	s := site{files: os.DirFS(dir), server: server, home: home}
	answer := s.answerGemini
	if protocol == fake.Gopher {
		answer = s.answerGopher
	}
	server.Otherwise(func(request fake.Request) fake.Script { return fake.Script{fake.Send(answer(request.Path))} })
	return server, nil
}

// nameOf returns the file that a path asks for.
func nameOf(requested string) string { return path.Join(".", path.Clean("/"+requested)) }

// read returns a file with the links to the site's home turned to the server.
func (s site) read(name string) (string, error) {
	content, err := fs.ReadFile(s.files, name)
	if s.home == "" {
		return string(content), err
	}
	scheme, _, _ := strings.Cut(s.server.URL(""), "//")
	return strings.ReplaceAll(string(content), scheme+"//"+s.home, s.server.URL("")), err
}

func (s site) answerGemini(requested string) string {
	const gemtext = "20 text/gemini\r\n"
	unescaped, _ := url.PathUnescape(requested)
	name := nameOf(unescaped)
	if content, err := s.read(name); err == nil {
		return "20 " + mediaTypeOf(name) + "\r\n" + content
	}
	files, err := fs.ReadDir(s.files, name)
	if err != nil {
		return "51 Not found\r\n"
	}
	if name != "." && !strings.HasSuffix(requested, "/") {
		return "31 " + requested + "/\r\n"
	}
	if index, err := s.read(path.Join(name, "index.gmi")); err == nil {
		return gemtext + index
	}
	var listing strings.Builder
	for _, file := range files {
		fmt.Fprintf(&listing, "=> %s %s\n", url.PathEscape(file.Name()), file.Name())
	}
	return gemtext + listing.String()
}

func mediaTypeOf(name string) string {
	extension := path.Ext(name)
	if extension == ".gmi" || extension == ".gemini" {
		return "text/gemini"
	}
	if known := mime.TypeByExtension(extension); known != "" {
		return known
	}
	return "text/plain"
}
