package shape

import (
	"encoding/json"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

func TestFaultsNameOnlyTheKindAtHand(t *testing.T) {
	tools, err := Published()
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	schemas := Of("published", tools)
	const failure = `{"kind":"error","error":{"code":"BLOCKED","message":"m"},"request_info":{"port":"70"}}`
	for _, c := range []struct{ tool, result, fault string }{
		{"gopher_fetch", failure, "published schema, at /request_info/port: got string, want integer"},
		{"gopher_batch_fetch", `{"result":[` + failure + `,` + failure + `]}`, "published schema, at /result/*/request_info/port: got string, want integer"},
		{"gopher_fetch", `{"kind":"gemtext"}`, "published schema, at /: 'oneOf' failed, none matched"},
	} {
		g := NewWithT(t)
		var result any
		g.Expect(json.Unmarshal([]byte(c.result), &result)).To(Succeed())
		g.Expect(schemas.Faults(c.tool, result)).To(ConsistOf(c.fault))
	}
}

func TestAnAdvertisedSchemaCannotReadFiles(t *testing.T) {
	g := NewWithT(t)
	path := filepath.Join(t.TempDir(), "other.json")
	g.Expect(os.WriteFile(path, []byte(`{}`), 0o600)).To(Succeed())
	schema := fmt.Sprintf(`{"$ref":%q}`, "file:///"+strings.TrimPrefix(filepath.ToSlash(path), "/"))
	schemas := Of("advertised", []mcpclient.Tool{{Name: "tool", OutputSchema: json.RawMessage(schema)}})
	g.Expect(schemas.Faults("tool", nil)).To(ConsistOf(ContainSubstring("does not compile")))
}
