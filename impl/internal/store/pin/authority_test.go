package pin

import (
	"crypto/x509"
	"testing"

	. "github.com/onsi/gomega"
	"golang.org/x/crypto/x509roots/fallback/bundle"

	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func TestTheBuiltInRootsVouchForTheirOwnAndNoOther(t *testing.T) {
	g := NewWithT(t)
	pool := mozillaRoots()
	vouched := 0
	for root := range bundle.Roots() {
		certificate := assert.Must(x509.ParseCertificate(root.Certificate))
		if _, err := certificate.Verify(x509.VerifyOptions{Roots: pool, CurrentTime: certificate.NotBefore}); err == nil {
			vouched++
		}
	}
	g.Expect(vouched).To(BeNumerically(">", 50))
	stranger := chainOf(newKey(), -day, day)[0]
	g.Expect(stranger.Verify(x509.VerifyOptions{Roots: pool})).Error().To(BeAssignableToTypeOf(x509.UnknownAuthorityError{}))
}
