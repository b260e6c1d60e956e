package cli

import (
	"bufio"
	"fmt"
	"io"
	"log/slog"
	"strings"
	"testing"

	. "github.com/onsi/gomega"
)

func TestALogThatNobodyReadsIsBoundedAndKeepsWholeLinesInOrder(t *testing.T) {
	const format, lineBytes = "%0999d\n", 1000
	reader, writer := io.Pipe()
	queue := &logQueue{out: writer}
	for i := range 4 * maxQueuedLog / lineBytes {
		fmt.Fprintf(queue, format, i)
	}
	queue.mu.Lock()
	emptied := queue.emptied
	queue.mu.Unlock()
	go func() {
		<-emptied
		_ = writer.Close()
	}()

	kept := 0
	previous := ""
	for lines := bufio.NewScanner(reader); lines.Scan(); kept++ {
		if len(lines.Text()) != lineBytes-1 || lines.Text() <= previous {
			t.Fatalf("line %d is %q", kept, lines.Text())
		}
		previous = lines.Text()
	}
	if fit := maxQueuedLog / lineBytes; kept < fit || kept > 2*fit {
		t.Errorf("%d lines were kept", kept)
	}
}

func TestLinesBeyond1MiBAreDroppedAndCountedOnce(t *testing.T) {
	g := NewWithT(t)
	var written, warnings strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&warnings, nil)))
	queue := &logQueue{out: &written, emptied: make(chan struct{})} // as if it were waiting for its reader
	for _, line := range []string{strings.Repeat("a", 1<<20-1), "b", "c", "d"} {
		fmt.Fprint(queue, line)
	}
	queue.pass()
	fmt.Fprint(queue, "e")
	awaitEmpty(queue)
	g.Expect(written.String()[1<<20-2:]).To(Equal("abe"))
	g.Expect(warnings.String()).To(MatchRegexp(`\A.* lines_dropped=2\n\z`))
}
