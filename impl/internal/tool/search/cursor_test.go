package search

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/assert"
	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/site"
)

func newTool() *Tool {
	return New(&site.Sites{Loader: &resource.Loader{Memory: memory.New(1 << 20)}})
}

// issue ends a call that has more to give, and returns the arguments of the next.
func issue(t *testing.T, tool *Tool, args model.SearchArguments, shownHits ...string) model.SearchArguments {
	t.Helper()
	s := search{Tool: tool, question: question{args: args}}
	var err error
	if s.from, err = tool.cursorFor(s.question); err != nil {
		t.Fatal(err)
	}
	coverage := model.Coverage{Cursor: newCursorName(), MoreResults: 1}
	s.finish(&coverage, shownHits, nil)
	args.Cursor = coverage.Cursor
	return args
}

func isTaken(tool *Tool, args model.SearchArguments) bool {
	_, err := tool.cursorFor(question{args: args})
	return err == nil
}

func TestEachCursorLivesForAnHour(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		tool := newTool()
		second := issue(t, tool, model.SearchArguments{Query: "tea"})
		time.Sleep(time.Hour)
		third := issue(t, tool, second)
		time.Sleep(time.Nanosecond)
		assert.DeepEqual(t, isTaken(tool, second), false)
		assert.DeepEqual(t, isTaken(tool, third), true)
	})
}

func TestTheLast256CursorsAreKept(t *testing.T) {
	tool := newTool()
	var calls []model.SearchArguments
	for range 257 {
		calls = append(calls, issue(t, tool, model.SearchArguments{Query: "tea"}))
	}
	assert.DeepEqual(t, isTaken(tool, calls[0]), false)
	assert.DeepEqual(t, isTaken(tool, calls[1]), true)
}

func TestNoCursorIsGivenThatCannotBeKept(t *testing.T) {
	assert.DeepEqual(t, issue(t, newTool(), model.SearchArguments{Query: "tea"}, strings.Repeat("a", 9<<20)).Cursor, "")
}

func TestACursorIsForItsQueryAndItsDates(t *testing.T) {
	tool := newTool()
	next := issue(t, tool, model.SearchArguments{Query: "tea", Since: "2019", Until: "2020"})
	assert.DeepEqual(t, isTaken(tool, next), true)
	for _, other := range []model.SearchArguments{
		{Query: "pot", Since: "2019", Until: "2020"},
		{Query: "tea", Until: "2020"},
		{Query: "tea", Since: "2019"},
	} {
		other.Cursor = next.Cursor
		assert.DeepEqual(t, isTaken(tool, other), false)
	}
}

func TestTheResultsThatCursorsHoldCountAgainstMemory(t *testing.T) {
	tool := newTool()
	overHalf := &model.Search{URL: strings.Repeat("a", 5<<20)}
	var calls []model.SearchArguments
	for range 2 {
		q := question{args: issue(t, tool, model.SearchArguments{Query: "tea"})}
		q.from, _ = tool.cursorFor(q)
		tool.remember(q, overHalf)
		calls = append(calls, q.args)
	}
	assert.DeepEqual(t, isTaken(tool, calls[0]), false)
	assert.DeepEqual(t, isTaken(tool, calls[1]), true)
}
