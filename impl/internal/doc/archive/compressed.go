package archive

import (
	"bufio"
	"cmp"
	"compress/bzip2"
	"compress/gzip"
	"context"
	"errors"
	"io"
	"strings"

	"github.com/mikelolasagasti/xz"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

// DecodeGzip reads what is inside.
func DecodeGzip(ctx context.Context, source doc.Source) (*doc.Document, error) {
	packed := bufio.NewReader(stoppable{ctx, strings.NewReader(source.Body)})
	first, err := gzip.NewReader(packed)
	if err != nil {
		return nil, damaged(ctx, "gzip file")
	}
	first.Multistream(false)
	return decodeStream(ctx, source, "gzip file", gzipStreams{first, packed})
}

// DecodeBzip2 reads what is inside.
func DecodeBzip2(ctx context.Context, source doc.Source) (*doc.Document, error) {
	packed := stoppable{ctx, strings.NewReader(source.Body)}
	return decodeStream(ctx, source, "bzip2 file", bzip2Streams{bzip2.NewReader(packed)})
}

// DecodeXZ reads what is inside.
func DecodeXZ(ctx context.Context, source doc.Source) (*doc.Document, error) {
	// The library allocates the dictionary that the file asks for, but fills no more of it than it unpacks.
	const usualDictionary, maxDictionary = 8 << 20, 64 << 20 // those of xz -6 and xz -9
	if err := source.Allowance.Reserve(ctx, usualDictionary); err != nil {
		return nil, err
	}
	packed := strings.TrimRight(source.Body, ".\r\n\x1a") // what Gopher servers and old transfers add; xz ends in YZ
	stream, err := xz.NewReader(stoppable{ctx, strings.NewReader(packed)}, maxDictionary)
	if err != nil {
		return nil, failure(ctx, "xz file", err)
	}
	return decodeStream(ctx, source, "xz file", stream)
}

func failure(ctx context.Context, kind string, err error) error {
	if errors.Is(err, xz.ErrMemlimit) {
		return doc.NewUnreadable("The xz file needs a dictionary of more than the limit of 64 MiB.")
	}
	return damaged(ctx, kind)
}

func decodeStream(ctx context.Context, source doc.Source, kind string, stream io.Reader) (*doc.Document, error) {
	var pieces []string
	buffer := make([]byte, 32<<10)
	for {
		n, err := stoppable{ctx, stream}.Read(buffer)
		if err := source.Allowance.Take(ctx, n); err != nil {
			return nil, err
		}
		if n > 0 {
			pieces = append(pieces, string(buffer[:n]))
		}
		if errors.Is(err, io.EOF) {
			return source.DecodeUncompressed(ctx, strings.Join(pieces, ""))
		}
		if err != nil {
			return nil, failure(ctx, kind, err)
		}
	}
}

// gzipStreams reads one stream after another. As gunzip does, it passes over bytes that follow the last.
type gzipStreams struct {
	current *gzip.Reader
	packed  *bufio.Reader
}

func (g gzipStreams) Read(buffer []byte) (int, error) {
	n, err := g.current.Read(buffer)
	if errors.Is(err, io.EOF) && g.current.Reset(g.packed) == nil {
		g.current.Multistream(false)
		return n, nil
	}
	return n, err
}

// bzip2Streams passes over bytes that follow the last stream, as bunzip2 does.
type bzip2Streams struct{ io.Reader }

func (b bzip2Streams) Read(buffer []byte) (int, error) {
	n, err := b.Reader.Read(buffer)
	if errors.Is(err, bzip2.StructuralError("bad magic value in continuation file")) {
		return n, io.EOF
	}
	return n, err
}

// stoppable fails once its context has ended.
type stoppable struct {
	ctx    context.Context
	reader io.Reader
}

func (s stoppable) Read(buffer []byte) (int, error) {
	if err := s.ctx.Err(); err != nil {
		return 0, err
	}
	return s.reader.Read(buffer)
}

// damaged is the error for a failure to read, which is the file's fault unless the context has ended.
func damaged(ctx context.Context, kind string) error {
	return cmp.Or(ctx.Err(), doc.NewUnreadable("The %s is damaged.", kind))
}
