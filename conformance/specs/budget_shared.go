package specs

import (
	"slices"
	"strings"
)

func init() {
	long := strings.Repeat("x", 100000)

	onBoth(extended, "batch/budget", docsFetching, "Fifty long texts share one budget, and each window makes progress.", func(t *T, s *site) {
		paths := numbered("/gemlog/2024-01-02-a-post-with-a-name-of-ordinary-length-%d.txt", 0, 50)
		for _, path := range paths {
			s.serveText(path, long[:5000])
		}
		batch := fits(t, s.batch(t.With(fullWindows), paths), defaultBudget).Has(Fields{"result.*.kind": slices.Repeat([]string{s.textKind}, 50)})
		for _, result := range batch.List("result") {
			result.Has(Fields{"truncated": true, "next_offset": between(1, 5000)})
		}
	})

	onBoth(extended, "batch/leftover", docsFetching, "What small results leave of the budget is divided among the large ones.", func(t *T, s *site) {
		s.serveText("/first", long)
		s.serveText("/last", long)
		const nearlyHalf = defaultBudget * 0.4
		fits(t, s.batch(t.With(fullWindows), []string{"/first", "/a", "/b", "/c", "/last"}), defaultBudget).Has(Fields{
			"result.*.truncated":   []bool{true, false, false, false, true},
			"result.0.next_offset": between(nearlyHalf, defaultBudget), "result.4.next_offset": between(nearlyHalf, defaultBudget),
		})
	})

	onBoth(extended, "batch/long-urls", docsFetching, "Fifty URLs of a kilobyte each stay within the budget, and a result that cannot fit is an error in its place.", func(t *T, s *site) {
		batch := fits(t, s.batch(t.With(fullWindows), numbered("/%d"+long[:950], 0, 50)), defaultBudget)
		for _, result := range batch.Has(Fields{"result": ofLength(50), "result.*.kind": including(s.textKind)}).List("result") {
			if !result.Is(Fields{s.textField: words}) {
				result.Fails("INVALID_REQUEST")
			}
		}
	})

	extended("gopher/batch/long-items", docsSecurity, "Fifty menus of oversized items stay within the budget, and each window makes progress.", func(t *T) {
		hole := t.Hole()
		for _, path := range numbered("/%d", 0, 50) {
			hole.Serve(path, menuOf("0"+long[:3000]+"\t"+long[:3000]+"\th.invalid\t70", "iMore\t\tx\t0"))
		}
		batch := t.With(fullWindows).Call("gopher_batch_fetch", Args{"urls": numbered(hole.URL("/1/%d"), 0, 50)})
		fits(t, batch, defaultBudget).Has(Fields{"result.*.items.0.type": slices.Repeat([]string{"i"}, 50)})
	})

	extended("batch/too-many/budget", docsSecurity, "The refusal of a batch of a thousand URLs stays within the budget.", func(t *T) {
		hole := gopher.start(t)
		fits(t, hole.batch(t.Session, numbered("/%d", 0, 1000)), defaultBudget).At("result.0").Fails("INVALID_REQUEST")
		hole.works(t)
	})

	extended("feed/problem/budget", docsSecurity, "Fifty failing feeds with long URLs are all reported within the budget.", func(t *T) {
		fits(t, readFeeds(t.Session, numbered(t.Hole().URL("/1/%d"+long[:1000]), 0, 50)), defaultBudget).Has(Fields{"problems": ofLength(50)})
	})

	extended("search/gap/budget", docsSecurity, "Any number of long endpoints and skipped links leaves room for the hits.", func(t *T) {
		hole, lines := gopher.start(t), []string{"iA needle\t\tx\t0"}
		for _, itemType := range []string{"7", "9", "1"} {
			lines = append(lines, numbered(itemOn(hole.Server, itemType+"Item", "/%d"+strings.Repeat("é", 1000)), 0, 40)...)
		}
		hole.Serve("/", menuOf(lines...))
		fits(t, hole.search(t.Session, "/", Args{"max_depth": 0}), defaultBudget).Has(Fields{"hits": ofLength(1), "not_read": ofLength(3)})
	})

	extended("gemini/batch/long-headers", docsSecurity, "Fifty failures or prompts of a kilobyte each stay within the budget.", func(t *T) {
		for _, answer := range []struct{ status, kind string }{{"51", "error"}, {"10", "input"}} {
			capsule, paths := gemini.start(t), numbered("/%d", 0, 50)
			for _, path := range paths {
				capsule.Serve(path, answer.status+" "+strings.Repeat(`"`, 1000)+"\r\n")
			}
			fits(t, capsule.batch(t.With(fullWindows), paths), defaultBudget).Has(Fields{"result.*.kind": slices.Repeat([]string{answer.kind}, 50)})
		}
	})
}
