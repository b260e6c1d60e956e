package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"strings"
	"sync"
	"syscall"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
)

var levels = map[settings.LogLevel]slog.Level{
	settings.LogLevelDebug:    slog.LevelDebug,
	settings.LogLevelInfo:     slog.LevelInfo,
	settings.LogLevelWarning:  slog.LevelWarn,
	settings.LogLevelError:    slog.LevelError,
	settings.LogLevelCritical: slog.LevelError + 4,
}

// logQueues are those that the default logger writes to.
var logQueues []*logQueue

// startLogging never uses stdout, which belongs to MCP. A server's log never holds up a call.
// For a person, stderr gets complaints in place of the log's lines.
func startLogging(s settings.ServerSettings, serving, forPerson bool) error {
	outputs := []io.Writer{os.Stderr}
	if forPerson {
		outputs = nil
		s.LogLevel = settings.LogLevelWarning
	}
	if s.LogFilePath != "" {
		file, err := openLogFile(jsonfile.ExpandHome(s.LogFilePath))
		if err != nil {
			return fmt.Errorf("GOPHER_MCP_LOG_FILE_PATH: %w", err)
		}
		outputs = append(outputs, file)
	}
	if serving {
		// Otherwise Go would end the process at the first line after a host has closed stderr.
		signal.Notify(make(chan os.Signal, 1), syscall.SIGPIPE)
		for i, output := range outputs {
			queue := &logQueue{out: output}
			logQueues = append(logQueues, queue)
			outputs[i] = queue
		}
	}
	out := io.MultiWriter(outputs...)
	options := &slog.HandlerOptions{Level: levels[s.LogLevel], ReplaceAttr: renameBuiltIns}
	var handler slog.Handler = slog.NewTextHandler(out, options)
	if s.StructuredLogging {
		handler = slog.NewJSONHandler(out, options)
	}
	if forPerson {
		handler = &complainer{Handler: handler}
	}
	slog.SetDefault(slog.New(handler))
	return nil
}

// complainer tells a person, once, what only the log has of a failure: the file and the cause.
type complainer struct {
	slog.Handler
	said sync.Map
}

func (c *complainer) Handle(ctx context.Context, record slog.Record) error {
	subject := record.Message
	cause := "cannot be used"
	for attr := range record.Attrs {
		if attr.Key == "path" {
			subject = attr.Value.String()
		}
		if err, ok := attr.Value.Any().(error); ok && !fault.Is(err) { // the command prints a fault itself
			cause = err.Error()
		}
	}
	if _, isOld := c.said.LoadOrStore(subject, true); !isOld {
		complain("%s: %s", subject, cause)
	}
	return c.Handler.Handle(ctx, record)
}

func openLogFile(path string) (*os.File, error) {
	_ = os.MkdirAll(filepath.Dir(path), 0o700) // opening the file reports the failure
	return os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
}

func flushLogs() {
	for _, queue := range logQueues {
		queue.flush()
	}
}

// renameBuiltIns gives each line the event, level and timestamp that readers of the Python server's log expect.
func renameBuiltIns(_ []string, attr slog.Attr) slog.Attr {
	switch attr.Key {
	case slog.MessageKey:
		attr.Key = "event"
	case slog.TimeKey:
		return slog.Time("timestamp", attr.Value.Time().UTC())
	case slog.LevelKey:
		level := strings.ToLower(attr.Value.String())
		attr.Value = slog.StringValue(strings.Replace(level, "warn", "warning", 1))
	}
	return attr
}

// logRuntime writes the figures that would show a leak, once a second, if the level is DEBUG.
func logRuntime(ctx context.Context) {
	if !slog.Default().Enabled(ctx, slog.LevelDebug) {
		return
	}
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}}
	for ctx.Err() == nil {
		metrics.Read(heap)
		slog.Debug("runtime", "goroutines", runtime.NumGoroutine(), "heap_bytes", heap[0].Value.Uint64())
		time.Sleep(time.Second)
	}
}
