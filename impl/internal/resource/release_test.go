package resource_test

import (
	"context"
	"strings"
	"testing"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
)

func TestAHugeReplyThatFailsLeavesItsPlaceAtTheGate(t *testing.T) {
	loader := apptest.New(t).Loader
	loader.Decoders["application/x-trap"] = func(context.Context, doc.Source) (*doc.Document, error) { panic("a trap") }
	huge := strings.Repeat("\x00", 3<<20)
	capsule := apptest.Site(t, fake.Gemini)
	capsule.Serve("/unreadable", "20 application/x-unknown\r\n"+huge)
	capsule.Serve("/panic", "20 application/x-trap\r\n"+huge)
	capsule.Serve("/page", gemtext+huge)

	ctx, stop := context.WithTimeout(t.Context(), 30*time.Second) // only to tell a hang from an answer
	defer stop()
	for _, path := range []string{"/unreadable", "/panic", "/page"} {
		_, err := loader.Load(ctx, open(t, loader, capsule.URL(path)), resource.Options{})
		if ctx.Err() != nil || (err == nil) != (path == "/page") {
			t.Fatalf("%s gives %v", path, err)
		}
	}
}
