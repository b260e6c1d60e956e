package cli

import (
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func TestGetDescribesADownloadOnStderrAndNamesANewFileOnStdout(t *testing.T) {
	const saved = "5 bytes of text/plain from $SITE/tea.txt. Saved.\n"
	u := newUser(t)
	u.site.Serve("/tea.txt", "2 text/plain\r\ngreen")
	u.Expect(u.run("get $SITE/tea.txt")).To(endWith(0, "green", ""))
	u.Expect(u.run("get $SITE/tea.txt -o -")).To(endWith(0, "green", ""))
	u.Expect(u.run("get $SITE/tea.txt --output mine")).To(endWith(0, "", saved))
	for _, name := range []string{"tea.txt", "tea-2.txt", "tea-3.txt"} {
		u.Expect(u.run("get $SITE/tea.txt -o .")).To(endWith(0, name+"\n", saved))
		u.Expect(u.read(name)).To(Equal("green"))
	}
	const asJSON = `{"kind":"binary","url":"$SITE/tea.txt","mime_type":"text/plain","size":5,"note":"Saved."}`
	u.Expect(u.run("get $SITE/tea.txt -o mine --json")).To(endWith(0, MatchJSON(asJSON), ""))
	u.Expect(u.run("get $SITE/tea.txt --json")).To(endWith(2, ContainSubstring("needs --output"), ""))
}

func TestGetSearchesAGopherIndexOnlyWithInput(t *testing.T) {
	u := newUser(t)
	hole := apptest.Site(t, fake.Gopher)
	hole.Serve("/find", "iSencha\t\t\t0\r\n")
	u.Expect(u.run("get " + hole.URL("/7/find"))).To(endWith(1, "", ContainSubstring("asks for input")))
	u.Expect(u.run("get " + hole.URL("/7/find") + " --input green")).To(endWith(0, "iSencha\t\t\t0\r\n", ""))
	u.Expect(hole.Requests()).To(Equal([]string{"/find\tgreen\r\n"}))
}

func TestGetWarnsOfAnIdentityThatTravelledUnencrypted(t *testing.T) {
	u := newUser(t)
	old := assert.Must(fake.Start(fake.Config{Protocol: fake.Gemini, TLS12: true}))
	defer old.Close()
	old.Serve("/", "20 text/plain\r\ngreen")
	u.does("identity create " + old.URL("/"))
	u.Expect(u.run("get " + old.URL("/") + " -o out")).To(endWith(0, "", MatchRegexp(`First visit.*\n.*TLS 1\.2.*\n5 bytes`)))
}

func TestATerminalTakes16MiBAndIsJudgedByItsStart(t *testing.T) {
	g := NewWithT(t)
	write := func(to *terminal, data string) error {
		_, err := to.Write([]byte(data))
		return err
	}
	const picture = "GIF89a\x01\x00\x01\x00\x80\x00\x00"
	g.Expect(write(new(terminal), picture)).To(MatchError(errNotForTerminal))

	shown := new(terminal)
	g.Expect(write(shown, "A picture starts so: ")).To(Succeed())
	g.Expect(write(shown, picture)).To(Succeed())
	shown.received.Grow(16 << 20)
	g.Expect(write(shown, strings.Repeat("a", 16<<20-shown.received.Len()))).To(Succeed())
	g.Expect(write(shown, "b")).To(Succeed())
	g.Expect(write(shown, "c")).To(MatchError(errNotForTerminal))
}
