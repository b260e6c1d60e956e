package fake

import (
	"bytes"
	"cmp"
	"crypto"
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/sha256"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/hex"
	"encoding/pem"
	"math/big"
	"net"
	"time"
)

// Template describes a certificate. The zero value is self-signed, has a new
// P-256 key and no alternative names, and is valid from yesterday for a year.
type Template struct {
	CommonName string
	// Hosts are the alternative names and addresses. Without any, the certificate is CN-only.
	Hosts               []string
	NotBefore, NotAfter time.Time
	// Key is set to renew a certificate with its old key, or for another algorithm.
	Key crypto.Signer
	// Issuer signs the certificate. It must have been made with Authority.
	Issuer    *Certificate
	Authority bool
	// NegativeSerial is out of specification, but found on real servers.
	NegativeSerial bool
}

// Certificate is an X.509 certificate with its key. Replacing Key in a copy
// makes an impostor, which shows the certificate but cannot finish a handshake.
type Certificate struct {
	DER                 []byte
	Key                 crypto.Signer
	NotBefore, NotAfter time.Time

	fields *x509.Certificate
}

// NewCertificate builds a certificate. It panics on a template that cannot be signed,
// which is a mistake in the caller.
func NewCertificate(t Template) *Certificate {
	now := time.Now()
	fields := &x509.Certificate{
		SerialNumber:          new(big.Int).SetBytes([]byte(rand.Text()[:16])),
		Subject:               pkix.Name{CommonName: cmp.Or(t.CommonName, "fake")},
		NotBefore:             cmp.Or(t.NotBefore, now.AddDate(0, 0, -1)).UTC().Truncate(time.Second),
		NotAfter:              cmp.Or(t.NotAfter, now.AddDate(1, 0, 0)).UTC().Truncate(time.Second),
		BasicConstraintsValid: true,
		IsCA:                  t.Authority,
	}
	if t.Authority {
		fields.KeyUsage = x509.KeyUsageCertSign
	}
	for _, host := range t.Hosts {
		if ip := net.ParseIP(host); ip != nil {
			fields.IPAddresses = append(fields.IPAddresses, ip)
		} else {
			fields.DNSNames = append(fields.DNSNames, host)
		}
	}
	c := &Certificate{Key: t.Key, NotBefore: fields.NotBefore, NotAfter: fields.NotAfter, fields: fields}
	if c.Key == nil {
		c.Key = must(ecdsa.GenerateKey(elliptic.P256(), rand.Reader))
	}
	issuer := cmp.Or(t.Issuer, c)
	c.DER = must(x509.CreateCertificate(rand.Reader, fields, issuer.fields, c.Key.Public(), issuer.Key))
	if t.NegativeSerial {
		c.DER = negateSerial(c.DER, fields.SerialNumber, issuer.Key)
	}
	return c
}

// negateSerial sets the serial's sign bit and signs again, because crypto/x509 writes no such serial.
func negateSerial(der []byte, serial *big.Int, key crypto.Signer) []byte {
	var certificate struct {
		Signed, Algorithm asn1.RawValue
		Signature         asn1.BitString
	}
	must(asn1.Unmarshal(der, &certificate))
	signed := certificate.Signed.FullBytes
	signed[bytes.Index(signed, serial.Bytes())] |= 0x80
	signature := must(crypto.SignMessage(key, rand.Reader, signed, crypto.SHA256))
	certificate.Signature = asn1.BitString{Bytes: signature, BitLength: 8 * len(signature)}
	return must(asn1.Marshal(certificate))
}

// Fingerprint is the SHA-256 of der in lowercase hex, without a prefix.
func Fingerprint(der []byte) string {
	sum := sha256.Sum256(der)
	return hex.EncodeToString(sum[:])
}

// Fingerprint is the [Fingerprint] of the whole certificate.
func (c *Certificate) Fingerprint() string {
	return Fingerprint(c.DER)
}

// KeyFingerprint is the [Fingerprint] of the certificate's SubjectPublicKeyInfo.
func (c *Certificate) KeyFingerprint() string {
	return Fingerprint(must(x509.MarshalPKIXPublicKey(c.Key.Public())))
}

// PEM is the certificate in PEM form.
func (c *Certificate) PEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: c.DER})
}

// KeyPEM is the key as unencrypted PKCS #8 in PEM form.
func (c *Certificate) KeyPEM() []byte {
	return pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: must(x509.MarshalPKCS8PrivateKey(c.Key))})
}

// TLS is the certificate as crypto/tls takes it.
func (c *Certificate) TLS() *tls.Certificate {
	return &tls.Certificate{Certificate: [][]byte{c.DER}, PrivateKey: c.Key}
}

func must[T any](value T, err error) T {
	if err != nil {
		panic("fake: " + err.Error())
	}
	return value
}
