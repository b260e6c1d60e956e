package fake

import (
	"bufio"
	"io"
	"strconv"
	"strings"
)

// Protocol is a URL scheme. It decides whether a server uses TLS and how it reads a request.
type Protocol string

// The protocols that a fake can speak.
const (
	Gopher  Protocol = "gopher"
	Gophers Protocol = "gophers"
	Gemini  Protocol = "gemini"
	Spartan Protocol = "spartan"
	Nex     Protocol = "nex"
	Finger  Protocol = "finger"
)

// Request is what a client sent. Nothing in it is decoded.
type Request struct {
	// Raw is every byte received: the line, its ending, and whatever came with it.
	Raw string
	// Path is the Gopher selector, the Gemini or Spartan path, or the Nex or Finger line.
	Path string
	// Query is the Gopher search, the Gemini query or the Spartan data block.
	Query string
}

// maxRequest bounds what a broken client can make a fake hold.
const maxRequest = 1 << 20

// UsesTLS reports whether the protocol's servers have a certificate.
func (p Protocol) UsesTLS() bool {
	return p == Gemini || p == Gophers
}

// HasMenus reports whether the protocol lists its links in menus, and puts item types in its URLs.
func (p Protocol) HasMenus() bool {
	return p == Gopher || p == Gophers
}

// Header announces content of mediaType. It is empty where the protocol has none.
func (p Protocol) Header(mediaType string) string {
	switch p {
	case Gemini:
		return "20 " + mediaType + "\r\n"
	case Spartan:
		return "2 " + mediaType + "\r\n"
	default:
		return ""
	}
}

// Redirect is the reply with which Gemini or Spartan sends a client to location.
func (p Protocol) Redirect(location string) string {
	if p == Spartan {
		return "3 " + location + "\r\n"
	}
	return "30 " + location + "\r\n"
}

func (p Protocol) notFound() string {
	switch p {
	case Gemini:
		return "51 Not found\r\n"
	case Spartan:
		return "4 Not found\r\n"
	case Gopher, Gophers:
		return "3Not found\t\terror.invalid\t1\r\n.\r\n"
	default:
		return "Not found\n"
	}
}

// read returns what arrived even when the request is incomplete.
func (p Protocol) read(conn io.Reader) (Request, error) {
	reader := bufio.NewReader(io.LimitReader(conn, maxRequest))
	raw, err := reader.ReadString('\n')
	request := Request{Raw: raw}
	if err != nil {
		return request, err
	}
	line := strings.TrimSuffix(strings.TrimSuffix(raw, "\n"), "\r")
	switch p {
	case Gopher, Gophers:
		request.Path, request.Query, _ = strings.Cut(line, "\t")
	case Gemini:
		request.Path, request.Query = splitURL(line)
	case Spartan:
		request.Path, request.Query, err = readSpartan(line, reader)
		request.Raw += request.Query
	default:
		request.Path = line
	}
	// A second line smuggled in behind the first must show in the record.
	extra, _ := reader.Peek(reader.Buffered())
	request.Raw += string(extra)
	return request, err
}

func splitURL(url string) (path, query string) {
	url, query, _ = strings.Cut(url, "?")
	_, rest, _ := strings.Cut(url, "://")
	if slash := strings.IndexByte(rest, '/'); slash >= 0 {
		path = rest[slash:]
	}
	return path, query
}

// readSpartan reads the data block announced by "host path length".
func readSpartan(line string, reader io.Reader) (path, data string, err error) {
	_, rest, _ := strings.Cut(line, " ")
	path, size, _ := strings.Cut(rest, " ")
	length, err := strconv.ParseInt(size, 10, 64)
	if err != nil {
		return path, "", err
	}
	var block strings.Builder
	_, err = io.CopyN(&block, reader, length)
	return path, block.String(), err
}
