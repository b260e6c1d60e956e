package mcpclient

import (
	"bufio"
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"strings"
	"time"
)

// Dial shakes hands with the streamable HTTP server at url. ctx bounds only the handshake.
func Dial(ctx context.Context, url string, options Options) (*Client, error) {
	c := newClient(options)
	// A transport of its own takes no proxy from the environment.
	c.transport = &streamable{client: c, url: url, http: &http.Client{Transport: &http.Transport{MaxIdleConnsPerHost: 64}}}
	return c.open(ctx)
}

type streamable struct {
	client *Client
	url    string
	http   *http.Client
	// session is written only during the handshake.
	session string
}

func (s *streamable) send(ctx context.Context, m message) error {
	response, err := s.do(ctx, http.MethodPost, m)
	if err != nil {
		return err
	}
	defer response.Body.Close()
	if m.Method == "initialize" {
		s.session = response.Header.Get("Mcp-Session-Id")
	}
	if m.Method == "" || m.ID == nil {
		if response.StatusCode >= http.StatusMultipleChoices {
			return fmt.Errorf("HTTP status %d", response.StatusCode)
		}
		return nil
	}
	if strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream") {
		return s.readEvents(response.Body)
	}
	body, err := io.ReadAll(io.LimitReader(response.Body, maxMessage))
	if err != nil {
		return err
	}
	var reply message
	if json.Unmarshal(body, &reply) != nil || !bytes.Equal(reply.ID, m.ID) {
		return fmt.Errorf("HTTP status %d without a JSON-RPC reply: %.200q", response.StatusCode, body)
	}
	_, err = s.client.receive(body)
	return err
}

func (s *streamable) do(ctx context.Context, method string, m message) (*http.Response, error) {
	var body []byte
	if method == http.MethodPost {
		var err error
		if body, err = json.Marshal(m); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.url, bytes.NewReader(body))
	if err != nil {
		return nil, err
	}
	set := func(name, value string) {
		if value != "" {
			request.Header.Set(name, value)
		}
	}
	set("Content-Type", "application/json")
	set("Accept", "application/json, text/event-stream")
	set("Mcp-Session-Id", s.session)
	set("Mcp-Protocol-Version", s.client.Server.Version)
	if token := s.client.options.Token; token != "" {
		set("Authorization", "Bearer "+token)
	}
	if s.client.modern() {
		var subject struct{ Name, URI string }
		_ = json.Unmarshal(m.Params, &subject) // A message without parameters has no subject.
		set("Mcp-Protocol-Version", s.client.options.Version)
		set("Mcp-Method", m.Method)
		set("Mcp-Name", cmp.Or(subject.Name, subject.URI))
	}
	return s.http.Do(request)
}

// readEvents reads server-sent events up to the reply.
func (s *streamable) readEvents(body io.Reader) error {
	lines := bufio.NewScanner(body)
	lines.Buffer(nil, maxMessage)
	var event []byte
	for lines.Scan() {
		if data, isData := bytes.CutPrefix(lines.Bytes(), []byte("data:")); isData && len(event) < maxMessage {
			event = append(event, bytes.TrimSpace(data)...)
		}
		if len(lines.Bytes()) > 0 || len(event) == 0 {
			continue
		}
		if isReply, err := s.client.receive(event); isReply || err != nil {
			return err
		}
		event = nil
	}
	return cmp.Or(lines.Err(), errors.New("the event stream ended without a reply"))
}

func (s *streamable) close() {
	defer s.http.CloseIdleConnections()
	if s.session == "" {
		return
	}
	ctx, cancel := context.WithTimeout(context.Background(), 2*time.Second)
	defer cancel()
	if response, err := s.do(ctx, http.MethodDelete, message{}); err == nil {
		response.Body.Close()
	}
}
