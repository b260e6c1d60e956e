package archive

import (
	"archive/tar"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// DecodeTar lists the members.
func DecodeTar(ctx context.Context, source doc.Source) (*doc.Document, error) {
	names := &names{requested: source.RequestedCharset}
	members, isWhole, err := tarMembers(ctx, source.Body, names)
	if err != nil {
		return nil, err
	}
	archive, err := doc.NewArchive(source, members)
	if err != nil {
		return nil, err
	}
	page := listing{archive: archive, names: names}
	if !isWhole {
		page.remarks = []string{"The archive is damaged, so members after these may be missing."}
	}
	return page.write(ctx, source)
}

func tarMembers(ctx context.Context, file string, names *names) (members []doc.Member, isWhole bool, err error) {
	position := strings.NewReader(file)
	headers := tar.NewReader(position)
	for range maxMembers + 1 {
		header, err := headers.Next()
		switch {
		case errors.Is(err, io.EOF):
			return members, true, nil
		case ctx.Err() != nil || header == nil && len(members) == 0:
			return nil, false, damaged(ctx, "tar archive")
		case header == nil:
			return members, false, nil
		case header.Typeflag != tar.TypeDir && header.Typeflag != tar.TypeXGlobalHeader:
			header.Name = names.decode(header.Name)
			members = append(members, tarMember(header, file[len(file)-position.Len():]))
		}
	}
	return nil, false, errTooManyMembers
}

// tarMember describes the member whose data starts the rest of the archive.
func tarMember(header *tar.Header, rest string) doc.Member {
	member := newMember(header.Name, uint64(header.Size))
	isSparse := header.PAXRecords["GNU.sparse.major"] != "" || header.PAXRecords["GNU.sparse.map"] != ""
	switch {
	case header.Typeflag == tar.TypeSymlink || header.Typeflag == tar.TypeLink:
		member.Problem = onlyALink
	case header.Typeflag != tar.TypeReg || isSparse:
		member.Problem = "It is a device, a pipe or a sparse file."
	case member.Size > len(rest):
		member.Problem = "The archive ends in the middle of it."
	}
	size := member.Size
	member.Read = func(ctx context.Context, allowance *doc.Allowance) (string, error) {
		if err := allowance.Take(ctx, size); err != nil {
			return "", err
		}
		return strings.Clone(rest[:size]), nil // so that its document does not hold on to the whole archive
	}
	return member
}
