package cli

import (
	"errors"
	"io/fs"
	"path/filepath"
	"strings"
	"testing"
)

func TestSafeName(t *testing.T) {
	for path, want := range map[string]string{
		"/a/caf%C3%A9%20noir.gmi":  "café noir.gmi",
		"/caf%E9.txt":              "café.txt",
		"/docs/":                   "docs",
		"/":                        "index",
		"":                         "index",
		"/%2E%2E":                  "index",
		"/..%2F..%2F.ssh%2Fconfig": "ssh_config",
		"/..%5C..%5Cboot.ini":      "boot.ini",
		"/.bashrc":                 "bashrc",
		"/-rf":                     "rf",
		"/a%0A%1B%5B2Jb%00.txt":    "ab.txt",
		"/a%E2%80%AEtxt.exe":       "atxt.exe",
		"/C:a.txt:stream.%20":      "C_a.txt_stream",
		"/nul.txt":                 "_nul.txt",
		"/COM1":                    "_COM1",
		"/lpt2.txt":                "_lpt2.txt",
		"/common":                  "common",
		"/com":                     "com",
		"/tea1":                    "tea1",
		"/com%C2%B2":               "_com²",
		"/con%20.tar.gz":           "_con .tar.gz",
		"/prn":                     "_prn",
		"/aux.c":                   "_aux.c",
		"/conin$":                  "_conin$",
		"/conout$":                 "_conout$",
		"/%20~_a":                  "a",
		`/a%2F%5C:*%3F"<>|b`:       "a_________b",

		"/" + strings.Repeat("é", 300) + ".tar.gz": strings.Repeat("é", 100) + ".tar.gz",
		"/" + strings.Repeat("a", 201):             strings.Repeat("a", 200),
		"/a." + strings.Repeat("b", 300):           "a." + strings.Repeat("b", 19),
	} {
		if got := safeName(path); got != want {
			t.Errorf("%q gives %q, want %q", path, got, want)
		}
	}
}

func TestOnlyANameThatIsTakenLeadsToTheNext(t *testing.T) {
	if _, err := claimName(filepath.Join(t.TempDir(), "nowhere", "a")); !errors.Is(err, fs.ErrNotExist) {
		t.Errorf("a folder that is not there gives %v", err)
	}
}
