package gemini

import (
	"crypto/ed25519"
	"crypto/tls"
	"strings"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/match"
	. "github.com/gophermcp/gopher-mcp/conformance/specs/kit"
)

var _ = Describe("Gemini requests", Section("core/gemini.md#request-line"), func() {
	DescribeTable("The request line", ID("gemini/request"), Core,
		func(written, sent string) {
			capsule := Gemini.Start()
			Expect(capsule.Fetch(Client, written)).To(Have(Fields{
				"kind":                   "success",
				"request_info.url":       capsule.URL(sent),
				"request_info.has_query": false,
			}))
			Expect(capsule).To(HaveReceived(capsule.URL(sent) + "\r\n"))
		},
		Entry("The request is the absolute URL and CRLF.",
			ID("line"), "/a/b.gmi", "/a/b.gmi"),
		Entry("An empty path is sent as /.", ID("empty-path"), "", "/"),
		Entry("The fragment is dropped, not refused.",
			ID("fragment"), "/p#part", "/p"),
		Entry("Dot segments are resolved, escaped ones too, and stop at the root.",
			ID("dot-segments"), "/../a/./b/%2E%2e/c", "/a/c"),
		Entry("Other escapes and double slashes are sent as written.",
			ID("escapes-kept"), "/a%2Fb//c%20d", "/a%2Fb//c%20d"),
		Entry("Characters outside ASCII are escaped, without disturbing other escapes.",
			ID("non-ascii"), "/é%2Fb", "/%C3%A9%2Fb"),
	)

	DescribeTable("The query", ID("gemini/query"), Core, Section("core/gemini.md#input"),
		func(written string, args Args, sent string) {
			capsule := Gemini.Start()
			Expect(capsule.Fetch(Client, written, args)).To(Have(Fields{
				"kind":                   "success",
				"request_info.url":       capsule.URL("/ask"),
				"request_info.path":      "/ask",
				"request_info.has_query": true,
			}))
			Expect(capsule).To(HaveReceived(capsule.URL(sent) + "\r\n"))
		},
		Entry("The input is escaped into the query, with a space as %20.",
			ID("escaped"), "/ask", Args{"input": "a b+c&d=é/?#\n~"}, "/ask?a%20b%2Bc%26d%3D%C3%A9%2F%3F%23%0A~"),
		Entry("The input replaces the URL's query.", ID("replaces"), "/ask?old#part", Args{"input": "new"}, "/ask?new"),
		Entry("An empty input is an empty query, which differs from none.",
			ID("empty"), "/ask", Args{"input": ""}, "/ask?"),
		Entry("A query in the URL is sent as written when the input is null.",
			ID("in-url"), "/ask?a%20b+c", Args{"input": nil}, "/ask?a%20b+c"),
	)

	DescribeTable("No kind of result repeats the input.",
		ID("gemini/query/never-echoed"), Core, Section("core/gemini.md#input"),
		func(reply, kind string) {
			result := GeminiReply(reply, Args{"input": Secret})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(Have(Fields{"kind": kind}))
		},
		Entry("success", PlainHeader+"ok", "success"),
		Entry("input", "11 Again\r\n", "input"),
		Entry("redirect", "30 /next\r\n", "redirect"),
		Entry("certificate", "60 Who?\r\n", "certificate"),
		Entry("failure", "51 No\r\n", "error"),
		Entry("junk", "junk", "error"),
	)

	It("Input that overfills the URL is refused without being repeated.",
		ID("gemini/query/too-long"), Core, Section("core/gemini.md#refused-requests"), func() {
			capsule := Gemini.Start()
			result := capsule.Fetch(Client, "/ask", Args{"input": strings.Repeat(Secret, 50)})
			Expect(result).NotTo(Reveal(Secret))
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(capsule).To(BeUntouched())
			Gemini.Works()
		})

	It("A URL may be 1024 bytes, not counting its CRLF, and no more.",
		ID("gemini/request/url-length"), Core, Section("core/gemini.md#refused-requests"), func() {
			capsule := Gemini.Start()
			path := "/" + strings.Repeat("x", 1024-len(capsule.URL("/")))
			Expect(capsule.Fetch(Client, path+"x")).To(FailWith("INVALID_REQUEST"))
			Expect(capsule).To(BeUntouched())
			Expect(capsule.Fetch(Client, path)).To(Have(Fields{"kind": "success"}))
			Expect(capsule).To(HaveBeenAskedFor(path))
		})

	DescribeTable("A forbidden URL", ID("gemini/request"), Core, Section("core/gemini.md#refused-requests"),
		func(userinfo, path string) {
			capsule := StartCapsule()
			result := Client.Gemini("gemini://" + userinfo + capsule.Address() + path)
			Expect(result).To(FailWith("INVALID_REQUEST"))
			Expect(capsule).To(BeUntouched())
			Gemini.Works()
		},
		Entry("A URL with a user name is refused.", ID("userinfo"), "user:pass@", "/"),
		Entry("A URL with a raw line break is refused.", ID("line-break"), "", "/a\r\nb"),
		Entry("A URL with a raw space is refused.", ID("raw-space"), "", "/a b"),
	)

	It("The port is 1965 unless the URL gives one, and is left out of the request.",
		ID("gemini/request/default-port"), Core, func() {
			var addresses []fake.Config
			for _, host := range Numbered("127.0.0.%d", 1, 10) {
				addresses = append(addresses, fake.Config{Host: host, Port: 1965})
			}
			session := StartTarget()
			capsule := Gemini.Start(addresses...)
			bare := "gemini://" + capsule.Host
			Expect(session.Gemini(bare + "/a")).To(Have(Fields{"kind": "success", "request_info.port": 1965}))
			capsule.Reads(session, "/b")
			Expect(capsule).To(HaveReceived(bare+"/a\r\n", bare+"/b\r\n"))
		})

	It("A Unicode host is converted to ASCII for the lookup, the handshake and the request.",
		ID("gemini/request/unicode-host"), Core, Section("core/calls.md#urls"), func() {
			capsule := Gemini.Start()
			Expect(Client.Gemini(capsule.URLAt("ｌｏｃａｌｈｏｓｔ", "/a"))).To(Have(Gemini.Text("/a")))
			Expect(capsule).To(HaveReceived(capsule.URLAt("localhost", "/a") + "\r\n"))
			Expect(LastExchange(capsule.Server).ServerName).To(Equal("localhost"), "server name")
		})

	It("The host's name is sent in the handshake, and an address is not.",
		ID("gemini/tls/server-name"), Core, Section("core/gemini.md#tls"), func() {
			capsule := Gemini.Start()
			Expect(Client.Gemini(capsule.URLAt("localhost", "/a"))).To(Have(Gemini.Text("/a")))
			Expect(LastExchange(capsule.Server).ServerName).To(Equal("localhost"), "server name")
			capsule.Reads(Client, "/b")
			Expect(LastExchange(capsule.Server).ServerName).To(Equal(""), "server name")
		})

	It("request_info describes the request and the connection that carried it.",
		ID("gemini/tls/request-info"), Core, Section("core/calls.md#request-info"), func() {
			capsule := Gemini.Start()
			info := capsule.Reads(Client, "/a").At("request_info")
			Expect(info).To(Have(Fields{
				"url":                 capsule.URL("/a"),
				"timestamp":           JustNow,
				"host":                capsule.Host,
				"port":                capsule.Port,
				"path":                "/a",
				"has_query":           false,
				"tls_version":         "TLSv1.3",
				"cipher":              tls.CipherSuiteName(LastExchange(capsule.Server).CipherSuite),
				"cert_fingerprint":    "sha256:" + capsule.Certificate().Fingerprint(),
				"client_cert_warning": Absent,
				"type":                Absent,
				"selector":            Absent,
			}))
		})

	It("TLS 1.2 works, and its cipher has its OpenSSL name.",
		ID("gemini/tls/version-1.2"), Core, Section("core/gemini.md#tls"), func() {
			capsule := Gemini.Start(fake.Config{TLS12: true})
			info := capsule.Reads(Client, "/a").At("request_info")
			Expect(info).To(Have(Fields{
				"tls_version":         "TLSv1.2",
				"client_cert_warning": Absent,
				"cipher": map[uint16]string{
					tls.TLS_ECDHE_ECDSA_WITH_AES_128_GCM_SHA256:       "ECDHE-ECDSA-AES128-GCM-SHA256",
					tls.TLS_ECDHE_ECDSA_WITH_AES_256_GCM_SHA384:       "ECDHE-ECDSA-AES256-GCM-SHA384",
					tls.TLS_ECDHE_ECDSA_WITH_CHACHA20_POLY1305_SHA256: "ECDHE-ECDSA-CHACHA20-POLY1305",
				}[LastExchange(capsule.Server).CipherSuite],
			}))
		})

	It("A body that ends without close_notify is still returned.",
		ID("gemini/tls/no-close-notify"), Core, Section("core/gemini.md#tls"), func() {
			capsule := Gemini.Start()
			capsule.On("/a", fake.Send(PlainHeader+"whole"), fake.NoCloseNotify())
			Expect(capsule.Fetch(Client, "/a")).To(Have(Gemini.Text("whole")))
		})

	It("A server that does not speak TLS is TLS_ERROR.",
		ID("gemini/tls/not-tls"), Core, Section("core/calls.md#network-errors"), func() {
			Expect(Client.Gemini("gemini://" + StartHole().Address() + "/")).To(FailWith("TLS_ERROR"))
			Gemini.Works()
		})

	DescribeTable("An unusual certificate", ID("gemini/tls"), Core, Section("core/gemini.md#tls"),
		func(template fake.Template) {
			certificate := fake.NewCertificate(template)
			result := Gemini.Start(fake.Config{Certificate: certificate}).Reads(Client, "/a")
			Expect(result).To(Have(Fields{
				"request_info.cert_fingerprint": "sha256:" + certificate.Fingerprint(),
			}))
		},
		Entry("A certificate for another name, or with only a common name, is accepted.",
			ID("other-name"), fake.Template{CommonName: "*.elsewhere.invalid"}),
		Entry("A certificate with a negative serial number is accepted.",
			ID("negative-serial"), fake.Template{NegativeSerial: true}),
		Entry("A certificate with an Ed25519 key is accepted.",
			ID("ed25519"), fake.Template{Key: ed25519.NewKeyFromSeed(make([]byte, ed25519.SeedSize))}),
	)

	DescribeTable("A certificate with an RSA key works under both versions of TLS.",
		ID("gemini/tls/rsa"), Extended, Source(GeminiSpec+", Use of TLS"),
		func(old bool) {
			certificate := fake.NewCertificate(fake.Template{Key: RSAKey()})
			Gemini.Start(fake.Config{Certificate: certificate, TLS12: old}).Reads(Client, "/a")
		},
		Entry("TLS 1.3", false),
		Entry("TLS 1.2", true),
	)
})
