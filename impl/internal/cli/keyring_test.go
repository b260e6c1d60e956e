package cli

import (
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
)

// hasPins gives the user pins for two hosts, of which one has two ports.
func (u *user) hasPins() {
	pin := func(host, port, digit string) string {
		return `"` + host + ":" + port + `": {"host": "` + host + `", "port": ` + port + `, "first_seen": 1600000000,
			"last_seen": 1700000000, "expires": 4102444800, "fingerprint": "` + strings.Repeat(digit, 64) + `"}`
	}
	pins := []string{pin("a.example", "1965", "1"), pin("a.example", "1966", "2"), pin("b.example", "70", "3")}
	u.write("gopher-mcp/tofu.json", "{"+strings.Join(pins, ",")+"}")
}

func TestTrustRemovesOnlyThePinThatIsNamed(t *testing.T) {
	u := newUser(t)
	u.hasPins()
	u.Expect(u.run("trust remove :70 --yes")).To(endWith(1, "", ContainSubstring("no pin")))
	u.Expect(u.run("trust remove b.example -y")).To(endWith(0, "", HavePrefix("The pin of b.example:70 was removed.")))
	u.Expect(u.run("trust remove a.example:1965 -y --json")).To(endWith(0, MatchRegexp(`"action":"remove".*"port":1965,"changed":true`), ""))
	u.Expect(u.run("trust list")).To(endWith(0, ""+
		"HOST            FIRST SEEN  EXPIRES     FINGERPRINT\n"+
		"a.example:1966  2020-09-13  2100-01-01  "+strings.Repeat("2", 64)+"\n", ""))
}

func TestAListForAHostHasThatOneAlone(t *testing.T) {
	u := newUser(t)
	u.hasPins()
	u.does("identity create gemini://a.example/")
	u.Expect(u.does("identity create gemini://b.example/ --json")).To(ContainSubstring(`"action":"create"`))
	for _, line := range []string{"trust list b.example", "identity list b.example"} {
		u.Expect(u.does(line)).To(And(ContainSubstring("b.example"), Not(ContainSubstring("a.example"))), line)
	}
}

func TestOnlyYesConfirms(t *testing.T) {
	u := newUser(t)
	for answer, status := range map[string]int{"YES\r\n": 0, "y": 0, "\ny\n": 1, "yesterday\n": 1, "no\n": 1} {
		u.hasPins()
		u.types(answer)
		u.Expect(u.run("trust remove b.example")).To(endWith(status, "", MatchRegexp(`\AForget .*b\.example:70.* \[y/N\] (The pin|\ngopher-mcp: Not confirmed)`)), answer)
		u.Expect(strings.Contains(u.read("gopher-mcp/tofu.json"), "b.example")).To(Equal(status != 0), answer)
	}
}

func TestAnIdentityIsImportedListedExportedAndDestroyed(t *testing.T) {
	const scope = "gemini://example.org/app/"
	u := newUser(t)
	mine := fake.NewCertificate(fake.Template{
		NotBefore: time.Date(2019, 1, 2, 12, 0, 0, 0, time.UTC),
		NotAfter:  time.Date(2021, 3, 4, 12, 0, 0, 0, time.UTC),
	})
	pair := string(mine.PEM()) + string(mine.KeyPEM())
	fingerprint := "sha256:" + mine.Fingerprint()
	u.write("me.pem", "\ufeff"+strings.ReplaceAll(pair, "\n", "\r\n"))

	u.Expect(u.run("identity import " + scope + " lost.pem me.pem")).To(endWith(1, "", ContainSubstring("lost.pem")))
	u.Expect(u.run("identity import " + scope + " me.pem lost.key")).To(endWith(1, "", ContainSubstring("lost.key")))
	u.Expect(u.run("identity import " + scope + " me.pem")).
		To(endWith(0, "", "The identity is sent to "+scope+" and every path below it.\nfingerprint: "+fingerprint+"\n"))
	u.Expect(u.run("identity list")).To(endWith(0, ""+
		"URL                        EXPIRES               FINGERPRINT\n"+
		"gemini://example.org/app/  2021-03-04 (expired)  "+fingerprint+"\n", ""))
	u.Expect(u.run("identity export " + scope)).To(endWith(0, pair, ""))
	u.Expect(u.does("identity export " + scope + "page --json")).To(HavePrefix(`{"url":"` + scope + `",`))

	u.Expect(u.run("identity remove " + scope + " -y --json")).To(endWith(0, ContainSubstring(`"action":"remove"`), ""))
	u.Expect(u.filesIn("gopher-mcp/certs")).NotTo(ContainElement(ContainSubstring("PRIVATE KEY")))
}
