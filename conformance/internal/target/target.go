// Package target starts or reaches the server under test, in a home and with settings of the suite's choosing.
package target

import (
	"context"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/conformance/internal/mcpclient"
)

// Target is a server under test: a Command that serves stdio, or the URL of a running one.
type Target struct {
	Command []string
	URL     string
	// Token is the bearer token for URL.
	Token string
}

// Home is a directory that stands in for the user's, so that no real pin or identity is touched.
type Home string

// Path joins slash-separated names onto the home.
func (h Home) Path(name string) string {
	return filepath.Join(string(h), filepath.FromSlash(name))
}

// Where the stores are within a home, unless a profile unsets their variables.
const (
	PinsFile     = "stores/tofu.json"
	IdentityDir  = "stores/certs"
	RegistryFile = IdentityDir + "/registry.json"
)

func (h Home) settings() Settings {
	return Settings{
		"HOME":                             string(h),
		"USERPROFILE":                      string(h),
		"XDG_DATA_HOME":                    h.Path("data"),
		"XDG_CONFIG_HOME":                  h.Path("config"),
		"XDG_CACHE_HOME":                   h.Path("cache"),
		"LOCALAPPDATA":                     h.Path("local"),
		"APPDATA":                          h.Path("roaming"),
		"GEMINI_TOFU_STORAGE_PATH":         h.Path(PinsFile),
		"GEMINI_CLIENT_CERTS_STORAGE_PATH": h.Path(IdentityDir),
	}
}

// Cmd prepares the target's command with extra arguments, under [Base] as modified by settings.
func (t Target) Cmd(home Home, settings Settings, args ...string) *exec.Cmd {
	cmd := exec.Command(t.Command[0], slices.Concat(t.Command[1:], args)...)
	// A caller may set cmd.Dir, against which a relative path would be resolved.
	if path, err := filepath.Abs(cmd.Path); err == nil {
		cmd.Path = path
	}
	cmd.Env = Merge(inherited(), home.settings(), Base(), settings).Environ()
	return cmd
}

// inherited is the suite's environment without the settings that its user may have exported.
func inherited() Settings {
	settings := Settings{}
	for _, variable := range os.Environ() {
		name, value, _ := strings.Cut(variable, "=")
		prefix, _, _ := strings.Cut(strings.ToUpper(name), "_")
		if name != "" && prefix != "GOPHER" && prefix != "GEMINI" {
			settings[name] = value
		}
	}
	return settings
}

// Connect opens a session: with a new process, or with the server at URL, whose home
// and settings are its operator's business.
func (t Target) Connect(ctx context.Context, home Home, settings Settings, options mcpclient.Options) (*mcpclient.Client, error) {
	if t.URL != "" {
		options.Token = t.Token
		return mcpclient.Dial(ctx, t.URL, options)
	}
	return mcpclient.Spawn(ctx, t.Cmd(home, settings), options)
}
