package text

import (
	"context"

	"golang.org/x/text/transform"
)

// watch lets a pass over a long text end with its context, and costs a short one nothing.
type watch struct {
	ctx    context.Context
	looked int // the byte at which the context was last asked
}

func (w *watch) hasEnded(at int) bool {
	const step = 64 << 10
	if at-w.looked < step {
		return false
	}
	w.looked = at
	return w.ctx.Err() != nil
}

// stoppable fails once its context has ended.
type stoppable struct {
	ctx context.Context
	transform.Transformer
}

func (s stoppable) Transform(to, from []byte, atEOF bool) (written, read int, err error) {
	if err := s.ctx.Err(); err != nil {
		return 0, 0, err
	}
	return s.Transformer.Transform(to, from, atEOF)
}
