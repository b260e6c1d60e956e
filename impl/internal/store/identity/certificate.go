package identity

import (
	"crypto/ecdsa"
	"crypto/elliptic"
	"crypto/rand"
	"crypto/tls"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/pem"
	"time"
)

// Capsules bind an account to the fingerprint, so a certificate that expired would lose the account.
const validYears = 50

// Generate makes a self-signed certificate. Its name is random, so it says nothing of its owner.
func Generate() (tls.Certificate, error) {
	key, err := ecdsa.GenerateKey(elliptic.P256(), rand.Reader)
	if err != nil {
		return tls.Certificate{}, err
	}
	start := time.Now().Add(-5 * time.Minute) // the capsule's clock may be behind ours
	template := &x509.Certificate{
		Subject:     pkix.Name{CommonName: randomName()},
		NotBefore:   start,
		NotAfter:    start.AddDate(validYears, 0, 0),
		KeyUsage:    x509.KeyUsageDigitalSignature,
		ExtKeyUsage: []x509.ExtKeyUsage{x509.ExtKeyUsageClientAuth},
	}
	der, err := x509.CreateCertificate(rand.Reader, template, template, key.Public(), key)
	if err != nil {
		return tls.Certificate{}, err
	}
	leaf, err := x509.ParseCertificate(der)
	return tls.Certificate{Certificate: [][]byte{der}, PrivateKey: key, Leaf: leaf}, err
}

// EncodePEM returns the certificate chain, and the key as unencrypted PKCS #8.
func EncodePEM(pair tls.Certificate) (certificate, key []byte, err error) {
	for _, der := range pair.Certificate {
		block := pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: der})
		certificate = append(certificate, block...)
	}
	der, err := x509.MarshalPKCS8PrivateKey(pair.PrivateKey)
	key = pem.EncodeToMemory(&pem.Block{Type: "PRIVATE KEY", Bytes: der})
	return certificate, key, err
}
