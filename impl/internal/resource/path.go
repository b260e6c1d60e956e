package resource

import (
	"path"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var binaryExtensions = strings.Fields(`
	.7z .apk .avi .bin .bmp .bz2 .deb .dmg .doc .docx .epub .exe .flac .gif .gpub .gz .ico .img .iso .jpeg .jpg
	.m4a .mid .mkv .mov .mp3 .mp4 .odt .ogg .opus .pdf .png .rar .tar .tgz .tif .tiff .ttf .wav .webm .webp .xz .zip .zst`)

// AtPath returns the resource of a protocol whose URLs have ordinary paths, whose queries are the user's input,
// and whose robots.txt is at the root. describe fills in what is sent for a URL, and how the reply is read.
func AtPath(client *pipeline.Client, u uri.URL, describe func(uri.URL, *pipeline.Request)) *Resource {
	request := func(u uri.URL) pipeline.Request {
		req := pipeline.Request{Endpoint: u.Endpoint, URL: u.Root + u.Path, Private: u.Query != ""}
		describe(u, &req)
		return req
	}
	u.Path, u.Query = uri.EscapeStray(u.CleanPath()), uri.EscapeStray(u.Query)
	r := &Resource{
		Request:  request(u),
		Client:   client,
		Path:     u.Path,
		HasQuery: u.Query != "",
		Binary:   slices.Contains(binaryExtensions, strings.ToLower(path.Ext(u.Path))),
	}
	r.Robots = &pipeline.Robots{Paths: []string{u.Path}, Probes: func() []pipeline.Request {
		probe := u
		probe.Path, probe.Query = "/robots.txt", ""
		return []pipeline.Request{request(probe)}
	}}
	return r
}
