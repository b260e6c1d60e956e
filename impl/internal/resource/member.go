package resource

import (
	"cmp"
	"context"
	"errors"
	"iter"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/pipeline"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// cacheModeFor lets a URL that may name a member use the download that is being held.
func cacheModeFor(start *proto.Target, asked pipeline.CacheMode) pipeline.CacheMode {
	wouldDownload := asked == pipeline.Fresh || asked == pipeline.OtherPart && !start.Submits
	if start.Fragment != "" && wouldDownload {
		return pipeline.OtherMember
	}
	return asked
}

// loadMember goes on from a loaded archive to the member at path, which the trail's target then names.
func (l *Loader) loadMember(ctx context.Context, loaded Loaded, path string, opts Options) (Loaded, error) {
	archive := loaded.Document
	target := *loaded.Target
	var err error
	name := opts.Charset.Label + " " + archive.Archive.URLOf(path)
	loaded.Document, err = pipeline.PartView(loaded.Response, name, func() (*doc.Document, int, error) {
		document, err := l.descend(ctx, archive, path, loaded.newAllowance(), opts.Purpose)
		if err != nil {
			return nil, 0, err
		}
		return document, document.Size(""), nil
	})
	if err == nil {
		target.URL = loaded.Document.URL
		target.Key = loaded.Document.Key
	} else {
		target.URL = archive.Archive.URLOf(text.Prefix(path, doc.MaxMemberName))
	}
	loaded.Target = &target
	return loaded, err
}

// descend follows a path through as many archives as it leads into.
func (l *Loader) descend(
	ctx context.Context, document *doc.Document, path string, allowance *doc.Allowance, purpose pipeline.Purpose,
) (*doc.Document, error) {
	for path != "" {
		if document.Archive == nil {
			return nil, doc.ErrNoSuchMember
		}
		member, rest, err := document.Archive.Find(path)
		if err != nil {
			return nil, err
		}
		if document, err = l.decodeMember(ctx, document.Archive, member, allowance, purpose); err != nil {
			return nil, err
		}
		path = rest
	}
	return document, nil
}

// Members yields the text of each member of an archive, and of the archives inside it, with no request.
// Together they unpack to no more than the response size limit. With an error, the document has only its URL and key.
func (l Loaded) Members(ctx context.Context) iter.Seq2[*doc.Document, error] {
	return func(yield func(*doc.Document, error) bool) {
		l.loader.yieldMembers(ctx, l.Document.Archive, l.newAllowance(), yield)
	}
}

func (l *Loader) yieldMembers(
	ctx context.Context, archive *doc.Archive, allowance *doc.Allowance, yield func(*doc.Document, error) bool,
) (goOn bool) {
	if archive == nil || archive.IsInText {
		return true
	}
	for _, member := range archive.Members {
		document, err := l.decodeMember(ctx, archive, member, allowance, pipeline.ForIndex)
		if err != nil {
			document = &doc.Document{URL: archive.URLOf(member.Name), Key: archive.KeyOf(member.Name)}
		}
		if !yield(document, err) || ctx.Err() != nil {
			return false
		}
		if !l.yieldMembers(ctx, document.Archive, allowance, yield) {
			return false
		}
	}
	return true
}

func (l *Loader) decodeMember(
	ctx context.Context, archive *doc.Archive, member doc.Member, allowance *doc.Allowance, purpose pipeline.Purpose,
) (document *doc.Document, err error) {
	source, err := archive.Open(ctx, member, allowance)
	if err == nil {
		document, err = l.decode(ctx, source, purpose)
	}
	if unreadable, ok := errors.AsType[*doc.Unreadable](err); ok {
		info := doc.FileInfo{MediaType: cmp.Or(source.Media.Type, text.Unknown), Size: member.Size}
		return nil, &doc.Unreadable{Reason: unreadable.Reason, Member: &info}
	}
	return document, err
}

func (l Loaded) newAllowance() *doc.Allowance {
	return doc.NewAllowance(l.loader.Protocols[l.Target.Scheme()].MaxUnpacked, l.Response.Pass)
}
