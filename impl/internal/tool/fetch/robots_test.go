package fetch_test

import (
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/app/apptest"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
)

func TestTheTwoPlacesForAGopherPolicyAreAskedAtOnce(t *testing.T) {
	g := NewWithT(t)
	bothAsked := make(chan struct{})
	hole := apptest.Site(t, fake.Gopher)
	hole.Otherwise(func(fake.Request) fake.Script { return fake.Script{fake.Await(bothAsked), fake.Send("hello")} })
	gopher := apptest.New(t).Gopher

	fetched := make(chan model.GopherResult, 1)
	go func() {
		result, _ := gopher.Fetch(t.Context(), tool.Call{}, model.GopherFetchArguments{URL: hole.URL("/0/a")})
		fetched <- result
	}()
	g.Eventually(hole.Paths, "10s").Should(ConsistOf("/robots.txt", "robots.txt"))
	close(bothAsked)
	g.Expect(<-fetched).To(HaveField("Text", "hello"))
}
