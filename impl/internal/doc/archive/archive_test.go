package archive_test

import (
	"archive/tar"
	"archive/zip"
	"encoding/binary"
	"errors"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/archive"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/plain"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

var decoders = doc.Decoders{
	text.PlainText:        plain.Decode,
	"application/zip":     archive.DecodeZip,
	"application/x-tar":   archive.DecodeTar,
	"application/x-xz":    archive.DecodeXZ,
	"application/gzip":    archive.DecodeGzip,
	"application/x-bzip2": archive.DecodeBzip2,
}

func decode(t *testing.T, name, body, charset string) (*doc.Document, error) {
	return decoders.Decode(t.Context(), doc.Source{
		URL:              "gemini://h/" + name,
		Body:             body,
		RequestedCharset: text.Declared(charset),
		Allowance:        doc.NewAllowance(1<<20, nil),
	})
}

// withUnicodePath returns a zip whose one member has a Unicode Path field that was written for the name madeFor.
func withUnicodePath(name, madeFor, path string) string {
	field := []byte{0x75, 0x70, byte(5 + len(path)), 0, 1}
	field = binary.LittleEndian.AppendUint32(field, crc32.ChecksumIEEE([]byte(madeFor)))
	var out strings.Builder
	packer := zip.NewWriter(&out)
	_, _ = packer.CreateHeader(&zip.FileHeader{Name: name, Extra: append(field, path...)})
	_ = packer.Close()
	return out.String()
}

func TestNames(t *testing.T) {
	shiftJIS := file.Member{Name: "\x95\x5c.txt"} // its second byte is a backslash
	for _, c := range []struct {
		body, charset, want string
		isAssumed           bool
	}{
		{withUnicodePath("\xe7\xa0\xa9.txt", "\xe7\xa0\xa9.txt", "чай.txt"), "", "чай.txt", false},
		{withUnicodePath("renamed.txt", "___.txt", "чай.txt"), "", "renamed.txt", false},
		{file.Zip(shiftJIS), "shift_jis", "表.txt", false},
		{file.Tar(shiftJIS), "shift_jis", "表.txt", false},
		{file.Zip(file.Member{Name: "表.txt"}), "koi8-r", "表.txt", false},
		{file.Zip(file.Member{Name: "caf\x82"}), "", "café", true},
		{file.Tar(file.Member{Name: "caf\xe9"}), "", "café", true},
	} {
		listing, err := decode(t, "a", c.body, c.charset)
		if err != nil {
			t.Fatal(err)
		}
		if got := listing.Archive.Members[0].Name; got != c.want || listing.CharsetAssumed != c.isAssumed {
			t.Errorf("got %q, want %q; its charset was assumed: %t", got, c.want, listing.CharsetAssumed)
		}
	}
}

// git archive starts each tar with such a header, to name the commit.
func TestAGlobalHeaderIsNoMember(t *testing.T) {
	var out strings.Builder
	packer := tar.NewWriter(&out)
	global := &tar.Header{Typeflag: tar.TypeXGlobalHeader, PAXRecords: map[string]string{"comment": "1a2b3c"}}
	if err := errors.Join(packer.WriteHeader(global), packer.Flush()); err != nil {
		t.Fatal(err)
	}
	listing, err := decode(t, "a.tar", out.String()+file.Tar(file.Member{Name: "tea.txt"}), "")
	if err != nil {
		t.Fatal(err)
	}
	if members := listing.Archive.Members; len(members) != 1 || members[0].Name != "tea.txt" {
		t.Errorf("the members are %+v, want only tea.txt", members)
	}
}

func TestXZ(t *testing.T) {
	const line = "Tea from an xz file.\n"
	for body, want := range map[string]string{
		file.XZ:                                line,
		file.XZ + "\x00\x00\x00\x00" + file.XZ: line + line,
		file.XZ + ".\r\n":                      line,
		file.XZ + strings.Repeat("\x1a", 50):   line,
	} {
		if document, err := decode(t, "a.xz", body, ""); err != nil || document.Text.String() != want {
			t.Errorf("%q gives %v, %v", body[len(file.XZ):], document, err)
		}
	}
}

// withDictionary changes the size that an xz file's first block asks for.
func withDictionary(packed string, code byte) string {
	const blockStart, codeAt, blockEnd = 12, 16, 20
	changed := []byte(packed)
	changed[codeAt] = code
	binary.LittleEndian.PutUint32(changed[blockEnd:], crc32.ChecksumIEEE(changed[blockStart:blockEnd]))
	return string(changed)
}

func TestARefusalNamesItsCause(t *testing.T) {
	for _, c := range []struct{ name, body, cause string }{
		{"a.xz", file.XZ[:40], "damaged"},
		{"a.xz", file.XZ + file.XZ[:40], "damaged"},
		{"a.xz", withDictionary(file.XZ, 29), "64 MiB"}, // 96 MiB
		{"a", "Rar!\x1a\x07\x00\x00", "RAR"},
		{"A.LBR", "\x00           \x00\x00\x01\x00", "LBR"},
	} {
		if _, err := decode(t, c.name, c.body, ""); !doc.IsUnreadable(err) || !strings.Contains(err.Error(), c.cause) {
			t.Errorf("got %v, want %q", err, c.cause)
		}
	}
}
