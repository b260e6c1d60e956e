package doc

import "testing"

func TestWhatANameSuggests(t *testing.T) {
	type suggestion struct{ text, binary bool }
	for want, names := range map[suggestion][]string{
		{text: true}:   {"/a.b/README", "READ.ME", "a.PDF", "a.epub", "a.tar.xz", "ls.1.gz", "a.gz"},
		{binary: true}: {"A.LBR", "A.ARK", "a.png", "a.iso.xz", "a.tar.Z"},
		{}:             {"A.DQC", "A.COM"},
	} {
		for _, name := range names {
			if got := (suggestion{NameSuggestsText(name), NameSuggestsBinary(name)}); got != want {
				t.Errorf("%s: got %+v", name, got)
			}
		}
	}
}
