//go:build hosts && linux

package hosts

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

// toolCall is a call as a host's model would write it.
type toolCall struct{ name, arguments string }

// api is one maker's way of talking to a model.
type api struct {
	// path is part of the URL of a request for the model's next turn.
	path string
	// results returns what a request shows the model of each tool call so far.
	results func(request []byte) []string
	// call and say return the events of a turn.
	call func(id string, c toolCall) []string
	say  []string
}

// model makes its calls one a turn, and keeps what it is shown of each.
type model struct {
	url string

	mu    sync.Mutex
	shown []string
}

func startModel(t *testing.T, speaks api, calls []toolCall) *model {
	m := new(model)
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		request, _ := io.ReadAll(r.Body)
		if !strings.HasSuffix(r.URL.Path, speaks.path) {
			http.NotFound(w, r)
			return
		}
		events := speaks.say
		// A host also asks for other things, such as a title, and offers no tool for those.
		if bytes.Contains(request, []byte("smolnet")) {
			if done := m.see(speaks.results(request)); done < len(calls) {
				events = speaks.call(fmt.Sprint("call_", done), calls[done])
			}
		}
		stream(w, events)
	}))
	t.Cleanup(server.Close)
	m.url = server.URL
	return m
}

// see keeps each result as it was first shown, and returns how many there are.
func (m *model) see(results []string) int {
	m.mu.Lock()
	defer m.mu.Unlock()
	if len(results) > len(m.shown) {
		m.shown = append(m.shown, results[len(m.shown):]...)
	}
	return len(m.shown)
}

func (m *model) results() []string {
	m.mu.Lock()
	defer m.mu.Unlock()
	return m.shown
}

func stream(w http.ResponseWriter, events []string) {
	w.Header().Set("Content-Type", "text/event-stream")
	for _, event := range events {
		if name := decode[struct{ Type string }]([]byte(event)).Type; name != "" {
			fmt.Fprintf(w, "event: %s\n", name)
		}
		fmt.Fprintf(w, "data: %s\n\n", event)
	}
}

// decode fills in what fits, since the APIs give one member several types.
func decode[T any](data []byte) (value T) {
	_ = json.Unmarshal(data, &value)
	return value
}

// quote returns a string as JSON.
func quote(text string) string {
	var quoted strings.Builder
	encoder := json.NewEncoder(&quoted)
	encoder.SetEscapeHTML(false)
	_ = encoder.Encode(text)
	return strings.TrimSpace(quoted.String())
}

// textOf reads content that is a string, or a list of parts. Any part but text is shown as its type.
func textOf(content json.RawMessage) string {
	var text strings.Builder
	text.WriteString(decode[string](content))
	for _, part := range decode[[]struct{ Type, Text string }](content) {
		if part.Text == "" {
			part.Text = "<" + part.Type + ">"
		}
		text.WriteString(part.Text + "\n")
	}
	return text.String()
}
