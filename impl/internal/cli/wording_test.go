package cli

import (
	"regexp"
	"strings"
	"testing"

	"github.com/alecthomas/kong"
	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

func TestAHintNamesTheCommandOrFlagThatHelps(t *testing.T) {
	for remedy, hints := range map[string][]fault.Hint{
		"gopher-mcp read": {
			fault.UseGopherTool, fault.UseGeminiTool, fault.ReadWhatCame, fault.RetryOrReadWhatCame,
			fault.RespectRobots, fault.ReadToSeeWhatItIs,
		},
		": gopher-mcp get URL -o FILE": {
			fault.ReadOrSaveAll, fault.ReadImageOrSave, fault.SaveFile, fault.SaveArchive, fault.LookAtImage,
		},
		": gopher-mcp library save URL":    {fault.SaveSite, fault.ResumeSave, fault.FinishSave},
		": gopher-mcp library follow URL":  {fault.FollowFirst},
		": gopher-mcp trust remove HOST":   {fault.AcceptCertificate},
		": gopher-mcp identity create URL": {fault.CreateIdentity},
		"gopher-mcp search URL WORDS":      {fault.NameASite},
		"gopher-mcp feed":                  {fault.ListUnread, fault.MarkRead},
		"gopher-mcp library list":          {fault.ListLibrary, fault.WatchSave},
		"gopher-mcp trust list":            {fault.ListPins},
		"gopher-mcp identity list":         {fault.ListIdentities, fault.CheckIdentityExpiry},
		"gopher-mcp identity import":       {fault.RestoreIdentity},
		"--input":                          {fault.AnswerPrompt, fault.LeaveInputOut, fault.StartAtDirectory},
		"--charset":                        {fault.PassCharset},
		"--offset":                         {fault.ContinueAtOffset},
		"--max-pages":                      {fault.RaisePageLimit},
		"--refresh":                        {fault.RefreshSite},
		"--saved":                          {fault.ReadSavedCopy},
		"GOPHER_MCP_PROXY":                 {fault.CheckProxy},
		"GEMINI_ALLOW_LOCAL_HOSTS=true":    {fault.AllowLocalHosts},
		"browser":                          {fault.UseWebTool},
		"telnet":                           {fault.UseTelnet},
	} {
		for _, hint := range hints {
			NewWithT(t).Expect(word(hint)).To(ContainSubstring(remedy))
		}
	}
}

func TestEveryHintHasWordsWhoseFlagsAndSettingsExist(t *testing.T) {
	g := NewWithT(t)
	var flags []string
	for _, command := range kong.Must(new(commands)).Model.Leaves(false) {
		for _, flag := range command.Flags {
			flags = append(flags, "--"+flag.Name)
		}
	}
	name := regexp.MustCompile(`--[a-z-]+|\w+_\w+`)
	for hint := fault.NoHint + 1; int(hint) < len(wordings); hint++ {
		g.Expect(word(hint)).NotTo(BeEmpty(), "hint %d", hint)
		for _, named := range name.FindAllString(word(hint), -1) {
			if strings.HasPrefix(named, "--") {
				g.Expect(flags).To(ContainElement(named))
			} else {
				g.Expect(named).To(Satisfy(isSetting))
			}
		}
	}
}
