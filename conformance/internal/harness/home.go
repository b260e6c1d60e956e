package harness

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/match"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// Home is the spec's own home directory, in which [StartTarget], [RunTarget] and [Listen] run the target.
func Home() target.Home {
	needCommand()
	running.mu.Lock()
	defer running.mu.Unlock()
	if running.home == "" {
		home, err := newHome()
		gomega.Expect(err).NotTo(gomega.HaveOccurred())
		running.home = home
	}
	return running.home
}

// WriteFile creates a file in the home, with the folders above it.
func WriteFile(name, content string) {
	path := Home().Path(name)
	note("wrote %s: %q", name, content)
	must(os.MkdirAll(filepath.Dir(path), 0o700))
	must(os.WriteFile(path, []byte(content), 0o600))
}

// WriteJSON is WriteFile for anything that encodes as JSON.
func WriteJSON(name string, content any) {
	data, err := json.Marshal(content)
	must(err)
	WriteFile(name, string(data))
}

// ReadFile returns a file in the home.
func ReadFile(name string) string {
	data, err := os.ReadFile(Home().Path(name))
	mustGet("the file "+name, err)
	note("read %s: %q", name, data)
	return string(data)
}

// ReadJSON returns a JSON file in the home.
func ReadJSON(name string) match.Value {
	return match.JSON(json.RawMessage(ReadFile(name)))
}
