package keyring_test

import (
	"crypto/tls"
	"errors"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/keyring"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// owner has a keyring, gives each question the same answer, and notes what was asked and what was dropped from the cache.
type owner struct {
	*WithT
	*keyring.Keyring
	t      *testing.T
	stores settings.GeminiSettings
	call   tool.Call

	refusal   error
	questions []string
	forgotten []string
}

func newOwner(t *testing.T, changes ...func(*settings.Settings)) *owner {
	a := apptest.New(t, changes...)
	o := &owner{WithT: NewWithT(t), Keyring: a.Keyring, t: t, stores: a.Settings.Gemini}
	o.Forget = func(server uri.Endpoint) { o.forgotten = append(o.forgotten, server.String()) }
	o.call.Word = func(fault.Hint) string { return "" }
	o.call.Confirm = func(question string) (bool, error) {
		o.questions = append(o.questions, question)
		return o.refusal == nil, o.refusal
	}
	return o
}

var (
	ones = strings.Repeat("1", 64)
	twos = strings.Repeat("2", 64)
)

func (o *owner) updatePin(action model.TrustAction, host, fingerprint string) (*model.TrustUpdate, error) {
	args := model.TrustUpdateArguments{Action: action, Host: host, Port: 1966, Fingerprint: fingerprint}
	return o.UpdatePin(o.t.Context(), o.call, args)
}

func (o *owner) create(url string) (*model.IdentityUpdate, error) {
	return o.UpdateIdentity(o.t.Context(), o.call, model.IdentityUpdateArguments{Action: model.IdentityActionCreate, URL: url})
}

func (o *owner) remove(url, fingerprint string) (*model.IdentityUpdate, error) {
	args := model.IdentityUpdateArguments{Action: model.IdentityActionRemove, URL: url, Fingerprint: fingerprint}
	return o.UpdateIdentity(o.t.Context(), o.call, args)
}

// failure returns the result that an error becomes.
func (o *owner) failure(_ any, err error) *model.ErrorResult {
	o.t.Helper()
	o.Expect(err).To(HaveOccurred())
	return o.call.ErrorResult(err)
}

func TestOnlyAChangeOfAPinIsAskedAboutAndDropsItsServersPages(t *testing.T) {
	o := newOwner(t)
	o.Expect(o.updatePin(model.TrustActionRemove, "a.example", ones)).To(HaveField("Message", "a.example:1966 has no pin."))
	o.Expect(o.updatePin(model.TrustActionPin, "<A.example>", ones)).
		To(And(HaveField("Host", "A.example"), HaveField("Message", "a.example:1966 must now present that certificate.")))
	o.Expect(o.failure(o.updatePin(model.TrustActionRemove, "a.example", twos))).
		To(HaveField("Error.Code", model.CodeFingerprintMismatch))
	o.Expect(o.updatePin(model.TrustActionRemove, "a.example", ones)).To(HaveField("Message", ContainSubstring("was removed")))

	o.Expect(o.questions).To(HaveExactElements(
		HavePrefix("Trust the certificate sha256:"+ones+" for a.example:1966,"),
		HavePrefix("Forget the certificate pinned for a.example:1966?"),
	))
	o.Expect(o.forgotten).To(Equal([]string{"a.example:1966", "a.example:1966"}))
}

func TestARefusalChangesNothing(t *testing.T) {
	o := newOwner(t)
	assert.Must(o.updatePin(model.TrustActionPin, "a.example", ones))
	mine := *assert.Must(o.create("gemini://a.example/a")).Fingerprint
	o.forgotten = nil

	o.refusal = errors.New("no")
	o.Expect(o.updatePin(model.TrustActionPin, "a.example", twos)).Error().To(MatchError(o.refusal))
	o.Expect(o.updatePin(model.TrustActionRemove, "a.example", ones)).Error().To(MatchError(o.refusal))
	o.Expect(o.create("gemini://a.example/b")).Error().To(MatchError(o.refusal))
	o.Expect(o.remove("gemini://a.example/a", mine)).Error().To(MatchError(o.refusal))

	all := model.ListArguments{Host: new("")}
	o.Expect(assert.Must(o.ListPins(o.call, all)).Entries).To(ConsistOf(HaveField("Fingerprint", ones)))
	o.Expect(assert.Must(o.ListIdentities(o.call, all)).Entries).To(ConsistOf(HaveField("Fingerprint", mine)))
	o.Expect(o.forgotten).To(BeEmpty())
}

func TestNobodyIsAskedAboutAChangeThatCannotBeMade(t *testing.T) {
	o := newOwner(t)
	mine := *assert.Must(o.create("gemini://a.example/")).Fingerprint
	o.questions = nil
	o.Expect(o.failure(o.create("gemini://a.example/a"))).To(HaveField("Error.Code", model.CodeCertificateExists))

	o.Expect(os.WriteFile(o.stores.TOFUStoragePath, []byte("{"), 0o600)).To(Succeed())
	o.Expect(os.WriteFile(filepath.Join(o.stores.ClientCertsStoragePath, "registry.json"), []byte("{"), 0o600)).To(Succeed())
	o.Expect([]*model.ErrorResult{
		o.failure(o.updatePin(model.TrustActionPin, "a.example", ones)),
		o.failure(o.updatePin(model.TrustActionRemove, "a.example", ones)),
		o.failure(o.create("gemini://b.example/")),
		o.failure(o.remove("gemini://a.example/", mine)),
	}).To(HaveEach(HaveField("Error.Code", model.CodeCertificateStoreUnavailable)))
	o.Expect(o.questions).To(BeEmpty())
}

func TestAPinIsListedWithEachOfItsTimes(t *testing.T) {
	o := newOwner(t)
	stored := `{"a.example:70": {"host": "a.example", "port": 70, "fingerprint": "` + ones + `",
		"first_seen": 1000, "last_seen": 2000, "expires": 3000}}`
	o.Expect(os.WriteFile(o.stores.TOFUStoragePath, []byte(stored), 0o600)).To(Succeed())
	at := func(seconds int64) model.Instant { return model.InstantOf(time.Unix(seconds, 0)) }
	o.Expect(assert.Must(o.ListPins(o.call, model.ListArguments{Host: new("`a.example`")})).Entries).To(Equal([]model.TrustEntry{{
		Host: "a.example", Port: 70, Fingerprint: ones,
		FirstSeen: at(1000), LastSeen: at(2000), Expires: new(at(3000)), Expired: true,
	}}))
}

func TestAListComesInWindowsOfAtLeastOneEntry(t *testing.T) {
	o := newOwner(t)
	for _, host := range []string{"a.example", "b.example"} {
		assert.Must(o.updatePin(model.TrustActionPin, host, ones))
		assert.Must(o.create("gemini://" + host))
	}
	o.call.Budget = 1
	for offset, want := range map[int]OmegaMatcher{
		0: And(HaveField("Entries", ConsistOf(HaveField("Host", "a.example"))), HaveField("NextOffset", 1)),
		1: And(HaveField("Entries", ConsistOf(HaveField("Host", "b.example"))), HaveField("NextOffset", 0)),
		9: And(HaveField("Entries", BeEmpty()), HaveField("NextOffset", 0)),
	} {
		o.Expect(o.ListPins(o.call, model.ListArguments{Offset: offset})).To(want)
		o.Expect(o.ListIdentities(o.call, model.ListArguments{Offset: offset})).To(want)
	}
}

func TestAnImportedIdentityIsListedAndExportedAsItCame(t *testing.T) {
	const url = "gemini://a.example:1966/app/"
	o := newOwner(t)
	end := time.Date(2021, 3, 4, 0, 0, 0, 0, time.UTC)
	mine := fake.NewCertificate(fake.Template{NotBefore: end.AddDate(-1, 0, 0), NotAfter: end})
	pair := assert.Must(tls.X509KeyPair(mine.PEM(), mine.KeyPEM()))
	o.Expect(o.ImportIdentity(t.Context(), o.call, url, pair)).
		To(And(HaveField("Action", model.IdentityActionCreate), HaveField("Expires", new(model.InstantOf(end)))))
	o.Expect(o.forgotten).To(Equal([]string{"a.example:1966"}))

	o.Expect(assert.Must(o.ListIdentities(o.call, model.ListArguments{})).Entries).To(Equal([]model.IdentityEntry{{
		URL: url, Host: "a.example", Port: 1966, Path: "/app/", Fingerprint: "sha256:" + mine.Fingerprint(),
		NotBefore: "2020-03-04T00:00:00+00:00", NotAfter: "2021-03-04T00:00:00+00:00", Expired: true,
	}}))
	o.Expect(o.ExportIdentity(url + "page")).
		To(Equal(&model.IdentityExport{URL: url, Certificate: string(mine.PEM()), Key: string(mine.KeyPEM())}))
	o.Expect(o.ExportIdentity("gemini://a.example:1966/")).Error().To(MatchError(ContainSubstring("No identity covers")))
}

func TestMessagesNameTheOtherIdentitiesThatMatter(t *testing.T) {
	o := newOwner(t)
	forum := *assert.Must(o.create("gemini://a.example/app/forum")).Fingerprint
	other := assert.Must(o.create("gemini://a.example/other"))
	o.Expect(other.Message).To(HaveSuffix("every path below it."))
	const made = "The identity is sent to gemini://a.example/app/ and every path below it."
	o.Expect(o.create("gemini://a.example/app/")).To(HaveField("Message", made+" These keep their own: gemini://a.example/app/forum"))

	o.Expect(o.failure(o.remove("gemini://a.example/other", forum)).Error.Message).
		To(HaveSuffix("nothing was removed. The one given belongs to gemini://a.example/app/forum."))
	o.Expect(o.failure(o.remove("gemini://a.example/other", ones)).Error.Message).To(HaveSuffix("nothing was removed."))

	o.forgotten = nil
	o.Expect(o.remove("gemini://b.example/", ones)).To(HaveField("Message", "No identity covers gemini://b.example/."))
	o.Expect(o.forgotten).To(BeEmpty())

	o.questions = nil
	o.Expect(o.remove("gemini://a.example/app/forum/1", forum)).
		To(HaveField("Message", "The identity for gemini://a.example/app/forum is no longer sent. Its key was destroyed."))
	o.Expect(o.questions).To(ConsistOf(And(
		HavePrefix("Destroy the identity for gemini://a.example/app/forum?"),
		HaveSuffix("wider than the URL given, gemini://a.example/app/forum/1."),
	)))
	assert.Must(o.remove("gemini://a.example/other", *other.Fingerprint))
	o.Expect(o.questions[1]).NotTo(ContainSubstring("wider"))
}

func TestAResultRepeatsNoSecretOfItsArguments(t *testing.T) {
	o := newOwner(t)
	o.Expect(o.failure(o.create("spartan://me:secret@a.example/a?secret"))).
		To(HaveField("RequestInfo.URL", new("spartan://a.example/a")))
	o.Expect(o.create("gemini://A.example:1965/a?secret")).To(HaveField("RequestInfo.URL", new("gemini://a.example/a")))
	o.Expect(o.failure(o.updatePin(model.TrustActionPin, "gemini://a.example/?secret", ones))).
		To(HaveField("RequestInfo.Host.Value", new("")))
}

func TestALongPathIsShortenedToTheBudget(t *testing.T) {
	o := newOwner(t)
	o.call.Budget = 1500
	url := "gemini://a.example/" + strings.Repeat("a", 900)
	isShortened := HaveField("Path", HaveSuffix("a…"))
	created := assert.Must(o.create(url))
	o.Expect(created).To(isShortened)
	o.Expect(assert.Must(o.ListIdentities(o.call, model.ListArguments{})).Entries).To(ConsistOf(isShortened))
	o.Expect(budget.Size(assert.Must(o.create("gemini://a.example/")))).To(BeNumerically("<", 1000))
	o.Expect(o.remove(url, *created.Fingerprint)).To(isShortened)
}

func TestAStoreThatIsOffSaysSoToEachUse(t *testing.T) {
	o := newOwner(t, func(s *settings.Settings) {
		s.Gemini.TOFUEnabled = false
		s.Gemini.ClientCertsEnabled = false
	})
	o.Expect([]*model.ErrorResult{
		o.failure(o.ListPins(o.call, model.ListArguments{})),
		o.failure(o.updatePin(model.TrustActionRemove, "a.example", ones)),
	}).To(HaveEach(HaveField("Error.Code", model.CodeTOFUDisabled)))
	o.Expect([]*model.ErrorResult{
		o.failure(o.ExportIdentity("gemini://a.example/")),
		o.failure(o.FingerprintAt("gemini://a.example/")),
		o.failure(o.remove("gemini://a.example/", ones)),
	}).To(HaveEach(HaveField("Error.Code", model.CodeClientCertsDisabled)))
}
