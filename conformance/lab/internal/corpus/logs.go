package corpus

import (
	"fmt"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// Post is one dated page of a log.
type Post struct {
	Date, Title string
	// Body is hard-wrapped text for a phlog, and gemtext for a gemlog.
	Body string
}

// Posts are newest first, three days apart, each with a body of about size bytes.
func (w *Writer) Posts(count, size int, body func(size int) string) []Post {
	newest := time.Date(2026, time.June, 30-w.random.IntN(3), 0, 0, 0, 0, time.UTC)
	posts := make([]Post, count)
	for i := range posts {
		posts[i] = Post{Date: newest.AddDate(0, 0, -3*i).Format(time.DateOnly), Title: w.Title(), Body: body(size)}
	}
	return posts
}

// Label is how an index names the post.
func (p Post) Label() string {
	return p.Date + " " + p.Title
}

// Path is where a log serves the post.
func (p Post) Path() string {
	return "/log/" + p.Date
}

// Phlog serves each post as a menu of info lines, and returns the URL of their index.
func Phlog(hole *fake.Server, posts []Post) string {
	var index strings.Builder
	for _, post := range posts {
		index.WriteString(Item(hole, '1', post.Label(), post.Path()))
		hole.Serve(post.Path(), Info(post.Title+"\n\n"+post.Body)+Item(hole, '1', "All posts", "/log/")+Terminator)
	}
	hole.Serve("/log/", Info("Notes, newest first\n\n")+index.String()+Terminator)
	return hole.URL("/1/log/")
}

// Gemlog serves each post as gemtext, and returns the URL of their index.
func Gemlog(capsule *fake.Server, posts []Post) string {
	var index strings.Builder
	for _, post := range posts {
		index.WriteString("=> " + post.Path() + " " + post.Label() + "\n")
		capsule.Serve(post.Path(), GemtextHeader+"# "+post.Title+"\n\n"+post.Body+"=> /log/ All posts\n")
	}
	capsule.Serve("/log/", GemtextHeader+"# Notes, newest first\n\n"+index.String())
	return capsule.URL("/log/")
}

// Atom serves a feed of the posts, and returns its URL.
func Atom(capsule *fake.Server, posts []Post) string {
	var feed strings.Builder
	for _, post := range posts {
		fmt.Fprintf(&feed, "<entry><title>%s</title><id>%[2]s</id><link href=%[2]q/><updated>%sT12:00:00Z</updated></entry>\n",
			post.Title, capsule.URL(post.Path()), post.Date)
	}
	capsule.Serve("/atom.xml", "20 application/atom+xml\r\n"+
		`<?xml version="1.0" encoding="utf-8"?><feed xmlns="http://www.w3.org/2005/Atom"><title>Notes</title>`+feed.String()+"</feed>\n")
	return capsule.URL("/atom.xml")
}
