package doc

import (
	"context"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

const (
	// MaxMemberName is the most bytes in the path of a member.
	MaxMemberName = 1024
	maxArchives   = 2 // inside one another
)

// Member is a file in an archive.
type Member struct {
	Name string // a sanitized path, without a leading slash
	Size int
	// Problem, if set, is a sentence that says why it cannot be read.
	Problem string
	// Read draws on the allowance.
	Read func(context.Context, *Allowance) (string, error)
}

// Archive is the members of a file. Each has the URL of that file, then #, then its name.
// The members of a member go on from its name, as those of a folder do.
type Archive struct {
	Members []Member
	// IsInText is set for a book whose document already has the text of its members.
	IsInText bool

	source  Source
	charset string // of its texts, if it declares one
	byName  map[string]int
}

// NewArchive keeps the last of members that share a name, as unpacking them would, and no resource forks.
func NewArchive(source Source, members []Member) (*Archive, error) {
	if source.archives >= maxArchives {
		return nil, NewUnreadable("Archives are opened only %d levels deep.", maxArchives)
	}
	a := &Archive{source: source, byName: make(map[string]int, len(members))}
	for _, member := range members {
		if isResourceFork(member.Name) {
			continue
		}
		if i, seen := a.byName[member.Name]; seen {
			a.Members[i] = member
		} else {
			a.byName[member.Name] = len(a.Members)
			a.Members = append(a.Members, member)
		}
	}
	return a, nil
}

// isResourceFork recognizes the file of attributes that macOS packs beside each real one.
func isResourceFork(name string) bool {
	return strings.HasPrefix(name[strings.LastIndexByte(name, '/')+1:], "._")
}

// LeadsOutside reports whether a member's path has a .. segment.
func LeadsOutside(path string) bool { return strings.Contains("/"+path+"/", "/../") }

// DeclareCharset names that of the texts in the archive.
func (a *Archive) DeclareCharset(label string) { a.charset = label }

// Member returns the one with exactly that name.
func (a *Archive) Member(name string) (member Member, ok bool) {
	i, ok := a.byName[name]
	if !ok {
		return Member{}, false
	}
	return a.Members[i], true
}

// Find returns the member that a path names, or the one that it leads into and the rest of the path.
// A folder stands for its index page.
func (a *Archive) Find(path string) (member Member, rest string, err error) {
	if LeadsOutside(path) {
		return member, "", fault.Invalid("The path of a member cannot hold a .. segment.").Then(listMembers)
	}
	folder := strings.TrimSuffix(path, "/")
	for _, name := range []string{path, folder + "/index.gmi", folder + "/index.html"} {
		if member, ok := a.Member(strings.TrimPrefix(name, "/")); ok {
			return member, "", nil
		}
	}
	for end := range min(len(path), MaxMemberName+1) {
		if path[end] != '/' {
			continue
		}
		if member, ok := a.Member(path[:end]); ok {
			return member, path[end+1:], nil
		}
	}
	return member, "", ErrNoSuchMember
}

const listMembers = "Read the URL without its # part for a list of the members."

// ErrNoSuchMember is for a path that names nothing in an archive.
var ErrNoSuchMember = fault.Invalid("The archive has no such member.").Then(listMembers)

// URLOf returns the URL of the member with that name.
func (a *Archive) URLOf(name string) string { return a.source.URL + a.suffix(name) }

// KeyOf returns the key of the member with that name.
func (a *Archive) KeyOf(name string) string { return a.source.Key + a.suffix(name) }

func (a *Archive) suffix(name string) string {
	if a.source.archives > 0 {
		return "/" + uri.EscapePath(name)
	}
	return "#" + uri.EscapePath(name)
}

// Open unpacks a member, unless its media type is denied.
func (a *Archive) Open(ctx context.Context, member Member, allowance *Allowance) (Source, error) {
	if member.Problem != "" {
		return Source{}, &Unreadable{Reason: member.Problem}
	}
	body, err := member.Read(ctx, allowance)
	if err != nil {
		return Source{}, err
	}
	source := a.source
	source.Key = a.KeyOf(member.Name)
	source.URL = a.URLOf(member.Name)
	source.Media = text.Media{Type: typeOf(member.Name, body), Charset: a.charset}
	source.Body = body
	source.Allowance = allowance
	source.name = member.Name
	source.archives++
	source.archiveRoot = a.URLOf("")
	return source, source.admit()
}

// size returns the bytes of memory that the archive adds to the reply that it came from.
func (a *Archive) size() int {
	const perMember = 600 // with what its Read holds
	size := perMember * len(a.Members)
	for _, member := range a.Members {
		size += 2 * len(member.Name)
	}
	if a.source.archives > 0 || a.source.compressions > 0 {
		size += len(a.source.Body)
	}
	return size
}
