package harness

import (
	"encoding/json"
	"os"
	"path/filepath"

	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

// Home is the spec's own home directory, in which [T.Start], [T.Exec] and [T.Listen] run the target.
func (t *T) Home() target.Home {
	t.needCommand()
	if t.home == "" {
		home, err := t.suite.newHome()
		t.must(err)
		t.home = home
	}
	return t.home
}

// Write creates a file in the home, with the folders above it.
func (t *T) Write(name, content string) {
	path := t.Home().Path(name)
	t.note("wrote %s: %q", name, content)
	t.must(os.MkdirAll(filepath.Dir(path), 0o700))
	t.must(os.WriteFile(path, []byte(content), 0o600))
}

// WriteJSON is Write for anything that encodes as JSON.
func (t *T) WriteJSON(name string, content any) {
	data, err := json.Marshal(content)
	t.must(err)
	t.Write(name, string(data))
}

// Read returns a file in the home.
func (t *T) Read(name string) string {
	data, err := os.ReadFile(t.Home().Path(name))
	t.must(err)
	t.note("read %s: %q", name, data)
	return string(data)
}

// ReadJSON returns a JSON file in the home.
func (t *T) ReadJSON(name string) Value {
	return t.Value(json.RawMessage(t.Read(name)))
}
