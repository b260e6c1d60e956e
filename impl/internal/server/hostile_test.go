package server

import (
	"bufio"
	"context"
	"crypto/rand"
	"crypto/rsa"
	"crypto/tls"
	"crypto/x509"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func unchanged(*settings.Settings) {}

func searchOf(url, query string) model.SearchArguments {
	return model.SearchArguments{URL: url, Query: query, MaxPages: new(50), MaxDepth: 10}
}

func codeOf(result any) model.Code {
	if failure, ok := result.(*model.ErrorResult); ok {
		return failure.Error.Code
	}
	return ""
}

// With RSA key exchange, a client sends its certificate to whoever shows a copy of the server's.
func TestNoIdentityGoesOverRSAKeyExchange(t *testing.T) {
	key := assert.Must(rsa.GenerateKey(rand.Reader, 2048))
	template := &x509.Certificate{NotAfter: time.Now().Add(time.Hour)}
	listener := assert.Must(tls.Listen("tcp", "127.0.0.1:0", &tls.Config{
		Certificates: []tls.Certificate{{Certificate: [][]byte{assert.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))}, PrivateKey: key}},
		MaxVersion:   tls.VersionTLS12, CipherSuites: []uint16{tls.TLS_RSA_WITH_AES_128_GCM_SHA256}, ClientAuth: tls.RequestClientCert,
	}))
	defer listener.Close()
	go func() {
		for conn, err := listener.Accept(); err == nil; conn, err = listener.Accept() {
			_, _ = bufio.NewReader(conn).ReadString('\n')
			_, _ = io.WriteString(conn, "20 text/plain\r\nold but readable")
			_ = conn.Close()
		}
	}()
	session := overStdio(t, newServer(func(s *settings.Settings) {
		s.Gemini.ClientCertsEnabled, s.Gemini.ClientCertsStoragePath = true, t.TempDir()
	}))
	root := "gemini://" + listener.Addr().String()
	call(t, session, "gemini_client_cert_update", model.IdentityUpdateArguments{Action: model.IdentityActionCreate, URL: root + "/app"}, model.UnmarshalIdentityUpdateResult)

	for path, want := range map[string]model.Code{"/": "", "/app": model.CodeTLSError} {
		if result, _ := call(t, session, "smolnet_read", readOf(root+path), model.UnmarshalReadResult); codeOf(result) != want {
			t.Errorf("%s gives %+v", path, result)
		}
	}
}

func TestRedirectsShareOneDeadline(t *testing.T) {
	t.Parallel()
	capsule := start(t, fake.Gemini)
	capsule.Otherwise(func(r fake.Request) fake.Script {
		return fake.Script{fake.Delay(400 * time.Millisecond), fake.Send("30 " + r.Path + "x\r\n")}
	})
	session := overStdio(t, newServer(func(s *settings.Settings) { s.Gemini.TimeoutSeconds = 1 }))
	if result, _ := call(t, session, "smolnet_read", readOf(capsule.URL("/")), model.UnmarshalReadResult); codeOf(result) != model.CodeFetchError || capsule.Connections() > 3 {
		t.Errorf("got %+v after %d hops", result, capsule.Connections())
	}
}

func TestALateRedirectDoesNotSpoilItsTargetsRobots(t *testing.T) {
	t.Parallel()
	capsule, hole := start(t, fake.Gemini), start(t, fake.Gopher)
	capsule.On("/", fake.Delay(1700*time.Millisecond), fake.Send("30 "+hole.URL("/0/a")+"\r\n"))
	hole.On("robots.txt", fake.Delay(400*time.Millisecond), fake.Send("User-agent: *\nDisallow: /\n"))
	session := overStdio(t, newServer(func(s *settings.Settings) {
		s.Gemini.TimeoutSeconds, s.Gopher.TimeoutSeconds, s.Gopher.RespectRobotsTxt = 2, 3, true
	}))
	call(t, session, "smolnet_read", readOf(capsule.URL("/")), model.UnmarshalReadResult)
	if direct, _ := call(t, session, "smolnet_read", readOf(hole.URL("/0/a")), model.UnmarshalReadResult); codeOf(direct) != model.CodeBlockedByRobots || slices.Contains(hole.Paths(), "/a") {
		t.Errorf("got %+v after the requests %q", direct, hole.Paths())
	}
}

func TestARedirectUploadsNothing(t *testing.T) {
	capsule, board := start(t, fake.Gemini), start(t, fake.Spartan)
	capsule.Serve("/", "30 "+board.URL("/post?spam")+"\r\n")
	result, _ := call(t, overStdio(t, newServer(unchanged)), "smolnet_read", readOf(capsule.URL("/")), model.UnmarshalReadResult)
	if _, ok := result.(*model.Redirect); !ok || board.Connections() != 0 {
		t.Errorf("got %+v, and the other server %q", result, board.Requests())
	}
}

func TestSearchAccountsForEveryPage(t *testing.T) {
	capsule := start(t, fake.Gemini)
	capsule.Serve("/", "20 text/gemini\r\n=> https://example.org/"+strings.Repeat("x", 9<<20)+"\n=> /a\n=> /b\n=> /page.html\n")
	capsule.Serve("/a", "30 /b\r\n")
	capsule.Serve("/b", "30 /a\r\n")
	capsule.Serve("/page.html", `20 text/html`+"\r\n"+`<title>On Gemini</title><script src="a.js"/><a href="/last">on</a>`)
	capsule.Serve("/last", "20 text/gemini\r\n=> / Home\n")

	result, _ := call(t, overStdio(t, newServer(unchanged)), "smolnet_search", searchOf(capsule.URL("/"), "gemini"), model.UnmarshalSearchResult)
	search := result.(*model.Search)
	var gaps []string
	for _, gap := range search.NotRead {
		gaps = append(gaps, fmt.Sprint(gap.Count, " ", gap.Reason))
	}
	if len(search.Hits) != 1 || search.Hits[0].Title != "On Gemini" || search.PagesRead != 3 || strings.Join(gaps, ", ") != "1 error, 1 outside" {
		t.Errorf("got %+v", search)
	}
}

func TestTheCursorOfALargeMapWorks(t *testing.T) {
	hole := start(t, fake.Gopher)
	var menu strings.Builder
	for i := range 49_000 {
		fmt.Fprintf(&menu, "0File %d\t/%d\t%s\r\n", i, i, strings.Replace(hole.Address(), ":", "\t", 1))
	}
	hole.Serve("/", menu.String())
	session, args := overStdio(t, newServer(unchanged)), searchOf(hole.URL("/1/"), "")
	first, _ := call(t, session, "smolnet_search", args, model.UnmarshalSearchResult)
	args.Cursor = first.(*model.SiteMap).Cursor
	second, _ := call(t, session, "smolnet_search", args, model.UnmarshalSearchResult)
	if rest, ok := second.(*model.SiteMap); !ok || len(rest.Pages)+rest.MoreResults != first.(*model.SiteMap).MoreResults {
		t.Errorf("the cursor gives %.200v", second)
	}
}

func TestLongArgumentsStayWithinTheBudget(t *testing.T) {
	capsule, session := start(t, fake.Gemini), overStdio(t, newServer(func(s *settings.Settings) { s.Gopher.AllowedHosts = []string{"127.0.0.1"} }))
	capsule.Serve("/", "20 text/plain\r\nhello")
	var feeds model.FeedArguments
	for i := range 50 {
		feeds.URLs = append(feeds.URLs, fmt.Sprintf("gopher://%s.%d.invalid/1/%s", strings.Repeat("h", 900), i, strings.Repeat("s", 900)))
	}
	_, feedSize := call(t, session, "smolnet_feed", feeds, model.UnmarshalFeedResult)
	_, fetchSize := call(t, session, "gemini_fetch", model.GeminiFetchArguments{URL: capsule.URL("/"), Charset: "utf-8" + strings.Repeat("-", 50_000)}, model.UnmarshalGeminiResult)
	if budget := settings.Defaults().GopherMCP.MaxResultBytes; feedSize > budget || fetchSize > budget {
		t.Errorf("the results have %d and %d bytes", feedSize, fetchSize)
	}
}

func TestAClientMayWriteEverythingBeforeItReads(t *testing.T) {
	const pings = 2000
	serverIn, requests := io.Pipe()
	answers, serverOut := io.Pipe()
	go func() {
		_ = serverOut.CloseWithError(newServer(unchanged).ServeStdio(context.Background(), serverIn, serverOut))
	}()
	for id := range pings {
		assert.Must(fmt.Fprintf(requests, `{"jsonrpc":"2.0","id":%d,"method":"ping"}`+"\n", id))
	}
	_ = requests.Close()
	if got := strings.Count(string(assert.Must(io.ReadAll(answers))), `"result"`); got != pings {
		t.Errorf("%d of %d are answered", got, pings)
	}
}
