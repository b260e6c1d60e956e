package archive_test

import (
	"archive/tar"
	"archive/zip"
	"errors"
	"fmt"
	"hash/crc32"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/archive"
)

func list(t *testing.T, body string) *doc.Document {
	t.Helper()
	listing, err := decode(t, "a", body, "")
	if err != nil {
		t.Fatal(err)
	}
	return listing
}

// checkList compares the list of an archive named a. In want, ~ stands for its URL.
func checkList(t *testing.T, body, want string) {
	t.Helper()
	if got, want := list(t, body).Text.String(), strings.ReplaceAll(want, "~", "gemini://h/a"); got != want {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

// tarOf holds one member, which has data whatever its kind.
func tarOf(t *testing.T, header tar.Header, data string) string {
	t.Helper()
	header.Size = int64(len(data))
	var out strings.Builder
	packer := tar.NewWriter(&out)
	errHeader := packer.WriteHeader(&header)
	_, errData := packer.Write([]byte(data))
	if err := errors.Join(errHeader, errData, packer.Flush()); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

// zipOf holds the same packed data under each header.
func zipOf(t *testing.T, packed string, headers ...zip.FileHeader) string {
	t.Helper()
	var out strings.Builder
	packer := zip.NewWriter(&out)
	for _, header := range headers {
		header.CompressedSize64 = uint64(len(packed))
		entry, err := packer.CreateRaw(&header)
		if err != nil {
			t.Fatal(err)
		}
		_, _ = entry.Write([]byte(packed)) // Close reports it
	}
	if err := packer.Close(); err != nil {
		t.Fatal(err)
	}
	return out.String()
}

func TestFilesAreListedInOrderUnderCleanNames(t *testing.T) {
	members := []file.Member{
		{Name: "/tea/./green.txt", Body: "Steep."},
		{Name: `tea\black.txt`, Body: "Boil."},
		{Name: "a\n\u202e#b"},
		{Name: "../out"},
		{Name: "."},
	}
	const want = "# a\n=> ~#tea/green.txt tea/green.txt (6 bytes)\n=> ~#tea/black.txt tea/black.txt (5 bytes)\n" +
		"=> ~#a%23b a#b (0 bytes)\n* ../out (0 bytes): Its path has a .. segment.\n*  (0 bytes): It has no name.\n"
	checkList(t, tarOf(t, tar.Header{Name: "tea/", Typeflag: tar.TypeDir}, "")+file.Tar(members...), want)
	checkList(t, file.Zip(append(members, file.Member{Name: "tea/"})...), want)
}

func TestAnEmptyArchiveSaysSo(t *testing.T) {
	listing, err := decode(t, "", file.Zip(file.Member{Name: "tea/"}), "")
	if err != nil || listing.Text.String() != "# Archive\nThe archive holds no files.\n" {
		t.Errorf("got %+v, %v", listing, err)
	}
}

func TestAListSaysWhatItsLinksLack(t *testing.T) {
	ascii, latin := file.Zip(file.Member{Name: "tea"}), file.Zip(file.Member{Name: "th\xe9"})
	for _, c := range []struct {
		body, charset string
		isAdvised     bool
	}{{latin, "latin1", true}, {latin, "", false}, {ascii, "latin1", false}} {
		listing, err := decode(t, "a", c.body, c.charset)
		if err != nil || strings.Contains(listing.Text.String(), "charset") != c.isAdvised {
			t.Errorf("the charset %q gives %+v, %v", c.charset, listing, err)
		}
	}
	listing, err := archive.DecodeZip(t.Context(), doc.Source{Body: ascii, HasSecretQuery: true})
	if err != nil || !strings.Contains(listing.Text.String(), "query") {
		t.Errorf("a secret query gives %+v, %v", listing, err)
	}
}

func TestAPathMayHave1024Bytes(t *testing.T) {
	for _, c := range []struct {
		name   string
		isRead bool
	}{
		{strings.Repeat("a", 1024), true},
		{strings.Repeat("a", 1025), false},
		{strings.Repeat("a", 1024) + "茶", false},
		{strings.Repeat("a", 1024) + "🍵", false},
	} {
		member := list(t, file.Zip(file.Member{Name: c.name})).Archive.Members[0]
		if c.isRead && (member.Name != c.name || member.Problem != "") {
			t.Errorf("%d bytes give %d, and %q", len(c.name), len(member.Name), member.Problem)
		}
		if !c.isRead && (len(member.Name) > 1024 || !strings.Contains(member.Problem, "1024 bytes")) {
			t.Errorf("%d bytes give %d, and %q", len(c.name), len(member.Name), member.Problem)
		}
	}
}

func TestOnlyAWholeUnicodePathRenamesAMember(t *testing.T) {
	sum := crc32.ChecksumIEEE([]byte("old"))
	head := string([]byte{1, byte(sum), byte(sum >> 8), byte(sum >> 16), byte(sum >> 24)})
	comment := "uc\x07\x00" + head + "no"
	for extra, want := range map[string]string{
		comment:                               "old",
		comment + "up\x08\x00" + head + "new": "new",
		"up\x05\x00" + head:                   "old",
		"up\x01\x00\x01":                      "old",
		"up\xff\xff\x01":                      "old",
	} {
		members := list(t, zipOf(t, "", zip.FileHeader{Name: "old", Extra: []byte(extra)})).Archive.Members
		if members[0].Name != want {
			t.Errorf("%q gives %q, want %q", extra, members[0].Name, want)
		}
	}
}

func TestAnArchiveMayHave10000Members(t *testing.T) {
	inTar := tarOf(t, tar.Header{Name: "b"}, "")
	for count, isRead := range map[int]bool{10_000: true, 10_001: false} {
		headers := make([]zip.FileHeader, count)
		for _, body := range []string{zipOf(t, "", headers...), strings.Repeat(inTar, count)} {
			if _, err := decode(t, "a", body, ""); (err == nil) != isRead || doc.IsUnreadable(err) == isRead {
				t.Errorf("%d members of %.2q give %v", count, body, err)
			}
		}
	}
}

func TestAMethodThatIsNotSupportedIsNamed(t *testing.T) {
	for method, name := range map[uint16]string{
		1: "Shrink", 2: "Reduce", 3: "Reduce", 4: "Reduce", 5: "Reduce", 6: "Implode", 9: "Deflate64",
		14: "LZMA", 93: "Zstandard", 95: "XZ", 98: "PPMd", 97: "number 97",
	} {
		want := fmt.Sprintf("# a\n* b (0 bytes): It is packed with the method %s, which is not supported.\n", name)
		checkList(t, zipOf(t, "", zip.FileHeader{Name: "b", Method: method}), want)
	}
}

func TestATarThatIsCutShortKeepsWhatCameBefore(t *testing.T) {
	const block = 512
	const head = "# a\nThe archive is damaged, so members after these may be missing.\n=> ~#b b (3 bytes)\n"
	whole := file.Tar(file.Member{Name: "b", Body: "Tea"}, file.Member{Name: "c", Body: "Milk"})
	checkList(t, whole[:2*block+100], head)
	checkList(t, whole[:3*block+len("Mil")], head+"* c (4 bytes): The archive ends in the middle of it.\n")
	checkList(t, whole[:3*block+len("Milk")], "# a\n=> ~#b b (3 bytes)\n=> ~#c c (4 bytes)\n")
}

func TestASparseFileIsNotRead(t *testing.T) {
	const regions = "1\n0\n1\n"
	for data, records := range map[string]map[string]string{
		"T": {"TEA.sparse.map": "0,1", "TEA.sparse.numblocks": "1", "TEA.sparse.size": "9"},
		regions + strings.Repeat("\x00", 512-len(regions)) + "T": {
			"TEA.sparse.major": "1", "TEA.sparse.minor": "0", "TEA.sparse.realsize": "9",
		},
	} {
		body := tarOf(t, tar.Header{Name: "b", PAXRecords: records}, data)
		body = strings.ReplaceAll(body, "TEA.", "GNU.") // the library would not write these
		checkList(t, body, "# a\n* b (9 bytes): It is a device, a pipe or a sparse file.\n")
	}
}
