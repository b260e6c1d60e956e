package archive

import (
	"archive/zip"
	"cmp"
	"encoding/binary"
	"fmt"
	"hash/crc32"
	"math"
	"path"
	"strings"
	"unicode/utf8"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/text"
)

// names reads those of an archive's members.
type names struct {
	requested   text.Charset
	usual       string // the charset of the format, for a name that is not UTF-8
	needCharset bool   // some name was not UTF-8
}

func (n *names) decode(raw string) string {
	if utf8.ValidString(raw) {
		return raw
	}
	n.needCharset = true
	return text.Declared(cmp.Or(n.requested.Label, n.usual)).Decode(raw).Text
}

// newMember cleans a name as an archive has it, and notes whether that is a reason not to read the member.
func newMember(written string, size uint64) doc.Member {
	written = text.SanitizeField(text.Prefix(written, doc.MaxMemberName+utf8.UTFMax))
	written = strings.ReplaceAll(written, "\\", "/")
	member := doc.Member{Name: written, Size: int(min(size, math.MaxInt))}
	switch {
	case len(written) > doc.MaxMemberName:
		member.Name = doc.Label(written)
		member.Problem = fmt.Sprintf("Its path is longer than %d bytes.", doc.MaxMemberName)
	case doc.LeadsOutside(written):
		member.Problem = "Its path has a .. segment."
	default:
		member.Name = path.Clean("/" + written)[len("/"):]
	}
	if member.Name == "" {
		member.Problem = "It has no name."
	}
	return member
}

// zipName returns an entry's Unicode Path field, or else its name in whatever charset that is.
func zipName(entry *zip.File) string {
	const (
		fieldHead   = 4 // its ID and size
		unicodePath = 0x7075
		pathHead    = 5 // its version, and the checksum of the name that it stands for
	)
	for extra := entry.Extra; len(extra) >= fieldHead; {
		id := binary.LittleEndian.Uint16(extra)
		end := min(fieldHead+int(binary.LittleEndian.Uint16(extra[2:])), len(extra))
		field := extra[fieldHead:end]
		extra = extra[end:]
		if id != unicodePath || len(field) <= pathHead {
			continue
		}
		isCurrent := binary.LittleEndian.Uint32(field[1:]) == crc32.ChecksumIEEE([]byte(entry.Name))
		if isCurrent {
			return string(field[pathHead:])
		}
	}
	return entry.Name
}
