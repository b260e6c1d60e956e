package harness

import (
	"bufio"
	"net/http"
	"strings"
)

// HTTPReply is the answer to a plain HTTP request.
type HTTPReply struct {
	Status int
	Header http.Header
	// Body ends after the first event if it is an event stream, which may stay open.
	Body string
}

// HTTP sends one request to a server that [T.Listen] started. A Host in header replaces the URL's.
func (t *T) HTTP(method, url, body string, header http.Header) HTTPReply {
	ctx, cancel := t.suite.patience(t.ctx)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	t.must(err)
	if header != nil {
		request.Header, request.Host = header, header.Get("Host")
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	t.must(err)
	defer response.Body.Close()

	isStream := strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
	var text strings.Builder
	for lines := bufio.NewScanner(response.Body); lines.Scan() && (!isStream || lines.Text() != ""); {
		text.WriteString(lines.Text() + "\n")
	}
	t.note("%s %s with %v returned %d %q", method, url, header, response.StatusCode, &text)
	return HTTPReply{Status: response.StatusCode, Header: response.Header, Body: text.String()}
}
