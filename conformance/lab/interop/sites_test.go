//go:build interop && linux

package interop

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"maps"
	"strings"
	"testing/fstest"
)

const (
	about  = "Seeds are kept dry and dark.\n\nThe oldest tin holds runner beans.\n"
	latin1 = "Crème brûlée at the café.\n"
)

// almanac is longer than one window and than many TLS records.
var almanac = func() string {
	var text strings.Builder
	for row := range 4000 {
		fmt.Fprintf(&text, "Row %d was sown, watered and weeded.\n", row)
	}
	return text.String() + "The very last row holds purple\nsprouting broccoli.\n"
}()

var picture = func() []byte {
	var file bytes.Buffer
	if err := png.Encode(&file, image.NewGray(image.Rect(0, 0, 24, 16))); err != nil {
		panic(err)
	}
	return file.Bytes()
}()

// withCommonFiles adds the files that every server is asked for.
func withCommonFiles(site fstest.MapFS) fstest.MapFS {
	maps.Copy(site, fstest.MapFS{
		"about.txt":          file(about),
		"latin1.txt":         file("Cr\xe8me br\xfbl\xe9e at the caf\xe9.\n"),
		"almanac.txt":        file(almanac),
		"picture.png":        {Data: picture},
		"notes/pea pods.txt": file("Pods split when they are ripe.\n"),
		"notes/épinard.txt":  file("Spinach bolts in the heat.\n"),
		"robots.txt":         file("User-agent: *\nDisallow: /private/\n"),
		"private/diary.txt":  file("More runner beans are hidden here.\n"),
	})
	return site
}

func hole() fstest.MapFS {
	return withCommonFiles(fstest.MapFS{
		"gophermap": file(`The seed library
0About	/about.txt
1Notes	/notes
1Phlog	/phlog
IA picture	/picture.png
0Diary	/private/diary.txt
7Look up a seed	/cgi-bin/lookup
`),
		"phlog/gophermap": file(`02026-03-01 - First sowing	/phlog/sowing.txt
02026-04-12 - Late frost	/phlog/frost.txt
`),
		"phlog/sowing.txt": file("Two rows of runner\nbeans went in.\n"),
		"phlog/frost.txt":  file("Half of them were lost.\n"),
		"cgi-bin/lookup":   script(`printf 'iFound: %s\t\tnull.host\t1\r\n.\r\n' "$SEARCHREQUEST"`),
	})
}

func capsule() fstest.MapFS {
	return withCommonFiles(fstest.MapFS{
		"index.gmi": file(`# The seed library
=> about.txt About
=> notes/ Notes
=> gemlog Gemlog
=> picture.png A picture
=> private/diary.txt Diary
`),
		"latin1.gmi": file("# Caf\xe9\n"),
		"gemlog/index.gmi": file(`# Gemlog
=> sowing.gmi 2026-03-01 - First sowing
=> frost.gmi 2026-04-12 - Late frost
`),
		"gemlog/sowing.gmi": file("# First sowing\nTwo rows of runner beans went in.\n"),
		"gemlog/frost.gmi":  file("# Late frost\nHalf of them were lost.\n"),
		"gemlog/atom.xml": file(`<?xml version="1.0" encoding="utf-8"?>
<feed xmlns="http://www.w3.org/2005/Atom">
  <title>Gemlog</title>
  <entry><title>First sowing</title><link href="sowing.gmi"/><updated>2026-03-01T09:00:00Z</updated></entry>
  <entry><title>Late frost</title><link href="frost.gmi"/><updated>2026-04-12T06:30:00Z</updated></entry>
</feed>
`),
		"members/index.gmi": file("# Members\n"),
		"keepers/index.gmi": file("# Keepers\n"),
		"cgi-bin/lookup": script(`if [ -z "$QUERY_STRING" ]; then printf '10 Which seed?\r\n'
else printf '20 text/plain\r\nFound: %s\n' "$QUERY_STRING"; fi`),
		"cgi-bin/whoami": script(`printf '20 text/plain\r\n%s' "${TLS_CLIENT_HASH:-nobody}"`),
	})
}

func file(content string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte(content)}
}

func script(body string) *fstest.MapFile {
	return &fstest.MapFile{Data: []byte("#!/bin/sh\n" + body + "\n"), Mode: 0o755}
}
