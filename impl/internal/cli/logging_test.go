package cli

import (
	"context"
	"errors"
	"io"
	"log/slog"
	"os"
	"regexp"
	"runtime"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// logs returns what the streams get of some events, if a server or else a command has the settings in force.
func (u *user) logs(serving bool, events func()) outcome {
	return u.capture(func() int {
		s := new(setup)
		u.Expect(s.configure(commands{}, serving)).To(Succeed())
		defer s.Close()
		events()
		return succeeded
	})
}

func oneEventOfEachLevel() {
	slog.Debug("d")
	slog.Info("i")
	slog.Warn("w")
	slog.Error("e")
}

func TestTheLogHasItsLevelAndThoseAbove(t *testing.T) {
	u := newUser(t)
	level := regexp.MustCompile(`"level":"(\w+)"`)
	for set, want := range map[settings.LogLevel][]string{
		"DEBUG":    {"debug", "info", "warning", "error"},
		"INFO":     {"info", "warning", "error"},
		"":         {"info", "warning", "error"},
		"WARNING":  {"warning", "error"},
		"ERROR":    {"error"},
		"CRITICAL": nil,
	} {
		t.Setenv("GOPHER_MCP_LOG_LEVEL", string(set))
		var logged []string
		for _, match := range level.FindAllStringSubmatch(u.logs(true, oneEventOfEachLevel).Stderr, -1) {
			logged = append(logged, match[1])
		}
		u.Expect(logged).To(Equal(want), "at %q", set)
	}
}

func TestAServersLogDoesNotWaitForItsReader(t *testing.T) {
	u := newUser(t)
	reader, writer, err := os.Pipe()
	u.Expect(err).NotTo(HaveOccurred())
	defer reader.Close()
	u.stderr = writer
	moreThanAPipeHolds := strings.Repeat("a", 200_000)
	read := make(chan []byte)
	u.logs(true, func() {
		slog.Error(moreThanAPipeHolds)
		go func() { read <- assert.Must(io.ReadAll(reader)) }()
	})
	writer.Close()
	u.Expect(len(<-read)).To(BeNumerically(">", len(moreThanAPipeHolds)))
}

func TestACommandShowsTheLogIfALevelIsSet(t *testing.T) {
	u := newUser(t)
	t.Setenv("GOPHER_MCP_LOG_LEVEL", "ERROR")
	t.Setenv("GOPHER_MCP_STRUCTURED_LOGGING", "false")
	u.Expect(u.logs(false, oneEventOfEachLevel)).To(endWith(0, "", MatchRegexp(`\Atimestamp=\S+Z level=error event=e\n\z`)))
}

func TestAPersonIsToldOfEachFileOnceAndItsCause(t *testing.T) {
	u := newUser(t)
	told := u.logs(false, func() {
		slog.Info("a request failed")
		slog.Error("the store is corrupt", "path", "pins.json", "error", errors.New("a brace is missing"))
		slog.Error("the store is locked", "path", "pins.json")
		slog.Warn("the library is new", "path", "library.db", "error", fault.Invalid("The command prints this."))
		slog.Error("unexpected failure", "error", errors.New("no room"))
	})
	u.Expect(told).To(endWith(0, "", ""+
		"gopher-mcp: pins.json: a brace is missing\n"+
		"gopher-mcp: library.db: cannot be used\n"+
		"gopher-mcp: unexpected failure: no room\n"))
}

func TestTheLogFileIsPrivateAndGetsItsFolder(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it has no modes, and cannot remove a file that is open")
	}
	u := newUser(t)
	t.Setenv("GOPHER_MCP_LOG_FILE_PATH", "~/logs/mine.log")
	u.logs(false, func() { slog.Error("e") })
	u.Expect(u.read("logs/mine.log")).To(ContainSubstring(`"event":"e"`))
	u.Expect(assert.Must(os.Stat("logs/mine.log")).Mode().Perm()).To(BeEquivalentTo(0o600))
	u.Expect(assert.Must(os.Stat("logs")).Mode().Perm()).To(BeEquivalentTo(0o700))
}

func TestTheRuntimesFiguresAreLoggedOnceASecond(t *testing.T) {
	var log strings.Builder
	defer slog.SetDefault(slog.Default())
	slog.SetDefault(slog.New(slog.NewTextHandler(&log, &slog.HandlerOptions{Level: slog.LevelDebug})))
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithTimeout(t.Context(), 2500*time.Millisecond)
		defer stop()
		logRuntime(ctx)
	})
	NewWithT(t).Expect(log.String()).To(MatchRegexp(`\A(.*runtime goroutines=[1-9]\d* heap_bytes=\d+\n){3}\z`))
}
