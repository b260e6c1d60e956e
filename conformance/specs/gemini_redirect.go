package specs

func init() {
	const redirection = geminiSpec + ", Redirection"

	core("gemini/redirect/fields", dataModels, "Status 30 is a redirect result, which is reported and not followed.", func(t *T) {
		capsule := t.Capsule()
		capsule.Serve("/old", "30 "+capsule.URL("/new")+"\r\n")
		t.Gemini(capsule.URL("/old")).Has(Fields{
			"kind": "redirect", "new_url": capsule.URL("/new"), "permanent": false, "cross_host": false, "scheme": "gemini",
			"request_info.url": capsule.URL("/old"),
		}).Has(noCacheFields)
		t.Asked(capsule, "/old")
	})

	core("gemini/redirect/permanent", redirection, "Status 31 is permanent.", func(t *T) {
		geminiReply(t, "31 /new\r\n").Has(Fields{"kind": "redirect", "permanent": true})
	})

	core("gemini/redirect/relative", redirection, "A relative target is resolved against the request.", func(t *T) {
		capsule := t.Capsule()
		for _, redirect := range []struct{ target, want string }{{"about/", "/dir/about/"}, {"../up", "/up"}, {"/top#part", "/top#part"}} {
			capsule.Serve("/dir/about", "31 "+redirect.target+"\r\n")
			t.Gemini(capsule.URL("/dir/about")).Has(Fields{"new_url": capsule.URL(redirect.want), "cross_host": false, "scheme": "gemini"})
		}
	})

	core("gemini/redirect/query", redirection, "The target keeps its own query and does not inherit the request's.", func(t *T) {
		geminiReply(t, "30 /next?own\r\n", Args{"input": secret}).Hides(secret).Has(Fields{"new_url": matching(`/next\?own$`)})
		geminiReply(t, "30 #done\r\n", Args{"input": secret}).Hides(secret).Has(Fields{"new_url": matching(`/page#done$`)})
	})

	core("gemini/redirect/cross-host", dataModels, "cross_host is true for another host, and false for another port.", func(t *T) {
		other := t.Capsule()
		geminiReply(t, "30 "+other.URLAt("localhost", "/")+"\r\n").Has(Fields{"new_url": other.URLAt("localhost", "/"), "cross_host": true})
		geminiReply(t, "30 "+other.URL("/")+"\r\n").Has(Fields{"cross_host": false})
		t.Untouched(other)
	})

	core("gemini/redirect/scheme", dataModels, "A target outside Gemini is reported with its scheme.", func(t *T) {
		hole := t.Hole()
		geminiReply(t, "30 "+hole.URL("/1/a/../b")+"\r\n").Has(Fields{"kind": "redirect", "new_url": hole.URL("/1/a/../b"), "scheme": "gopher"})
		t.Untouched(hole)
	})

	for _, bad := range []struct{ id, what, target string }{
		{"loop", "the requested URL itself", "/page"},
		{"blank", "a blank target", " "},
		{"unparseable", "a target that is no URL", "//[::1"},
		{"hidden-characters", "a target with a control character", "/a\x1bb"},
	} {
		core("gemini/redirect/"+bad.id, pythonServer, "A redirect to "+bad.what+" is INVALID_REDIRECT.", func(t *T) {
			geminiReply(t, "31 "+bad.target+"\r\n").Fails("INVALID_REDIRECT").Has(Fields{"error.status": 31, "request_info.path": "/page"})
		})
	}
}
