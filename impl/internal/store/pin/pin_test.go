package pin

import (
	"crypto/ed25519"
	"crypto/rand"
	"crypto/x509"
	"encoding/pem"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

var capsule = uri.Endpoint{Host: "example.org", Port: uri.Gemini.DefaultPort}

const day = 24 * time.Hour

func newKey() ed25519.PrivateKey {
	_, key, _ := ed25519.GenerateKey(nil)
	return key
}

// chainOf returns a self-signed certificate that is valid between two times, counted from now.
func chainOf(key ed25519.PrivateKey, start, end time.Duration) []*x509.Certificate {
	template := &x509.Certificate{NotBefore: time.Now().Add(start), NotAfter: time.Now().Add(end)}
	der := assert.Must(x509.CreateCertificate(rand.Reader, template, template, key.Public(), key))
	return []*x509.Certificate{assert.Must(x509.ParseCertificate(der))}
}

func newPath(t *testing.T) string { return filepath.Join(t.TempDir(), "tofu.json") }

func failWith(code model.Code) OmegaMatcher {
	return MatchError(func(err error) bool { return fault.Has(err, code) }, string(code))
}

func TestOnlyAFinishedHandshakePins(t *testing.T) {
	g := NewWithT(t)
	path := newPath(t)
	store := Open(path, false)
	chain := chainOf(newKey(), -day, day)
	g.Expect(store.Check(capsule, chain)).To(Succeed())
	g.Expect(path).NotTo(BeAnExistingFile())
	g.Expect(store.Accept(t.Context(), capsule, chain)).To(Equal(firstUse.notice()))
	g.Expect(Open(path, false).Accept(t.Context(), capsule, chain)).To(BeEmpty())
}

func TestAnotherKeyIsRefusedAndARenewalIsNot(t *testing.T) {
	g := NewWithT(t)
	store := Open(newPath(t), false)
	key := newKey()
	g.Expect(store.Accept(t.Context(), capsule, chainOf(key, -2*day, -day))).To(ContainSubstring("expired on"))

	impostor := chainOf(newKey(), -day, day)
	_, err := store.Accept(t.Context(), capsule, impostor)
	g.Expect(err).To(failWith(model.CodeCertificateChanged))
	g.Expect(fault.From(err).PresentedFingerprint).To(Equal(FingerprintOf(impostor[0].Raw).Prefixed()))
	g.Expect(fault.From(err).PinExpired).To(HaveValue(BeTrue()))
	g.Expect(store.Check(uri.Endpoint{Host: capsule.Host, Port: 1966}, impostor)).To(Succeed())

	renewed := chainOf(key, -day, day)
	g.Expect(store.Accept(t.Context(), capsule, renewed)).To(Equal(sameKey.notice()))
	g.Expect(store.Holds(capsule, FingerprintOf(renewed[0].Raw))).To(BeTrue())
}

func TestDatesOnAFirstVisit(t *testing.T) {
	g := NewWithT(t)
	strict := Open(newPath(t), true)
	key := newKey()
	g.Expect(strict.Check(capsule, chainOf(key, 4*time.Minute, day))).To(Succeed())
	g.Expect(strict.Check(capsule, chainOf(key, 7*time.Minute, day))).To(failWith(model.CodeCertificateNotYetValid))
	g.Expect(strict.Check(capsule, chainOf(key, -2*day, -day))).To(failWith(model.CodeCertificateExpired))
	g.Expect(strict.Check(capsule, nil)).To(failWith(model.CodeCertificateUnverified))
}

func TestAPinSetByHandLearnsItsKey(t *testing.T) {
	g := NewWithT(t)
	store := Open(newPath(t), false)
	key := newKey()
	chain := chainOf(key, -day, day)
	renewed := chainOf(key, -day, 2*day)
	g.Expect(store.Pin(t.Context(), capsule, FingerprintOf(chain[0].Raw))).To(Succeed())
	g.Expect(store.Check(capsule, renewed)).To(failWith(model.CodeCertificateChanged))
	g.Expect(store.Accept(t.Context(), capsule, chain)).To(BeEmpty())
	g.Expect(store.Check(capsule, renewed)).To(Succeed())
}

func TestRemovalNeedsThePinnedFingerprint(t *testing.T) {
	g := NewWithT(t)
	store := Open(newPath(t), false)
	pinned := FingerprintOf([]byte("pinned"))
	g.Expect(store.Pin(t.Context(), capsule, pinned)).To(Succeed())
	_, err := store.Remove(t.Context(), capsule, FingerprintOf([]byte("other")))
	g.Expect(err).To(failWith(model.CodeFingerprintMismatch))
	g.Expect(store.Remove(t.Context(), capsule, pinned)).To(BeTrue())
	g.Expect(store.Remove(t.Context(), capsule, pinned)).To(BeFalse())
}

func TestParseFingerprint(t *testing.T) {
	g := NewWithT(t)
	want := Fingerprint(strings.Repeat("ab", 32))
	g.Expect(ParseFingerprint(" SHA256:" + strings.Repeat("AB:", 31) + "AB\n")).To(Equal(want))
	g.Expect(ParseFingerprint(string(want[2:]))).Error().To(failWith(model.CodeInvalidRequest))
}

// The first release wrote testdata/tofu.json on a visit to a capsule that presented testdata/capsule.crt.
func TestAReleasedStoreOpensWhole(t *testing.T) {
	g := NewWithT(t)
	released := assert.Must(os.ReadFile("testdata/tofu.json"))
	path := newPath(t)
	g.Expect(os.WriteFile(path, released, 0o600)).To(Succeed())
	block, _ := pem.Decode(assert.Must(os.ReadFile("testdata/capsule.crt")))
	chain := []*x509.Certificate{assert.Must(x509.ParseCertificate(block.Bytes))}
	visited := uri.Endpoint{Host: "127.0.0.1", Port: 18965}

	store := Open(path, false)
	g.Expect(store.List("")).To(ConsistOf(And(
		HaveField("Host", visited.Host),
		HaveField("Port", visited.Port),
		HaveField("Fingerprint", BeEquivalentTo(FingerprintOf(block.Bytes))),
		HaveField("Expired", false),
	)))
	g.Expect(store.Check(visited, chain)).To(Succeed())
	g.Expect(store.Check(visited, chainOf(newKey(), -day, day))).To(failWith(model.CodeCertificateChanged))

	other := FingerprintOf([]byte("other"))
	g.Expect(store.Pin(t.Context(), capsule, other)).To(Succeed())
	g.Expect(store.Remove(t.Context(), capsule, other)).To(BeTrue())
	g.Expect(os.ReadFile(path)).To(Equal(released))
}
