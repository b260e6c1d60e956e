package robustness

// result holds the members that the tests look at, from any tool.
type result struct {
	Kind  string
	Error struct {
		Code     string
		NextStep string `json:"next_step"`
	}
	Batch       []result `json:"result"`
	Incomplete  string
	Problems    []struct{ Code, Message string }
	NotRead     []struct{ Reason string } `json:"not_read"`
	Fingerprint string
	Sites       []struct {
		State string
		Pages int
	}
	// text is the whole reply as JSON.
	text string
}

// whole reports whether the result admits to no failure and to nothing missing.
func (r result) whole() bool {
	if len(r.Batch) > 0 {
		return r.Batch[0].whole()
	}
	return r.Kind != "error" && r.Incomplete == "" && len(r.Problems) == 0 && len(r.NotRead) == 0
}

// code is the error's code, wherever the tool puts it.
func (r result) code() string {
	switch {
	case len(r.Batch) > 0:
		return r.Batch[0].code()
	case len(r.Problems) > 0:
		return r.Problems[0].Code
	default:
		return r.Error.Code
	}
}
