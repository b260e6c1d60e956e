package archive_test

import (
	"archive/zip"
	"hash/crc32"
	"math"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake/file"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

const inBzip2 = "Tea from a bzip2 file.\n"

func headerFor(body string, method uint16) zip.FileHeader {
	return zip.FileHeader{
		Name:               "b",
		Method:             method,
		CRC32:              crc32.ChecksumIEEE([]byte(body)),
		UncompressedSize64: uint64(len(body)),
	}
}

func TestAMemberIsReadIfItsLargerSizeFits(t *testing.T) {
	long := strings.Repeat("Tea", 100)
	for name, c := range map[string]struct {
		archive, want string
		cost          int
	}{
		"tar":      {file.Tar(file.Member{Name: "b", Body: long}, file.Member{Name: "c"}), long, len(long)},
		"deflated": {file.Zip(file.Member{Name: "b", Body: long}), long, len(long)},
		"stored":   {zipOf(t, long, headerFor(long, zip.Store)), long, len(long)},
		"empty":    {zipOf(t, "", headerFor("", zip.Store)), "", 0},
		"bzip2":    {zipOf(t, file.Bzip2, headerFor(inBzip2, 12)), inBzip2, len(file.Bzip2)},
	} {
		member := list(t, c.archive).Archive.Members[0]
		allowance := doc.NewAllowance(c.cost, nil)
		got, err := member.Read(t.Context(), allowance)
		if err != nil || got != c.want || member.Problem != "" || allowance.Left() != 0 {
			t.Errorf("%s: %+v gives %q, %v, and leaves %d bytes", name, member, got, err, allowance.Left())
		}
		if _, err := member.Read(t.Context(), doc.NewAllowance(c.cost-1, nil)); !doc.IsUnreadable(err) {
			t.Errorf("%s: one byte less gives %v", name, err)
		}
	}
}

func TestAMemberThatIsNotWhatItsEntrySaysIsRefused(t *testing.T) {
	stored := zipOf(t, "Tea", headerFor("Tea", zip.Store))
	for name, c := range map[string]struct{ archive, cause string }{
		"checksum": {zipOf(t, "Tee", headerFor("Tea", zip.Store)), "damaged"},
		"longer":   {zipOf(t, "Teapot", headerFor("Tea", zip.Store)), "damaged"},
		"header":   {stored[:4] + strings.Replace(stored, "PK", "no", 1), "damaged"},
		"endless":  {zipOf(t, "Tea", zip.FileHeader{Name: "b", UncompressedSize64: math.MaxUint64}), "size limit"},
	} {
		member := list(t, c.archive).Archive.Members[0]
		_, err := member.Read(t.Context(), doc.NewAllowance(1000, nil))
		if !doc.IsUnreadable(err) || !strings.Contains(err.Error(), c.cause) || member.Size < 0 {
			t.Errorf("%s: %d bytes give %v, want %q", name, member.Size, err, c.cause)
		}
	}
}

func TestEveryStreamIsReadAndWhatFollowsThemIsNot(t *testing.T) {
	const line = "Tea from a gzip file.\n"
	for stream, want := range map[string]string{file.Gzip(line): line, file.Bzip2: inBzip2} {
		for _, count := range []int{1, 3} {
			for _, tail := range []string{"", ".\r\n", strings.Repeat("\x1a", 50)} {
				document, err := decode(t, "a", strings.Repeat(stream, count)+tail, "")
				if err != nil || document.Text.String() != strings.Repeat(want, count) {
					t.Errorf("%d of %.3q, then %q, give %v, %v", count, stream, tail, document, err)
				}
			}
		}
	}
}

func TestADictionaryMayHave64MiB(t *testing.T) {
	if _, err := decode(t, "a.xz", withDictionary(file.XZ, 28), ""); err != nil { // the code of 64 MiB
		t.Error(err)
	}
}

func TestADamagedFileIsNamedByItsKind(t *testing.T) {
	packed := file.Gzip("Tea")
	for _, c := range []struct{ mediaType, body, kind string }{
		{"application/gzip", packed[:5], "gzip file"},
		{"application/gzip", packed[:len(packed)-1], "gzip file"},
		{"application/x-bzip2", file.Bzip2[:40], "bzip2 file"},
		{"application/x-xz", file.XZ[:8], "xz file"},
		{"application/zip", file.Zip(file.Member{Name: "b"})[:40], "zip archive"},
		{"application/x-tar", file.Tar(file.Member{Name: "b"})[:40], "tar archive"},
	} {
		_, err := decoders[c.mediaType](t.Context(), doc.Source{Body: c.body, Allowance: doc.NewAllowance(1000, nil)})
		if !doc.IsUnreadable(err) || !strings.Contains(err.Error(), c.kind+" is damaged") {
			t.Errorf("%d bytes of a %s give %v", len(c.body), c.kind, err)
		}
	}
}
