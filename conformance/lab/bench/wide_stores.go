package main

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
	"github.com/gophermcp/gopher-mcp/generated/model"
)

// The hosts in these stores are never contacted.
var storeRows = []wideRow{
	{"trust: list 1,000 pins", listPins},
	{"trust: pin and remove among 1,000 (the command only removes)", changePins},
	{"identity: list 50", listIdentities},
	{"identity: create and remove among 50", changeIdentities},
	{"identity: import, export and remove among 50", moveIdentities},
}

const geminiPort = 1965

func storedHost(i int) string {
	return fmt.Sprintf("capsule-%d.example", i)
}

func writeFile(path string, data []byte) {
	check(os.MkdirAll(filepath.Dir(path), 0o700))
	check(os.WriteFile(path, data, 0o600))
}

func withPins(count int) func(target.Home) {
	pins, now := model.PinFile{}, float64(time.Now().Unix())
	for i := range count {
		host := storedHost(i)
		pins[fmt.Sprintf("%s:%d", host, geminiPort)] = model.Pin{
			Host: host, Port: geminiPort, Fingerprint: fake.Fingerprint([]byte(host)),
			FirstSeen: now, LastSeen: now, Expires: model.NullableOf(now + 1e8),
		}
	}
	file := must(json.MarshalIndent(pins, "", "  "))
	return func(home target.Home) { writeFile(home.Path(target.PinsFile), file) }
}

func withIdentities(count int) func(target.Home) {
	return func(home target.Home) {
		registry := model.IdentityFile{}
		for i := range count {
			certificate := fake.NewCertificate(fake.Template{CommonName: "reader"})
			keyID := certificate.Fingerprint()[:32]
			writeFile(home.Path(target.IdentityDir+"/"+keyID+".crt"), certificate.PEM())
			writeFile(home.Path(target.IdentityDir+"/"+keyID+".key"), certificate.KeyPEM())
			registry[fmt.Sprintf("%s:%d/", storedHost(i), geminiPort)] = model.Identity{
				Fingerprint: "sha256:" + certificate.Fingerprint(), Subject: "CN=reader", Issuer: "CN=reader",
				NotBefore: model.InstantOf(certificate.NotBefore).String(), NotAfter: model.InstantOf(certificate.NotAfter).String(),
				Host: storedHost(i), Port: geminiPort, Path: "/", KeyID: model.NullableOf(keyID),
			}
		}
		writeFile(home.Path(target.RegistryFile), must(json.MarshalIndent(registry, "", "  ")))
	}
}

func listPins(_ *lab, scale int) workload {
	count := 1000 * scale
	return workload{
		settings: whole,
		furnish:  withPins(count),
		tools: func(c *client) {
			requireCount("pins", len(use[model.TrustList](c, "gemini_trust_list", call.Arguments{}).Entries), count)
		},
		command: func(t *terminal) { requireCount("pins", strings.Count(t.run("trust", "list"), ".example"), count) },
	}
}

func changePins(_ *lab, scale int) workload {
	furnish := withPins(1000 * scale)
	return workload{
		settings: defaults,
		furnish:  furnish,
		tools: func(c *client) {
			for _, action := range []string{"pin", "remove"} {
				arguments := call.Arguments{Action: action, Host: "new.example", Fingerprint: fake.Fingerprint(nil)}
				require(use[model.TrustUpdate](c, "gemini_trust_update", arguments).Changed, "%s changed nothing", action)
			}
		},
		command: func(t *terminal) {
			furnish(t.home)
			t.run("trust", "remove", "--yes", storedHost(0))
			require(!strings.Contains(string(must(os.ReadFile(t.home.Path(target.PinsFile)))), storedHost(0)), "the pin is still there")
		},
	}
}

func listIdentities(_ *lab, scale int) workload {
	count := 50 * scale
	return workload{
		settings: whole,
		furnish:  withIdentities(count),
		tools: func(c *client) {
			requireCount("identities", len(use[model.IdentityList](c, "gemini_client_cert_list", call.Arguments{}).Entries), count)
		},
		command: func(t *terminal) {
			requireCount("identities", strings.Count(t.run("identity", "list"), ".example"), count)
		},
	}
}

const newScope = "gemini://new.example/app"

func changeIdentities(_ *lab, scale int) workload {
	return workload{
		settings: defaults,
		furnish:  withIdentities(50 * scale),
		tools: func(c *client) {
			const tool = "gemini_client_cert_update"
			made := use[model.IdentityUpdate](c, tool, call.Arguments{Action: "create", URL: newScope})
			gone := use[model.IdentityUpdate](c, tool, call.Arguments{Action: "remove", URL: newScope, Fingerprint: call.Value(made.Fingerprint)})
			require(made.Changed && gone.Changed, "nothing changed")
		},
		// Creating fails if the previous round removed nothing.
		command: func(t *terminal) {
			requirePhrase(t.run("identity", "create", "--json", newScope), "new.example")
			t.run("identity", "remove", "--yes", newScope)
		},
	}
}

func moveIdentities(l *lab, scale int) workload {
	certificate, file := fake.NewCertificate(fake.Template{}), l.home().Path("identity.pem")
	writeFile(file, append(certificate.PEM(), certificate.KeyPEM()...))
	return workload{settings: defaults, furnish: withIdentities(50 * scale), command: func(t *terminal) {
		t.run("identity", "import", newScope, file)
		requirePhrase(t.run("identity", "export", newScope), string(certificate.PEM()))
		t.run("identity", "remove", "--yes", newScope)
	}}
}
