package specs

func init() {
	onBoth(extended, "pacing/five-per-host", docsFetching, "Separate calls open five connections to a host and no more, and those that wait hold no slot.", func(t *T, s *site) {
		session, other := t.With(both("MAX_CONCURRENT_REQUESTS", "6")), s.start(t)
		other.reads(session, "/control")
		release := s.heldBack()
		t.Together(append(eachOf(numbered("/%d", 0, 12), func(path string) { s.reads(session, path) }), func() {
			defer release()
			awaitRequests(t, s.Server, 5)
			s.fetchURL(session, other.URLAt("localhost", s.textType+"/a")).Has(s.text("/a"))
		})...)
		observed(t, "connections at once", s.Peak(), 5)
	})

	extended("pacing/sixteen-at-once", docsConfiguration, "By default a batch asks sixteen hosts at once, and no more.", func(t *T) {
		hole := gopher.start(t)
		hole.works(t)
		session, _ := throughProxy(t, hole.Server)
		release := hole.heldBack()
		t.Together(func() {
			session.Call("gopher_batch_fetch", Args{"urls": numbered("gopher://host%[1]d.onion/0/%[1]d", 0, 24)}).Has(Fields{"result.*.text": numbered("/%d", 0, 24)})
		}, func() {
			defer release()
			awaitRequests(t, hole.Server, 16)
		})
		observed(t, "connections at once", hole.Peak(), 16)
	})

	onBoth(standard, "pacing/connections", docsConfiguration, "At most MAX_CONCURRENT_REQUESTS requests are under way at once.", func(t *T, s *site) {
		s.slow()
		paths := numbered("/%d", 0, 5)
		s.batch(t.With(both("MAX_CONCURRENT_REQUESTS", "2")), paths).Has(Fields{"result.*." + s.textField: paths})
		observed(t, "connections at once", s.Peak(), between(1, 2))
	})
}
