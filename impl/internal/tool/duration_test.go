package tool

import (
	"testing"
	"time"
)

func TestRoughly(t *testing.T) {
	for d, want := range map[time.Duration]string{
		119 * time.Second: "119 s",
		2 * time.Minute:   "2 minutes",
		119 * time.Minute: "119 minutes",
		2 * time.Hour:     "2 hours",
		47 * time.Hour:    "47 hours",
		48 * time.Hour:    "2 days",
	} {
		if got := Roughly(d); got != want {
			t.Errorf("%s is %q, not %q", d, got, want)
		}
	}
}
