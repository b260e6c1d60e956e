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

// SendHTTP sends one request to a server that [Listen] started. A Host in header replaces the URL's.
func SendHTTP(method, url, body string, header http.Header) HTTPReply {
	ctx, cancel := patience()
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, method, url, strings.NewReader(body))
	must(err)
	if header != nil {
		request.Header = header
		request.Host = header.Get("Host")
	}
	response, err := (&http.Transport{DisableKeepAlives: true}).RoundTrip(request)
	mustGet("an HTTP reply", err)
	defer response.Body.Close()

	isStream := strings.HasPrefix(response.Header.Get("Content-Type"), "text/event-stream")
	var text strings.Builder
	for lines := bufio.NewScanner(response.Body); lines.Scan() && (!isStream || lines.Text() != ""); {
		text.WriteString(lines.Text() + "\n")
	}
	note("%s %s with %v returned %d %q", method, url, header, response.StatusCode, &text)
	return HTTPReply{Status: response.StatusCode, Header: response.Header, Body: text.String()}
}
