package specs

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

// The stores' formats, as docs/specification defines them. Specs build their own stores from these.

const (
	pinsFile     = target.PinsFile
	identityDir  = target.IdentityDir
	registryFile = target.RegistryFile
)

// storedPin is one record of tofu.json.
type storedPin struct {
	Host        string   `json:"host"`
	Port        int      `json:"port"`
	Fingerprint string   `json:"fingerprint"`
	FirstSeen   float64  `json:"first_seen"`
	LastSeen    float64  `json:"last_seen"`
	Expires     *float64 `json:"expires"`
}

// When a pin from pinOf was first and last seen.
const (
	pinFirstSeen = "2020-09-13T12:26:40+00:00"
	pinLastSeen  = "2023-11-14T22:13:20+00:00"
)

// pinOf pins certificate for a host and port.
func pinOf(host string, port int, certificate *fake.Certificate) storedPin {
	return storedPin{
		Host:        host,
		Port:        port,
		Fingerprint: certificate.Fingerprint(),
		FirstSeen:   1600000000.25,
		LastSeen:    1700000000.75,
		Expires:     new(float64(certificate.NotAfter.Unix())),
	}
}

// pinFor pins the certificate that capsule presents now.
func pinFor(capsule *site) storedPin {
	return pinOf(capsule.Host, capsule.Port, capsule.Certificate())
}

func writePins(pins ...storedPin) {
	store := map[string]storedPin{}
	for _, pin := range pins {
		store[fmt.Sprintf("%s:%d", pin.Host, pin.Port)] = pin
	}
	WriteJSON(pinsFile, store)
}

// storedIdentity is one record of registry.json.
type storedIdentity struct {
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

	// stem is the files' name without its extension.
	stem        string
	certificate *fake.Certificate
}

const identityName = "gemini-client-capsule-1700000000"

// rsaKey is made once, because that is slow.
var rsaKey = sync.OnceValue(func() *rsa.PrivateKey {
	key, err := rsa.GenerateKey(rand.Reader, 2048)
	if err != nil {
		panic(err)
	}
	return key
})

// identityFor makes an RSA identity for a scope on capsule.
func identityFor(capsule *site, path string, notAfter time.Time) storedIdentity {
	certificate := fake.NewCertificate(fake.Template{
		CommonName: identityName,
		Key:        rsaKey(),
		NotBefore:  notAfter.AddDate(-1, 0, 0),
		NotAfter:   notAfter,
	})
	const subject = "O=Gemini Client,CN=" + identityName
	keyID := certificate.Fingerprint()[:32]
	return storedIdentity{
		Fingerprint: "sha256:" + certificate.Fingerprint(),
		Subject:     subject,
		Issuer:      subject,
		NotBefore:   instant(certificate.NotBefore),
		NotAfter:    instant(certificate.NotAfter),
		Host:        capsule.Host,
		Port:        capsule.Port,
		Path:        path,
		KeyID:       keyID,
		stem:        keyID,
		certificate: certificate,
	}
}

func (i storedIdentity) file(extension string) string {
	return identityDir + "/" + i.stem + extension
}

// writeIdentities writes the registry, and the files of each identity that has its certificate.
func writeIdentities(identities ...storedIdentity) {
	registry := map[string]storedIdentity{}
	for _, identity := range identities {
		registry[fmt.Sprintf("%s:%d%s", identity.Host, identity.Port, identity.Path)] = identity
		if identity.certificate != nil {
			WriteFile(identity.file(".crt"), string(identity.certificate.PEM()))
			WriteFile(identity.file(".key"), string(identity.certificate.KeyPEM()))
		}
	}
	WriteJSON(registryFile, registry)
}

// nobody is the fingerprint of no identity.
const nobody = ""

// presented asserts which identity the latest connection to server showed, by its prefixed fingerprint.
func presented(server *fake.Server, fingerprint string) {
	GinkgoHelper()
	actual := nobody
	if der := lastExchange(server).ClientCertificate; der != nil {
		actual = "sha256:" + fake.Fingerprint(der)
	}
	Expect(actual).To(Equal(fingerprint), "client certificate")
}

func fromNow(d time.Duration) time.Time {
	return time.Now().Add(d)
}

const day = 24 * time.Hour
