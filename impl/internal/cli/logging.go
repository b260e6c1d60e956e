package cli

import (
	"context"
	"fmt"
	"io"
	"log/slog"
	"os"
	"path/filepath"
	"runtime"
	"runtime/metrics"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/jsonfile"
)

var levels = map[settings.LogLevel]slog.Level{
	settings.LogLevelDebug:    slog.LevelDebug,
	settings.LogLevelInfo:     slog.LevelInfo,
	settings.LogLevelWarning:  slog.LevelWarn,
	settings.LogLevelError:    slog.LevelError,
	settings.LogLevelCritical: slog.LevelError + 4,
}

// startLogging never uses stdout, which belongs to MCP.
func startLogging(s settings.ServerSettings) error {
	var out io.Writer = os.Stderr
	if s.LogFilePath != "" {
		path := jsonfile.ExpandHome(s.LogFilePath)
		_ = os.MkdirAll(filepath.Dir(path), 0o700) // opening the file reports the failure
		file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_APPEND, 0o600)
		if err != nil {
			return fmt.Errorf("GOPHER_MCP_LOG_FILE_PATH: %w", err)
		}
		out = io.MultiWriter(os.Stderr, file)
	}
	options := &slog.HandlerOptions{Level: levels[s.LogLevel], ReplaceAttr: renameBuiltIns}
	if s.StructuredLogging {
		slog.SetDefault(slog.New(slog.NewJSONHandler(out, options)))
	} else {
		slog.SetDefault(slog.New(slog.NewTextHandler(out, options)))
	}
	return nil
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
