package specs

func from(offset int) Args {
	return Args{"offset": offset}
}

// windowsOf follows next_offset from the start of a resource to its end.
func windowsOf(t *T, fetch func(Args) Result) []Result {
	var windows []Result
	for offset := 0; ; {
		window := fetch(from(offset))
		windows = append(windows, window)
		if window.Is(Fields{"next_offset": nil}) {
			window.Has(Fields{"truncated": false})
			return windows
		}
		window.Has(Fields{"truncated": true, "next_offset": between(float64(offset+1), 1e9)})
		observed(t, "windows so far", len(windows), between(1, 1000))
		offset = window.Int("next_offset")
	}
}

// partsOf is [windowsOf] for the tools that omit next_offset at the end.
func partsOf(t *T, call func(Args) Result) []Result {
	parts := []Result{call(from(0))}
	for offset := 0; !parts[len(parts)-1].Is(Fields{"next_offset": absent}); {
		observed(t, "parts so far", len(parts), between(1, 1000))
		offset = parts[len(parts)-1].Has(Fields{"next_offset": between(float64(offset+1), 1e9)}).Int("next_offset")
		parts = append(parts, call(from(offset)))
	}
	return parts
}

// callsOf follows the cursor to the end of a walk.
func callsOf(t *T, call func(cursor Args) Result) []Result {
	calls := []Result{call(Args{})}
	for last := calls[0]; !last.Is(Fields{"cursor": absent}); calls = append(calls, last) {
		observed(t, "calls so far", len(calls), between(1, 100))
		last = call(Args{"cursor": last.Text("cursor")})
	}
	return calls
}

// gathered joins the strings at path from every call.
func gathered(calls []Result, path string) []string {
	var all []string
	for _, call := range calls {
		all = append(all, call.Texts(path)...)
	}
	return all
}
