package specs

import (
	"crypto/ed25519"
	"crypto/tls"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

func init() {
	for _, request := range []struct{ id, source, rule, written, sent string }{
		{"line", geminiSpec + ", Requests", "The request is the absolute URL and CRLF.", "/a/b.gmi", "/a/b.gmi"},
		{"empty-path", geminiSpec + ", Requests", "An empty path is sent as /.", "", "/"},
		{"fragment", geminiSpec + ", Requests", "The fragment is dropped, not refused.", "/p#part", "/p"},
		{"dot-segments", "RFC 3986", "Dot segments are resolved, escaped ones too, and stop at the root.", "/../a/./b/%2E%2e/c", "/a/c"},
		{"escapes-kept", "RFC 3986", "Other escapes and double slashes are sent as written.", "/a%2Fb//c%20d", "/a%2Fb//c%20d"},
		{"non-ascii", geminiSpec + ", Requests", "Characters outside ASCII are escaped, without disturbing other escapes.", "/é%2Fb", "/%C3%A9%2Fb"},
	} {
		core("gemini/request/"+request.id, request.source, request.rule, func(t *T) {
			capsule := gemini.start(t)
			capsule.fetch(t.Session, request.written).Has(Fields{
				"kind": "success", "request_info.url": capsule.URL(request.sent), "request_info.has_query": false,
			})
			t.Received(capsule.Server, capsule.URL(request.sent)+"\r\n")
		})
	}

	for _, query := range []struct {
		id, rule, written string
		args              Args
		sent              string
	}{
		{"escaped", "The input is escaped into the query, with a space as %20.", "/ask", Args{"input": "a b+c&d=é/?#\n~"}, "/ask?a%20b%2Bc%26d%3D%C3%A9%2F%3F%23%0A~"},
		{"replaces", "The input replaces the URL's query.", "/ask?old#part", Args{"input": "new"}, "/ask?new"},
		{"empty", "An empty input is an empty query, which differs from none.", "/ask", Args{"input": ""}, "/ask?"},
		{"in-url", "A query in the URL is sent as written when the input is null.", "/ask?a%20b+c", Args{"input": nil}, "/ask?a%20b+c"},
	} {
		core("gemini/query/"+query.id, geminiSpec+", Input expected", query.rule, func(t *T) {
			capsule := gemini.start(t)
			capsule.fetch(t.Session, query.written, query.args).Has(Fields{
				"kind": "success", "request_info.url": capsule.URL("/ask"), "request_info.path": "/ask", "request_info.has_query": true,
			})
			t.Received(capsule.Server, capsule.URL(query.sent)+"\r\n")
		})
	}

	core("gemini/query/never-echoed", pythonServer, "No kind of result repeats the input.", func(t *T) {
		for _, answer := range []struct{ reply, kind string }{
			{plainHeader + "ok", "success"}, {"11 Again\r\n", "input"}, {"30 /next\r\n", "redirect"},
			{"60 Who?\r\n", "certificate"}, {"51 No\r\n", "error"}, {"junk", "error"},
		} {
			geminiReply(t, answer.reply, Args{"input": secret}).Hides(secret).Has(Fields{"kind": answer.kind})
		}
	})

	core("gemini/query/too-long", pythonServer, "Input that overfills the URL is refused without being repeated.", func(t *T) {
		capsule := gemini.start(t)
		capsule.fetch(t.Session, "/ask", Args{"input": strings.Repeat(secret, 50)}).Hides(secret).Fails("INVALID_REQUEST")
		t.Untouched(capsule.Server)
		gemini.works(t)
	})

	core("gemini/request/url-length", geminiSpec+", Requests", "A URL may be 1024 bytes, not counting its CRLF, and no more.", func(t *T) {
		capsule := gemini.start(t)
		path := "/" + strings.Repeat("x", 1024-len(capsule.URL("/")))
		capsule.fetch(t.Session, path+"x").Fails("INVALID_REQUEST")
		t.Untouched(capsule.Server)
		capsule.fetch(t.Session, path).Has(Fields{"kind": "success"})
		t.Asked(capsule.Server, path)
	})

	for _, bad := range []struct{ id, rule, userinfo, path string }{
		{"userinfo", "A URL with a user name is refused.", "user:pass@", "/"},
		{"line-break", "A URL with a raw line break is refused.", "", "/a\r\nb"},
		{"raw-space", "A URL with a raw space is refused.", "", "/a b"},
	} {
		core("gemini/request/"+bad.id, geminiSpec+", Requests", bad.rule, func(t *T) {
			capsule := t.Capsule()
			t.Gemini("gemini://" + bad.userinfo + capsule.Address() + bad.path).Fails("INVALID_REQUEST")
			t.Untouched(capsule)
			gemini.works(t)
		})
	}

	core("gemini/request/default-port", geminiSpec+", Requests", "The port is 1965 unless the URL gives one, and is left out of the request.", func(t *T) {
		var addresses []fake.Config
		for _, host := range numbered("127.0.0.%d", 1, 10) {
			addresses = append(addresses, fake.Config{Host: host, Port: 1965})
		}
		session, capsule := t.Start(), gemini.start(t, addresses...)
		bare := "gemini://" + capsule.Host
		session.Gemini(bare + "/a").Has(Fields{"kind": "success", "request_info.port": 1965})
		capsule.reads(session, "/b")
		t.Received(capsule.Server, bare+"/a\r\n", bare+"/b\r\n")
	})

	core("gemini/request/unicode-host", "RFC 5890", "A Unicode host is converted to ASCII for the lookup, the handshake and the request.", func(t *T) {
		capsule := gemini.start(t)
		t.Gemini(capsule.URLAt("ｌｏｃａｌｈｏｓｔ", "/a")).Has(gemini.text("/a"))
		t.Received(capsule.Server, capsule.URLAt("localhost", "/a")+"\r\n")
		observed(t, "server name", lastExchange(capsule.Server).ServerName, "localhost")
	})

	core("gemini/tls/server-name", geminiSpec+", Server Name Indication", "The host's name is sent in the handshake, and an address is not.", func(t *T) {
		capsule := gemini.start(t)
		t.Gemini(capsule.URLAt("localhost", "/a")).Has(gemini.text("/a"))
		observed(t, "server name", lastExchange(capsule.Server).ServerName, "localhost")
		capsule.reads(t.Session, "/b")
		observed(t, "server name", lastExchange(capsule.Server).ServerName, "")
	})

	core("gemini/tls/request-info", dataModels, "request_info describes the request and the connection that carried it.", func(t *T) {
		capsule := gemini.start(t)
		capsule.reads(t.Session, "/a").At("request_info").Has(Fields{
			"url": capsule.URL("/a"), "timestamp": justNow, "host": capsule.Host, "port": capsule.Port, "path": "/a", "has_query": false,
			"tls_version": "TLSv1.3", "cipher": tls.CipherSuiteName(lastExchange(capsule.Server).CipherSuite),
			"cert_fingerprint":    "sha256:" + capsule.Certificate().Fingerprint(),
			"client_cert_warning": absent, "type": absent, "selector": absent,
		})
	})

	core("gemini/tls/version-1.2", geminiSpec+", Use of TLS", "TLS 1.2 works, and its cipher has its OpenSSL name.", func(t *T) {
		capsule := gemini.start(t, fake.Config{TLS12: true})
		capsule.reads(t.Session, "/a").At("request_info").Has(Fields{
			"tls_version": "TLSv1.2", "client_cert_warning": absent,
			"cipher": map[uint16]string{
				tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256:       "ECDHE-ECDSA-AES128-GCM-SHA256",
				tls.TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384:       "ECDHE-ECDSA-AES256-GCM-SHA384",
				tls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256: "ECDHE-ECDSA-CHACHA20-POLY1305",
			}[lastExchange(capsule.Server).CipherSuite],
		})
	})

	core("gemini/tls/no-close-notify", geminiSpec+", Closing connections", "A body that ends without close_notify is still returned.", func(t *T) {
		capsule := gemini.start(t)
		capsule.On("/a", fake.Send(plainHeader+"whole"), fake.NoCloseNotify())
		capsule.fetch(t.Session, "/a").Has(gemini.text("whole"))
	})

	core("gemini/tls/not-tls", pythonServer, "A server that does not speak TLS is TLS_ERROR.", func(t *T) {
		t.Gemini("gemini://" + t.Hole().Address() + "/").Fails("TLS_ERROR")
		gemini.works(t)
	})

	for _, odd := range []struct {
		id, rule string
		template fake.Template
	}{
		{"other-name", "A certificate for another name, or with only a common name, is accepted.", fake.Template{CommonName: "*.elsewhere.invalid"}},
		{"negative-serial", "A certificate with a negative serial number is accepted.", fake.Template{NegativeSerial: true}},
		{"ed25519", "A certificate with an Ed25519 key is accepted.", fake.Template{Key: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}},
	} {
		core("gemini/tls/"+odd.id, geminiSpec+", TLS server certificates", odd.rule, func(t *T) {
			certificate := fake.NewCertificate(odd.template)
			gemini.start(t, fake.Config{Certificate: certificate}).reads(t.Session, "/a").Has(Fields{
				"request_info.cert_fingerprint": "sha256:" + certificate.Fingerprint(),
			})
		})
	}

	extended("gemini/tls/rsa", geminiSpec+", Use of TLS", "A certificate with an RSA key works under both versions of TLS.", func(t *T) {
		certificate := fake.NewCertificate(fake.Template{Key: rsaKey()})
		for _, old := range []bool{false, true} {
			gemini.start(t, fake.Config{Certificate: certificate, TLS12: old}).reads(t.Session, "/a")
		}
	})
}

// lastExchange is the zero Exchange if nothing connected.
func lastExchange(server *fake.Server) fake.Exchange {
	exchanges := append([]fake.Exchange{{}}, server.Exchanges()...)
	return exchanges[len(exchanges)-1]
}
