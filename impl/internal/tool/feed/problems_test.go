package feed

import (
	"fmt"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
	"github.com/gophermcp/gopher-mcp/impl/internal/follow"
	"github.com/gophermcp/gopher-mcp/impl/internal/proto"
	"github.com/gophermcp/gopher-mcp/impl/internal/resource"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool"
	"github.com/gophermcp/gopher-mcp/impl/internal/tool/budget"
)

func described(limit budget.Budget, outcomes ...follow.Outcome) *model.Feed {
	call := tool.Call{Budget: limit, Word: func(fault.Hint) string { return "Advice." }}
	r := report{Feed: new(model.Feed), call: call}
	r.describe(outcomes)
	return r.Feed
}

func TestAProblemHasOurWordsAndTheServersApart(t *testing.T) {
	refusal := fault.New(model.CodePermanentError, "It refused.")
	refusal.Meta = new("  Gone   fishing ")
	savedAt := time.Date(2024, 1, 1, 23, 0, 0, 0, time.FixedZone("", -2*60*60))
	got := described(0,
		follow.Outcome{URL: "a", Err: refusal},
		follow.Outcome{URL: "b", Err: follow.ErrNoPage},
		follow.Outcome{URL: "c", IsLog: true, Offline: &follow.Offline{Err: refusal, SavedAt: savedAt}},
	).Problems
	want := []model.FeedProblem{
		{URL: "a", Code: model.CodePermanentError, Message: "It refused.", Meta: "Gone fishing"},
		{URL: "b", Message: follow.ErrNoPage.Message + " Advice."},
		{
			URL: "c", Code: model.CodePermanentError, Meta: "Gone fishing",
			Message: "It refused. The library's copy of 2024-01-02 was read instead.",
		},
	}
	if !reflect.DeepEqual(got, want) {
		t.Errorf("\n got %+v\nwant %+v", got, want)
	}
}

func TestProblemsAndSourcesLeaveRoomForEntries(t *testing.T) {
	const limit, logs = 8000, 50
	long := strings.Repeat("a", 900)
	var outcomes []follow.Outcome
	for i := range logs {
		url := fmt.Sprint(i, long)
		failure := proto.StatusFault(model.CodePermanentError, 51, "It refused", long)
		outcomes = append(outcomes, follow.Outcome{URL: url, Err: failure, Undated: []string{long}, Used: []string{"b"}})
	}
	got := described(limit, outcomes...)
	if budget.Size(got.Problems) > limit/2 || len(got.Problems) < 5 || len(got.Problems)+got.MoreProblems != logs {
		t.Errorf("%d problems have %d bytes, and %d are counted", len(got.Problems), budget.Size(got.Problems), got.MoreProblems)
	}
	if budget.Size(got.Feeds) > limit/4 || len(got.Feeds) == 0 {
		t.Errorf("%d sources have %d bytes", len(got.Feeds), budget.Size(got.Feeds))
	}

	notices := []resource.PinNotice{{Host: "a", Text: strings.Repeat(long, 9)}}
	if warning := described(limit, follow.Outcome{IsLog: true, PinNotices: notices}).TOFUWarning; len(warning) > limit/8 {
		t.Errorf("the warning has %d bytes", len(warning))
	}
}

func TestASourceHasItsLongURLsShortened(t *testing.T) {
	long := strings.Repeat("a", 3000)
	others := []string{long + "b"}
	o := follow.Outcome{URL: long, Used: others, OtherLinks: others, UnreadArchives: others}
	if got, _ := sourceOf(o, 2000); budget.Size(got) > len(long) {
		t.Errorf("got %+v", got)
	}
}

func TestACertificateThatTwoFeedsMetIsMentionedOnce(t *testing.T) {
	met := follow.Outcome{PinNotices: []resource.PinNotice{{Host: "a", Text: "It is new."}}}
	if warning := described(0, met, met).TOFUWarning; warning != "a: It is new." {
		t.Errorf("got %q", warning)
	}
}

func TestTheAgeIsThatOfTheOldestCachedFeed(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		aged := func(age time.Duration) follow.Outcome { return follow.Outcome{CachedAt: time.Now().Add(-age)} }
		got := described(0, aged(time.Second), aged(89_600*time.Millisecond), aged(time.Minute), follow.Outcome{})
		if !*got.Cached || *got.CacheAgeSeconds != 90 {
			t.Errorf("got %t and %v", *got.Cached, *got.CacheAgeSeconds)
		}
	})
}
