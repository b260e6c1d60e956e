package cli

import (
	"bufio"
	"fmt"
	"io"
	"testing"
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
