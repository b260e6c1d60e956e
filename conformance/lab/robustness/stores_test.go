package robustness

import (
	"encoding/json"
	"fmt"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
	"github.com/gophermcp/gopher-mcp/conformance/internal/target"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/call"
)

const unavailable = "CERTIFICATE_STORE_UNAVAILABLE"

var anyFingerprint = strings.Repeat("ab", 32)

// A store is the pins or the identities, with the calls that use it. No host in it is ever contacted.
type store struct {
	name, file string
	list       mcpclient.Params
	add        func(host string) mcpclient.Params
	// remove takes the result of the host's add.
	remove func(host string, added result) mcpclient.Params
}

var (
	pins = store{
		name: "pins", file: target.PinsFile, list: toolCall("gemini_trust_list", call.Arguments{}),
		add: func(host string) mcpclient.Params {
			return toolCall("gemini_trust_update", call.Arguments{Action: "pin", Host: host, Fingerprint: anyFingerprint})
		},
		remove: func(host string, _ result) mcpclient.Params {
			return toolCall("gemini_trust_update", call.Arguments{Action: "remove", Host: host, Fingerprint: anyFingerprint})
		},
	}
	identities = store{
		name: "identities", file: target.RegistryFile, list: toolCall("gemini_client_cert_list", call.Arguments{}),
		add: func(host string) mcpclient.Params {
			return toolCall("gemini_client_cert_update", call.Arguments{Action: "create", URL: "gemini://" + host})
		},
		remove: func(host string, added result) mcpclient.Params {
			return toolCall("gemini_client_cert_update", call.Arguments{Action: "remove", URL: "gemini://" + host, Fingerprint: added.Fingerprint})
		},
	}
	bothStores = []store{pins, identities}
)

func (s store) String() string {
	return s.name
}

func hostName(group string, number int) string {
	return fmt.Sprintf("%s-%d.invalid", group, number)
}

type record struct {
	Host        string
	Fingerprint string
	KeyID       string `json:"key_id"`
}

// records reads the store's file, which must parse.
func (s store) records(t *testing.T, home target.Home) []record {
	t.Helper()
	var byKey map[string]record
	NewWithT(t).Expect(json.Unmarshal([]byte(read(t, home.Path(s.file))), &byKey)).To(Succeed())
	return slices.Collect(maps.Values(byKey))
}

func (s store) hosts(t *testing.T, home target.Home) []string {
	t.Helper()
	var hosts []string
	for _, record := range s.records(t, home) {
		hosts = append(hosts, record.Host)
	}
	return hosts
}

// litter lists the files beside the store that are neither it, its lock, nor a key pair that it names.
func (s store) litter(t *testing.T, home target.Home) []string {
	t.Helper()
	folder, file := filepath.Split(home.Path(s.file))
	expected := map[string]bool{file: true, file + ".lock": true}
	for _, record := range s.records(t, home) {
		expected[record.KeyID+".crt"], expected[record.KeyID+".key"] = true, true
	}
	entries, err := os.ReadDir(folder)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	var litter []string
	for _, entry := range entries {
		if !entry.IsDir() && !expected[entry.Name()] {
			litter = append(litter, entry.Name())
		}
	}
	return litter
}

func read(t *testing.T, path string) string {
	t.Helper()
	data, err := os.ReadFile(path)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	return string(data)
}

func write(t *testing.T, path, content string) {
	t.Helper()
	NewWithT(t).Expect(os.WriteFile(path, []byte(content), 0o600)).To(Succeed())
}
