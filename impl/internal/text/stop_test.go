package text

import (
	"context"
	"strings"
	"testing"
)

func TestAPassOverALongTextEndsWithItsContext(t *testing.T) {
	const size = 1 << 20
	ended, cancel := context.WithCancel(t.Context())
	cancel()
	decoding := func(label string) func(context.Context) string {
		return func(ctx context.Context) string {
			return Declared(label).DecodeUntil(ctx, strings.Repeat("\xe9", size)).Text
		}
	}
	for name, pass := range map[string]func(context.Context) string{
		"stray bytes": decoding(""),
		"a charset":   decoding("windows-1252"),
		"sanitizing":  func(ctx context.Context) string { return SanitizeUntil(ctx, strings.Repeat("é", size)) },
	} {
		if pass(t.Context()) != strings.Repeat("é", size) {
			t.Errorf("%s: the text is not whole", name)
		}
		if done := len(pass(ended)); done > size/4 {
			t.Errorf("%s: %d bytes were made after the context had ended", name, done)
		}
	}
}
