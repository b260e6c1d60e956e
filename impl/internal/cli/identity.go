package cli

import (
	"cmp"
	"crypto/tls"
	"fmt"
	"os"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/store/identity"
)

type identityCommand struct {
	List   identityListCommand   `cmd:"" help:"List the identities."`
	Create identityCreateCommand `cmd:"" help:"Make an identity for a URL and the paths below it."`
	Import identityImportCommand `cmd:"" help:"Use a PEM certificate and key as the identity for a URL."`
	Export identityExportCommand `cmd:"" help:"Print the certificate and the private key that a URL gets."`
	Remove identityRemoveCommand `cmd:"" help:"Destroy the identity that a URL gets."`
}

type scopeArgument struct {
	URL string `arg:"" help:"A gemini:// URL."`
}

var errNoIdentity = fault.Invalid("No identity covers that URL.").Then("gemini_client_cert_list shows the identities.")

type identityListCommand struct{ hostFilter }

func (c *identityListCommand) Run(s *session) error {
	result := s.Keyring.ListIdentities(c.arguments())
	list, ok := result.(*model.IdentityList)
	if !ok || s.json {
		return s.print(result)
	}
	rows := [][]string{{"URL", "EXPIRES", "FINGERPRINT"}}
	for _, entry := range list.Entries {
		rows = append(rows, []string{entry.URL, expiry(entry.NotAfter, entry.Expired), entry.Fingerprint})
	}
	return printTable(rows)
}

type identityCreateCommand struct{ scopeArgument }

func (c *identityCreateCommand) Run(s *session) error {
	return s.print(s.Keyring.UpdateIdentity(s.ctx, model.IdentityUpdateArguments{Action: model.IdentityActionCreate, URL: c.URL}, agreed))
}

type identityImportCommand struct {
	scopeArgument
	Cert string `arg:"" help:"The certificate file."`
	Key  string `arg:"" optional:"" help:"The key file, unless the key is in the certificate file."`
}

func (c *identityImportCommand) Run(s *session) error {
	certificate, err := readText(c.Cert)
	key := certificate
	if err == nil && c.Key != "" {
		key, err = readText(c.Key)
	}
	if err != nil {
		return err
	}
	if strings.Contains(key, "ENCRYPTED") {
		return fault.Invalid("The key is encrypted.").Then("Decrypt it first: openssl pkey -in KEY -out PLAIN")
	}
	pair, err := tls.X509KeyPair([]byte(certificate), []byte(key))
	if err != nil {
		return fault.Invalid("These are not a certificate and its key: %s.", strings.TrimPrefix(err.Error(), "tls: "))
	}
	return s.print(s.Keyring.ImportIdentity(s.ctx, c.URL, pair))
}

type identityExportCommand struct{ scopeArgument }

func (c *identityExportCommand) Run(s *session) error {
	scope, err := s.Keyring.Scope(c.URL)
	if err != nil {
		return err
	}
	found, err := s.Keyring.Identities.For(scope)
	if found == nil {
		return cmp.Or[error](err, errNoIdentity)
	}
	certificate, key, err := identity.EncodePEM(found.Certificate)
	if err != nil {
		return err
	}
	if s.json {
		return s.print(&model.IdentityExport{URL: found.URL(), Certificate: string(certificate), Key: string(key)})
	}
	_, err = fmt.Fprintf(os.Stdout, "%s%s", certificate, key)
	return err
}

type identityRemoveCommand struct {
	scopeArgument
	confirmation
}

func (c *identityRemoveCommand) Run(s *session) error {
	scope, err := s.Keyring.Scope(c.URL)
	if err != nil {
		return err
	}
	entry, err := s.Keyring.Identities.Covering(scope)
	if entry == nil {
		return cmp.Or[error](err, errNoIdentity)
	}
	args := model.IdentityUpdateArguments{Action: model.IdentityActionRemove, URL: c.URL, Fingerprint: string(entry.Fingerprint)}
	return s.print(s.Keyring.UpdateIdentity(s.ctx, args, c.confirm(s)))
}
