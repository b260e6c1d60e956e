package archive

import (
	"context"
	"path"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// describeGempub adds what a gempub says about itself. Any other archive says nothing.
func (l *listing) describeGempub(ctx context.Context, allowance *doc.Allowance) {
	const maxMetadata = 64 << 10
	l.start = "index.gmi"
	member, ok := l.archive.Member("metadata.txt")
	if !ok || member.Size > maxMetadata {
		return
	}
	file, err := l.archive.Open(ctx, member, allowance)
	if err != nil {
		return // the member says why, if it is read
	}
	metadata := file.Text()
	charset := valueOf("charset", metadata.Text)
	l.archive.DeclareCharset(charset)
	if metadata.Assumed {
		file.Media.Charset = charset
		metadata = file.Text()
	}
	l.title = valueOf("title", metadata.Text)
	if author := valueOf("author", metadata.Text); author != "" {
		l.remarks = []string{"By " + doc.Label(author)}
	}
	if index := valueOf("index", metadata.Text); index != "" {
		l.start = path.Clean("/" + index)[len("/"):]
	}
}

func valueOf(key, metadata string) string {
	for _, line := range text.Lines(metadata) {
		if name, value, _ := strings.Cut(line, ":"); strings.EqualFold(strings.TrimSpace(name), key) {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
