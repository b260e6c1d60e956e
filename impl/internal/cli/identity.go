package cli

import (
	"crypto/tls"
	"fmt"
	"strings"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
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

type identityListCommand struct{ hostFilter }

func (c *identityListCommand) Run(s *setup) error {
	list, err := s.Keyring.ListIdentities(newCall(), c.arguments())
	if err != nil {
		return err
	}
	rows := [][]string{{"URL", "EXPIRES", "FINGERPRINT"}}
	for _, entry := range list.Entries {
		rows = append(rows, []string{entry.URL, expiry(entry.NotAfter, entry.Expired), entry.Fingerprint})
	}
	return s.printTable(list, rows)
}

type identityCreateCommand struct{ scopeArgument }

func (c *identityCreateCommand) Run(s *setup) error {
	args := model.IdentityUpdateArguments{Action: model.IdentityActionCreate, URL: c.URL}
	return s.printIdentityUpdate(s.Keyring.UpdateIdentity(s.ctx, newCall(), args))
}

type identityImportCommand struct {
	scopeArgument
	Cert string `arg:"" help:"The certificate file."`
	Key  string `arg:"" optional:"" help:"The key file, unless the key is in the certificate file."`
}

func (c *identityImportCommand) Run(s *setup) error {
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
	return s.printIdentityUpdate(s.Keyring.ImportIdentity(s.ctx, newCall(), c.URL, pair))
}

type identityExportCommand struct{ scopeArgument }

func (c *identityExportCommand) Run(s *setup) error {
	exported, err := s.Keyring.ExportIdentity(c.URL)
	if err != nil {
		return err
	}
	if s.json {
		return printJSON(exported)
	}
	_, err = fmt.Print(exported.Certificate, exported.Key)
	return err
}

type identityRemoveCommand struct {
	scopeArgument
	confirmation
}

func (c *identityRemoveCommand) Run(s *setup) error {
	fingerprint, err := s.Keyring.FingerprintAt(c.URL)
	if err != nil {
		return err
	}
	args := model.IdentityUpdateArguments{Action: model.IdentityActionRemove, URL: c.URL, Fingerprint: fingerprint}
	return s.printIdentityUpdate(s.Keyring.UpdateIdentity(s.ctx, c.newCall(s), args))
}

func (s *setup) printIdentityUpdate(update *model.IdentityUpdate, err error) error {
	if err != nil {
		return err
	}
	remarks := update.Message
	if update.Fingerprint != nil {
		remarks += "\nfingerprint: " + *update.Fingerprint
	}
	return s.printChange(update, remarks)
}
