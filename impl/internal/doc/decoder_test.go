package doc_test

import (
	"archive/tar"
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gemtext"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/gophermap"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// packed is a compression that only puts a NUL before a file.
const packed = "application/x-packed"

const (
	pngStart = "\x89PNG\r\n\x1a\n"
	zipStart = "PK\x03\x04"
	rarStart = "Rar!\x1a\x07\x00"
)

// decodersFor has a decoder for a few types, each of which keeps its source in seen and writes its own key.
func decodersFor(seen *doc.Source) doc.Decoders {
	decoders := doc.Decoders{packed: func(ctx context.Context, source doc.Source) (*doc.Document, error) {
		return source.DecodeUncompressed(ctx, source.Body[1:])
	}}
	for _, key := range []string{text.PlainText, text.Gemtext, text.HTML, "image/*", "application/zip", "application/x-tar"} {
		decoders[key] = func(_ context.Context, source doc.Source) (*doc.Document, error) {
			*seen = source
			return &doc.Document{Text: text.NewText(key)}, nil
		}
	}
	return decoders
}

// decodeAs also returns the source that reached the last decoder.
func decodeAs(t *testing.T, source doc.Source) (_ *doc.Document, seen doc.Source) {
	t.Helper()
	document, err := decodersFor(&seen).Decode(t.Context(), source)
	if err != nil {
		t.Fatalf("%s as %s: %v", source.URL, source.Media.Type, err)
	}
	return document, seen
}

func file(name, mediaType, body string) doc.Source {
	return doc.Source{Key: "key", URL: "gemini://h/" + name, Media: text.Media{Type: mediaType}, Body: body}
}

func TestAFileIsKnownByItsFirstBytesAndThenItsName(t *testing.T) {
	var tarred strings.Builder
	if err := tar.NewWriter(&tarred).WriteHeader(&tar.Header{Name: "GIF89a"}); err != nil {
		t.Fatal(err)
	}
	const unknown = text.Unknown
	for _, c := range []struct{ name, label, body, decoder, types string }{
		{"a.html", text.Gemtext, "Tea", text.Gemtext, text.Gemtext},
		{"a", "application/json", "{}", text.PlainText, "application/json"},
		{"a", unknown, "Tea\x1a\x1a", text.PlainText, unknown + " text/plain"},
		{"a", unknown, strings.Repeat("Tea ", 768) + "\x00", text.PlainText, unknown + " text/plain"},
		{"a.gmi", unknown, "<html>", text.Gemtext, unknown + " text/gemini"},
		{"a", unknown, "<html>", text.HTML, unknown + " text/html"},
		{"a", unknown, "#!/usr/bin/env node\n", text.PlainText, unknown + " text/javascript"},
		{"a", unknown, "%!PS-Adobe-3.0", text.PlainText, unknown + " text/plain"},
		{"a.txt", unknown, pngStart, "image/*", unknown + " image/png"},
		{"a", unknown, tarred.String(), "application/x-tar", unknown + " application/x-tar"},
		{"a", "application/x-tar", zipStart, "application/zip", "application/x-tar application/zip"},
		{"a", "image/png", "Tea", "image/*", "image/png"},
		{"a", "image/png", rarStart, "image/*", "image/png"},
		{"a", "application/epub+zip", "\x00", "application/zip", "application/epub+zip"},
		{"a.gmi.pk", packed, "\x00Tea", text.Gemtext, packed + " text/gemini"},
	} {
		source := file(c.name, c.label, c.body)
		d, _ := decodeAs(t, source)
		if d.Text.String() != c.decoder || strings.Join(d.Types, " ") != c.types || d.Key != "key" || d.URL != source.URL {
			t.Errorf("%s as %s, with %.20q, gives %+v", c.name, c.label, c.body, d)
		}
	}
}

func TestAFormatThatCannotBeReadIsNamed(t *testing.T) {
	for _, c := range []struct{ name, body, want string }{
		{"a.bin", rarStart, "the format RAR,"},
		{"a.exe", "MZ\x00", "the format EXE,"},
		{"a.lbr", "\x00\x01", "the format LBR,"},
		{"a.dqc", "\x00\x01", "It is not text"},
	} {
		_, err := decodersFor(nil).Decode(t.Context(), file(c.name, text.Unknown, c.body))
		if !doc.IsUnreadable(err) || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s gives %v", c.name, err)
		}
	}
}

func TestOnlyWhatWasSentAsTextIsUnframed(t *testing.T) {
	for label, want := range map[string]string{text.PlainText: "Tea\n", text.Unknown: "Tea\n.\n"} {
		source := file("a", label, "Tea\n.\n")
		source.Unframe = func(framed string) string { return strings.TrimSuffix(framed, ".\n") }
		_, seen := decodeAs(t, source)
		if got := seen.Text().Text; got != want {
			t.Errorf("as %s: %q, want %q", label, got, want)
		}
	}
}

func TestTheTypeInsideAFileMayBeDenied(t *testing.T) {
	source := file("a.html.pk", packed, "\x00Tea")
	source.Denies = func(mediaType string) bool { return mediaType == text.HTML }
	_, err := decodersFor(new(doc.Source)).Decode(t.Context(), source)
	if denied, ok := errors.AsType[*fault.Fault](err); !ok || denied.Code != model.CodeContentFiltered || denied.MIMEType != text.HTML {
		t.Errorf("got %v", err)
	}
}

func TestADocumentWithNothingToShowHasANote(t *testing.T) {
	for _, c := range []struct {
		decoded doc.Document
		want    string
	}{
		{doc.Document{Text: text.NewText(" \n")}, "It is empty, or has nothing that can be shown."},
		{doc.Document{Note: "It is a scan."}, "It is a scan."},
		{doc.Document{Picture: &doc.Picture{}}, ""},
		{doc.Document{Text: text.NewText("Tea")}, ""},
	} {
		decoders := doc.Decoders{text.PlainText: func(context.Context, doc.Source) (*doc.Document, error) { return &c.decoded, nil }}
		if d, err := decoders.Decode(t.Context(), file("a", text.PlainText, "")); err != nil || d.Note != c.want {
			t.Errorf("got %+v, %v; want the note %q", d, err, c.want)
		}
	}
}

// ended is a context that has ended, and counts how often it is asked.
type ended struct {
	context.Context
	asked int
}

func (e *ended) Err() error {
	e.asked++
	return context.Canceled
}

func TestADecoderStopsWithItsContext(t *testing.T) {
	decoders := doc.Decoders{text.PlainText: plain.Decode, text.Gemtext: gemtext.Decode, gophermap.MediaType: gophermap.Decode}
	for mediaType := range decoders {
		ctx := &ended{Context: t.Context()}
		_, err := decoders.Decode(ctx, file("a", mediaType, strings.Repeat("Tea\n", 100)))
		if !errors.Is(err, context.Canceled) || ctx.asked > 10 {
			t.Errorf("%s: got %v after %d steps", mediaType, err, ctx.asked)
		}
	}
}

func TestEachMemberHasItsOwnTypesAfterThoseOfItsArchive(t *testing.T) {
	var seen doc.Source
	decoders := decodersFor(&seen)
	decoders[text.Unknown] = decoders[packed]
	if _, err := decoders.Decode(t.Context(), file("a", packed, "\x00\x00"+zipStart)); err != nil {
		t.Fatal(err)
	}
	archive := archiveOf(t, seen)
	first, _ := decodeAs(t, open(t, archive, "a.gmi", "Tea"))
	second, _ := decodeAs(t, open(t, archive, "b.html", "Tea"))
	const outer = packed + " " + text.Unknown + " application/zip"
	if got := fmt.Sprint(first.Types, second.Types); got != "["+outer+" text/gemini] ["+outer+" text/html]" {
		t.Errorf("got %s", got)
	}
}

func TestThreeCompressionsAreUndone(t *testing.T) {
	for times, isRead := range map[int]bool{3: true, 4: false} {
		decoders := decodersFor(new(doc.Source))
		decoders[text.Unknown] = decoders[packed]
		_, err := decoders.Decode(t.Context(), file("a", packed, strings.Repeat("\x00", times)+"Tea"))
		if (err == nil) != isRead || doc.IsUnreadable(err) == isRead {
			t.Errorf("%d give %v", times, err)
		}
	}
}

func TestAnAllowanceGivesAllThatIsAskedOrNothing(t *testing.T) {
	allowance := doc.NewAllowance(10, nil)
	if err := allowance.Take(t.Context(), 4); err != nil {
		t.Fatal(err)
	}
	err := allowance.Take(t.Context(), 7)
	if !doc.IsUnreadable(err) || !strings.Contains(err.Error(), " 10 bytes") || allowance.Left() != 6 {
		t.Errorf("got %v, with %d left", err, allowance.Left())
	}
	allowance.GiveBack(1)
	if err := allowance.Take(t.Context(), 7); err != nil || allowance.Left() != 0 {
		t.Errorf("got %v, with %d left", err, allowance.Left())
	}
}

// A pass needs the gate's single place for more than 4 MiB.
func TestWhatADecoderAddsIsReservedAtTheGate(t *testing.T) {
	const mebibyte = 1 << 20
	cancelled, cancel := context.WithCancel(t.Context())
	cancel()
	for name, c := range map[string]struct {
		work   func(*doc.Allowance)
		isHuge bool
	}{
		"unpacking 1 MiB": {func(a *doc.Allowance) { _ = a.Take(t.Context(), mebibyte) }, false},
		"unpacking more":  {func(a *doc.Allowance) { _ = a.Take(t.Context(), mebibyte+1) }, true},
		"a text of 512 KiB": {func(a *doc.Allowance) {
			b := doc.NewBuilder(t.Context(), text.Decoded{}, a)
			for range 64 {
				b.Line(strings.Repeat("x", 8<<10))
			}
		}, false},
		"a text that grows": {func(a *doc.Allowance) {
			doc.NewBuilder(t.Context(), text.Decoded{}, a).Line(strings.Repeat("x", 2*mebibyte+1))
		}, true},
	} {
		gate := memory.New(0).Work
		c.work(doc.NewAllowance(2*mebibyte, gate.NewPass()))
		if err := doc.NewAllowance(2*mebibyte, gate.NewPass()).Take(cancelled, 2*mebibyte); errors.Is(err, context.Canceled) != c.isHuge {
			t.Errorf("after %s, the next gets %v", name, err)
		}
	}
}

func TestAFileNameIsDecodedAndClean(t *testing.T) {
	if got := file("a/th%E9%20%07vert%0A.txt?b/c", "", "").FileName(); got != "thé vert.txt" {
		t.Errorf("got %q", got)
	}
}

func TestWhichCharsetCounts(t *testing.T) {
	const tea, meta = "\xde\xc1\xca", `<meta charset="koi8-r">`
	padded := func(size int) string { return "<p>" + strings.Repeat(" ", size-len(`<p><meta charset="koi8-r`)) + meta }
	for _, c := range []struct{ requested, label, body, want string }{
		{"", "", meta + tea, "чай"},
		{"", "utf-8", " <?xml version='1.0' encoding = 'koi8-r'?>" + tea, "чай"},
		{"", "", "<html>\n<META http-equiv=content-type content='text/html; CHARSET=koi8-r'><meta charset=cp437>" + tea, "чай"},
		{"", "", padded(1024) + tea, "чай"},
		{"", "", padded(1024+len("koi8-r")) + tea, "ÞÁÊ"},
		{"", "", "Write " + meta + tea, "ÞÁÊ"},
		{"", "", "<metal charset=koi8-r>" + tea, "ÞÁÊ"},
		{"", "", meta + "чай", "чай"},
		{"", "windows-1251", meta + tea, "ЮБК"},
		{"windows-1251", "koi8-r", meta + tea, "ЮБК"},
	} {
		source := doc.Source{Media: text.Media{Charset: c.label}, RequestedCharset: text.Declared(c.requested), Body: c.body}
		if got := source.Text().Text; !strings.HasSuffix(got, ">"+c.want) {
			t.Errorf("%+v gives %q", c, got)
		}
	}
}
