package cli

import (
	"math"
	"os"
	"runtime"
	"runtime/debug"
	"strings"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/impl/internal/memory"
)

func TestAFileOfSettingsIsReadAsItWasMeant(t *testing.T) {
	t.Chdir(t.TempDir())
	const name = "GOPHER_MCP_AUTH_TOKEN"
	read := func(content string) (string, error) {
		NewWithT(t).Expect(os.WriteFile("a.env", []byte(content), 0o600)).To(Succeed())
		file, err := readEnvFile("a.env")
		return file.values[name], err
	}
	inUTF16 := "\xff\xfe" + strings.Join(strings.Split(name+"=tea\r\n", ""), "\x00") + "\x00"
	for content, want := range map[string]string{
		name + "=tea\n" + strings.ToLower(name) + "=": "tea",

		inUTF16:                              "tea",
		name + "=caf\xe9":                    "café",
		name + `=" tea "`:                    "tea",
		name + `='a$B\c'`:                    `a$B\c`,
		name + `=a\b`:                        `a\b`,
		name + `="a\\b\"c\$D"`:               `a\b"c$D`,
		name + `="#tea"`:                     "#tea",
		name + "=\n" + name + "=tea":         "tea",
		"OTHER=\"a\\b$C\"\n" + name + "=tea": "tea",
	} {
		NewWithT(t).Expect(read(content)).To(Equal(want), content)
	}
	for content, complaint := range map[string]string{
		"GEMINI_TOFU_ENABLED=on\r" + name + " = “secret”": "curly quotes",

		name + "=‘secret’":               "curly quotes",
		name + "=secret${UNSET}":         "single quotes",
		name + "=secret$1":               "single quotes",
		"export " + name + `="secret\n"`: "single quotes",
		name + `="secret`:                "not closed",
	} {
		_, err := read(content)
		NewWithT(t).Expect(err).To(MatchError(And(ContainSubstring(complaint), Not(ContainSubstring("secret")))), content)
	}
}

func TestTheSettingsFileTakesAnyPathThatIsNotRelative(t *testing.T) {
	u := newUser(t)
	u.write("gopher-mcp/settings.env", "GOPHER_MCP_LIBRARY_PATH=:memory:\n"+
		"GEMINI_TOFU_STORAGE_PATH=~/pins.json\nGEMINI_CLIENT_CERTS_STORAGE_PATH='$HOME'\n")
	u.Expect(os.Mkdir(".env", 0o700)).To(Succeed()) // as Python's virtual environments are often named
	listed := u.run("settings")
	u.Expect(listed).To(endWith(0, MatchRegexp(`\ANAME +VALUE +FROM\n`), MatchRegexp(`\Asettings file: \$HOME.gopher-mcp.settings\.env\n`)))

	_, defaults, _ := strings.Cut(listed.Stdout, " default\n")
	u.Expect(strings.Count(listed.Stdout, "settings.env\n")).To(Equal(3))
	u.Expect(defaults).NotTo(MatchRegexp(`(settings\.env|environment)\n`), "what is set comes first")
	u.Expect(u.run("settings --json")).To(endWith(0, HavePrefix(`[{"name":`), ""))
}

func TestABadSettingStopsEveryCommandWithStatus2(t *testing.T) {
	u := newUser(t)
	u.write("a.env", "GEMINI_TIMEOUT_SECONDS=never\n")
	t.Setenv("GOPHER_TIMEOUT_SECONDS", "soon")
	t.Setenv("GOPHER_MCP_LOG_FILE_PATH", u.home)
	stopped := u.run("--env-file a.env read $SITE/")
	u.Expect(stopped).To(endWith(2, "", Not(BeEmpty())))
	u.Expect(strings.Split(strings.TrimSpace(stopped.Stderr), "\n")).To(ConsistOf(
		HavePrefix("gopher-mcp: configuration error: GOPHER_TIMEOUT_SECONDS"),
		HavePrefix("gopher-mcp: configuration error: a.env: GEMINI_TIMEOUT_SECONDS"),
		HavePrefix("gopher-mcp: configuration error: GOPHER_MCP_LOG_FILE_PATH"),
	))
	u.Expect(u.site.Requests()).To(BeEmpty())
}

func TestAProblemThatNamesNoVariableBlamesNoFile(t *testing.T) {
	files := sources{newSource("a.env", map[string]string{"A": "b"})}
	NewWithT(t).Expect(files.blame(os.ErrInvalid)).To(MatchError(os.ErrInvalid.Error()))
}

func TestTheCollectorIsTunedUnlessGosOwnVariablesAreSet(t *testing.T) {
	const cache = 1 << 30
	u := newUser(t)
	t.Setenv("GOPHER_MCP_MAX_CACHE_BYTES", "1073741824")
	defer debug.SetGCPercent(debug.SetGCPercent(100))
	defer debug.SetMemoryLimit(debug.SetMemoryLimit(math.MaxInt64))
	tuningWith := func(gogc, limit string) []int64 {
		t.Setenv("GOGC", gogc)
		t.Setenv("GOMEMLIMIT", limit)
		u.does("settings")
		return []int64{int64(debug.SetGCPercent(100)), debug.SetMemoryLimit(math.MaxInt64)}
	}
	u.Expect(tuningWith("", "")).To(Equal([]int64{200, memory.Total(cache)}))
	u.Expect(tuningWith("50", "")).To(Equal([]int64{100, math.MaxInt64}))
	u.Expect(tuningWith("", "1GiB")).To(Equal([]int64{100, math.MaxInt64}))
}

func TestASettingsFileThatCannotBeLookedForStopsStartUp(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("it takes a file in the place of a folder for a missing folder")
	}
	u := newUser(t)
	u.write("gopher-mcp", "GOPHER_ALLOWED_HOSTS=example.org\n")
	u.Expect(u.run("settings")).To(endWith(2, "", ContainSubstring("settings.env")))
}
