package kit

import (
	"crypto/rand"
	"crypto/rsa"
	"fmt"
	"sync"
	"time"

	. "github.com/onsi/ginkgo/v2"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	. "github.com/gophermcp/gopher-mcp/conformance/internal/harness"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
)

const (
	PinsFile     = target.PinsFile
	IdentityDir  = target.IdentityDir
	RegistryFile = target.RegistryFile
)

// StoredPin is one record of tofu.json.
type StoredPin struct {
	Host        string   `json:"host"`
	Port        int      `json:"port"`
	Fingerprint string   `json:"fingerprint"`
	FirstSeen   float64  `json:"first_seen"`
	LastSeen    float64  `json:"last_seen"`
	Expires     *float64 `json:"expires"`
}

// PinOf pins certificate for a host and port.
func PinOf(host string, port int, certificate *fake.Certificate) StoredPin {
	return StoredPin{
		Host:        host,
		Port:        port,
		Fingerprint: certificate.Fingerprint(),
		FirstSeen:   1600000000.25,
		LastSeen:    1700000000.75,
		Expires:     new(float64(certificate.NotAfter.Unix())),
	}
}

func WritePins(pins ...StoredPin) {
	store := map[string]StoredPin{}
	for _, pin := range pins {
		store[fmt.Sprintf("%s:%d", pin.Host, pin.Port)] = pin
	}
	WriteJSON(PinsFile, store)
}

// StoredIdentity is one record of registry.json.
type StoredIdentity struct {
	Fingerprint string `json:"fingerprint"`
	Subject     string `json:"subject"`
	Issuer      string `json:"issuer"`
	NotBefore   string `json:"not_before"`
	NotAfter    string `json:"not_after"`
	Host        string `json:"host"`
	Port        int    `json:"port"`
	Path        string `json:"path"`
	// KeyID is absent from old records, whose files bear the certificate's common name.
	KeyID string `json:"key_id,omitempty"`

	// Stem is the files' name without its extension.
	Stem        string            `json:"-"`
	Certificate *fake.Certificate `json:"-"`
}

const IdentityName = "gemini-client-capsule-1700000000"

// RSAKey is made once, because that is slow.
var RSAKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

// IdentityFor makes an RSA identity for a scope on capsule.
func IdentityFor(capsule *Site, path string, notAfter time.Time) StoredIdentity {
	certificate := fake.NewCertificate(fake.Template{
		CommonName: IdentityName,
		Key:        RSAKey(),
		NotBefore:  notAfter.AddDate(-1, 0, 0),
		NotAfter:   notAfter,
	})
	const subject = "O=Gemini Client,CN=" + IdentityName
	keyID := certificate.Fingerprint()[:32]
	return StoredIdentity{
		Fingerprint: "sha256:" + certificate.Fingerprint(),
		Subject:     subject,
		Issuer:      subject,
		NotBefore:   Instant(certificate.NotBefore),
		NotAfter:    Instant(certificate.NotAfter),
		Host:        capsule.Host,
		Port:        capsule.Port,
		Path:        path,
		KeyID:       keyID,
		Stem:        keyID,
		Certificate: certificate,
	}
}

func (i StoredIdentity) File(extension string) string {
	return IdentityDir + "/" + i.Stem + extension
}

// WriteIdentities writes the registry, and the files of each identity that has its certificate.
func WriteIdentities(identities ...StoredIdentity) {
	registry := map[string]StoredIdentity{}
	for _, identity := range identities {
		registry[fmt.Sprintf("%s:%d%s", identity.Host, identity.Port, identity.Path)] = identity
		if identity.Certificate != nil {
			WriteFile(identity.File(".crt"), string(identity.Certificate.PEM()))
			WriteFile(identity.File(".key"), string(identity.Certificate.KeyPEM()))
		}
	}
	WriteJSON(RegistryFile, registry)
}

// Nobody is the fingerprint of no identity.
const Nobody = ""

// Presented asserts which identity the latest connection to server showed, by its prefixed fingerprint.
func Presented(server *fake.Server, fingerprint string) {
	GinkgoHelper()
	actual := Nobody
	if der := LastExchange(server).ClientCertificate; der != nil {
		actual = "sha256:" + fake.Fingerprint(der)
	}
	Expect(actual).To(Equal(fingerprint), "client certificate")
}

func FromNow(d time.Duration) time.Time {
	return time.Now().Add(d)
}

const Day = 24 * time.Hour
