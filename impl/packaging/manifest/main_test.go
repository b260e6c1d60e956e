package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/generated/settings"
)

func TestEachOptionIsASettingAndAsSecretAsIt(t *testing.T) {
	g := NewWithT(t)
	isSecret := map[string]bool{}
	for _, variable := range new(settings.Settings).Variables() {
		isSecret[variable.Name] = variable.IsSecret
	}
	for variable, option := range options {
		g.Expect(isSecret).To(HaveKeyWithValue(variable, option.Sensitive))
	}
}

func TestTheListingHasEachBundleWithItsChecksum(t *testing.T) {
	g := NewWithT(t)
	sum := strings.Repeat("ab", 32)
	path := filepath.Join(t.TempDir(), "checksums.txt")
	g.Expect(os.WriteFile(path, []byte(sum+"  a.mcpb\n"+sum+"  a.zip\n"), 0o600)).To(Succeed())
	listed, err := listingOf("1.2.3", path)
	g.Expect(err).NotTo(HaveOccurred())
	g.Expect(listed.Packages).To(ConsistOf(And(
		HaveField("URL", "https://github.com/gophermcp/gopher-mcp/releases/download/v1.2.3/a.mcpb"),
		HaveField("SHA256", sum),
	)))
	g.Expect(len(listed.Description)).To(BeNumerically("<=", 100), "the registry's limit")
}
