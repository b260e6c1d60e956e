package uri

import "testing"

func TestNormalizeEscapesLeavesAPercentSignThatStartsNone(t *testing.T) {
	for text, want := range map[string]string{
		"%7e%2f":   "~%2F",
		"100%":     "100%",
		"%zz%41%4": "%zzA%4",
	} {
		if got := NormalizeEscapes(text); got != want {
			t.Errorf("%s gives %s, not %s", text, got, want)
		}
	}
}

func TestAMalformedGatewayURLStandsForNothing(t *testing.T) {
	for _, query := range []string{"=example.org+70", "=example.org+70+3z"} {
		if got := Split("https://gopher.floodgap.com/gopher/gw?" + query).Native(); got != "" {
			t.Errorf("%s gives %s", query, got)
		}
	}
}

func TestAPathWithoutASlashIsInTheRoot(t *testing.T) {
	if got := Directory(""); got != "/" {
		t.Errorf("the empty path is in %q", got)
	}
}
