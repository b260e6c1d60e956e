package archive

import (
	"archive/zip"
	"compress/bzip2"
	"context"
	"fmt"
	"io"
	"io/fs"
	"math"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc/epub"
)

// DecodeZip reads an EPUB as one page, and lists the members of any other zip archive, a gempub too.
func DecodeZip(ctx context.Context, source doc.Source) (*doc.Document, error) {
	names := &names{requested: source.RequestedCharset, usual: "cp437"}
	members, err := zipMembers(ctx, source.Body, names)
	if err != nil {
		return nil, err
	}
	archive, err := doc.NewArchive(source, members)
	if err != nil {
		return nil, err
	}
	if epub.IsBook(archive) {
		return epub.Read(ctx, archive, source.Allowance)
	}
	page := listing{archive: archive, names: names}
	page.describeGempub(ctx, source.Allowance)
	return page.write(ctx, source)
}

// From the zip format's APPNOTE.
const (
	directoryEntry = "PK\x01\x02"
	encryptedFlag  = 1
	bzip2Method    = 12
)

func zipMembers(ctx context.Context, file string, names *names) ([]doc.Member, error) {
	if strings.Count(file, directoryEntry) > maxMembers { // the library would load them all first
		return nil, errTooManyMembers
	}
	directory, _ := zip.NewReader(strings.NewReader(file), int64(len(file))) // a bad path may be an error too
	if directory == nil {
		return nil, damaged(ctx, "zip archive")
	}
	directory.RegisterDecompressor(bzip2Method, func(packed io.Reader) io.ReadCloser {
		return io.NopCloser(bzip2.NewReader(packed))
	})
	members := make([]doc.Member, 0, len(directory.File))
	for _, entry := range directory.File {
		if !entry.Mode().IsDir() {
			members = append(members, zipMember(entry, names.decode(zipName(entry))))
		}
	}
	return members, nil
}

func zipMember(entry *zip.File, name string) doc.Member {
	member := newMember(name, entry.UncompressedSize64)
	switch {
	case entry.Flags&encryptedFlag != 0:
		member.Problem = "It is encrypted."
	case entry.Mode()&fs.ModeSymlink != 0:
		member.Problem = onlyALink
	case entry.Method != zip.Store && entry.Method != zip.Deflate && entry.Method != bzip2Method:
		member.Problem = "It is packed with the method " + methodName(entry.Method) + ", which is not supported."
	}
	member.Read = func(ctx context.Context, allowance *doc.Allowance) (string, error) {
		return unzip(ctx, entry, allowance)
	}
	return member
}

// unzip relies on the library, which reads and yields no more than the sizes that an entry declares.
func unzip(ctx context.Context, entry *zip.File, allowance *doc.Allowance) (string, error) {
	// Entries may share packed data that yields nothing, so the larger size counts.
	cost := min(max(entry.UncompressedSize64, entry.CompressedSize64), math.MaxInt)
	if err := allowance.Take(ctx, int(cost)); err != nil {
		return "", err
	}
	stream, err := entry.Open()
	if err != nil {
		return "", damaged(ctx, "member")
	}
	defer stream.Close()
	var body strings.Builder
	body.Grow(int(entry.UncompressedSize64))
	buffer := make([]byte, min(cost+1, 32<<10))
	if _, err := io.CopyBuffer(&body, stoppable{ctx, stream}, buffer); err != nil {
		return "", damaged(ctx, "member")
	}
	return body.String(), nil
}

func methodName(method uint16) string {
	switch method {
	case 1:
		return "Shrink"
	case 2, 3, 4, 5:
		return "Reduce"
	case 6:
		return "Implode"
	case 9:
		return "Deflate64"
	case 14:
		return "LZMA"
	case 93:
		return "Zstandard"
	case 95:
		return "XZ"
	case 98:
		return "PPMd"
	}
	return fmt.Sprint("number ", method)
}
