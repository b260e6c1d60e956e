package site_test

import (
	"fmt"
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
)

func BenchmarkMenuOf280000Links(b *testing.B) {
	hole := apptest.Site(b, fake.Gopher)
	var menu strings.Builder
	for i := range 280_000 {
		fmt.Fprintf(&menu, "0File %d\t/%d\t%s\t%d\r\n", i, i, hole.Host, hole.Port)
	}
	hole.Serve("/", menu.String())
	for b.Loop() {
		_, err := newReader(b).trySearch(model.SearchArguments{URL: hole.URL("/1/"), Query: "tea", MaxPages: new(1)})
		assert.NoError(b, err)
	}
}

func BenchmarkFirstSearchOf500Pages(b *testing.B) {
	hole := apptest.Site(b, fake.Gopher)
	var menu strings.Builder
	for i := range 500 {
		fmt.Fprintf(&menu, "0Post\t/%d\t%s\t%d\r\n", i, hole.Host, hole.Port)
		hole.Serve(fmt.Sprint("/", i), strings.Repeat("Some words on "+wordFor(i)+".\n", 200))
	}
	hole.Serve("/", menu.String())
	for b.Loop() {
		_, err := newReader(b).trySearch(model.SearchArguments{URL: hole.URL("/1/"), Query: "tea", MaxPages: new(500)})
		assert.NoError(b, err)
	}
}
