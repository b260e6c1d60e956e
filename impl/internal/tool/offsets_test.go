package tool

import (
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory/lru"
)

var before, after = Version{"page", 1}, Version{"page", 2}

func newOffsets() *Offsets { return NewOffsets(lru.NewMemory(1 << 30)) }

func TestAnOffsetBelongsToTheVersionThatGaveIt(t *testing.T) {
	offsets := newOffsets()
	offsets.Give(before, 100)
	offsets.Give(after, 120)
	assert.Equal(t, offsets.HasChanged(before, 100), false)
	assert.Equal(t, offsets.HasChanged(after, 100), true)
	assert.Equal(t, offsets.HasChanged(after, 120), false)
	assert.Equal(t, offsets.HasChanged(Version{"other", 2}, 100), false)
}

func TestAnyOtherOffsetBelongsToTheVersionShownLast(t *testing.T) {
	offsets := newOffsets()
	offsets.Give(before, 0)
	assert.Equal(t, offsets.HasChanged(before, 7), false)
	assert.Equal(t, offsets.HasChanged(after, 7), true)
	assert.Equal(t, offsets.HasChanged(after, 0), false)
}

func TestAnOffsetOfTwoVersionsIsInDoubtUntilItHasBeenUsed(t *testing.T) {
	offsets := newOffsets()
	offsets.Give(before, 100)
	offsets.Give(after, 100)
	offsets.Give(after, 100)
	assert.Equal(t, offsets.HasChanged(after, 100), true)
	offsets.Give(after, 100)
	assert.Equal(t, offsets.HasChanged(after, 100), false)
}

func TestThousandsOfOffsetsAreRemembered(t *testing.T) {
	for given, isRemembered := range map[int]bool{8191: true, 8192: false} {
		offsets := newOffsets()
		offsets.Give(before, 1)
		for next := 2; next <= given; next++ {
			offsets.Give(after, next)
		}
		assert.Equal(t, offsets.HasChanged(after, 1), isRemembered)
	}
}
