package doc

import (
	"context"
	"strings"
)

// draft is a document's text so far. Most plain texts come out as they went in,
// so nothing is copied until it differs from its source.
type draft struct {
	allowance *Allowance
	source    string
	same      int // how much of source has been written, while nothing else has
	copied    strings.Builder
}

// Len returns the bytes so far.
func (d *draft) Len() int { return max(d.same, d.copied.Len()) }

func (d *draft) add(ctx context.Context, part string) {
	if d.copied.Cap() == 0 {
		rest := d.source[min(d.same, len(d.source)):]
		endsLastLine := part == "\n" && d.same == len(d.source)
		if strings.HasPrefix(rest, part) || endsLastLine {
			d.same += len(part)
			return
		}
		d.startCopy()
	}
	if needed := d.copied.Len() + len(part); needed > d.copied.Cap() {
		d.grow(ctx, needed)
	}
	d.copied.WriteString(part)
}

// grow doubles the room, up to what a document may have. Smaller steps would leave several large copies behind.
func (d *draft) grow(ctx context.Context, needed int) {
	const lastLine = 64 << 10
	room := min(2*needed, max(needed, len(d.source)+maxGrowth)+lastLine)
	// The caller has reserved one copy of the source. If ctx ends here, the builder is Done.
	_ = d.allowance.Reserve(ctx, room)
	written := d.copied.String()
	d.copied.Reset()
	d.copied.Grow(room)
	d.copied.WriteString(written)
}

func (d *draft) startCopy() {
	d.copied.Grow(len(d.source) + len("\n"))
	d.copied.WriteString(d.source[:min(d.same, len(d.source))])
	if d.same > len(d.source) {
		d.copied.WriteByte('\n')
	}
}

func (d *draft) finish() string {
	if d.copied.Cap() == 0 && d.same >= len(d.source) {
		return d.source
	}
	if d.copied.Cap() == 0 {
		return strings.Clone(d.source[:d.same])
	}
	if wasted := d.copied.Cap() - d.copied.Len(); wasted > d.copied.Len()/8 {
		return strings.Clone(d.copied.String())
	}
	return d.copied.String()
}
