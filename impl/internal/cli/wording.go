package cli

import "github.com/gophermcp/gopher-mcp/impl/internal/fault"

// word is the fault.Wording for a person.
func word(hint fault.Hint) string { return wordings[hint] }

const (
	allowLocal   = "To allow it, set GEMINI_ALLOW_LOCAL_HOSTS=true for Gemini, or GOPHER_ALLOW_LOCAL_HOSTS=true."
	readWhatCame = "If it is text, gopher-mcp read prints it as far as it came."
	resumeSave   = "To go on from there, run: gopher-mcp library save URL"
	saveFile     = "You can save it with: gopher-mcp get URL -o FILE"
)

//exhaustive:enforce
var wordings = map[fault.Hint]string{
	fault.NoHint: "",

	fault.UseGopherTool:  "Use gopher-mcp read for this URL.",
	fault.UseGeminiTool:  "Use gopher-mcp read for this URL.",
	fault.UseWebTool:     "gopher-mcp does not read the web; use a browser.",
	fault.UseOtherTool:   "gopher-mcp reads only the small internet's schemes.",
	fault.UseTelnet:      "You can open it with a telnet or CSO client.",
	fault.LeaveInputOut:  "Leave --input out. To look for words in a page, use --find.",
	fault.AnswerPrompt:   "Repeat the command on that URL, with the answer as --input.",
	fault.ResubmitInput:  "If submitting it again is harmless, repeat the command.",
	fault.SendInputAgain: "The new URL is shown without your input. Give the input again with it.",
	fault.FollowIfWanted: "Read the new URL only if you want that.",

	fault.ReadOrSaveAll:       "You can save all of it with: gopher-mcp get URL -o FILE",
	fault.ReadWhatCame:        readWhatCame,
	fault.RetryOrReadWhatCame: "Try again. " + readWhatCame,
	fault.ReadImageOrSave:     saveFile,
	fault.SaveFile:            saveFile,
	fault.SaveArchive:         "Save the whole archive with: gopher-mcp get URL -o FILE",
	fault.LookAtImage:         saveFile,
	fault.PassCharset:         "If it looks garbled, pass --charset, such as gbk, koi8-r or cp437.",
	fault.ContinueAtOffset:    "repeat the command with --offset",
	fault.RespectRobots:       "You can still open single pages with gopher-mcp read.",
	fault.AllowLocalHosts:     allowLocal,
	fault.CheckProxy:          "Check GOPHER_MCP_PROXY, and that the proxy is running.",

	fault.StartAtDirectory:  "Start at the site's directory. For the site's own search, use gopher-mcp read --input.",
	fault.ReadToSeeWhatItIs: "gopher-mcp read shows what it is.",
	fault.FollowFirst:       "No feed is followed. Give a URL, or run: gopher-mcp library follow URL",
	fault.ListUnread:        "gopher-mcp feed lists what is unread.",
	fault.MarkRead:          "gopher-mcp feed marks what it has printed as read.",

	fault.ListLibrary:    "gopher-mcp library list shows what the library holds.",
	fault.WatchSave:      "gopher-mcp library list shows the progress.",
	fault.SaveSite:       "To read the rest, run: gopher-mcp library save URL",
	fault.ResumeSave:     resumeSave,
	fault.FinishSave:     resumeSave,
	fault.RaisePageLimit: "To get further, save it again with a higher --max-pages.",
	fault.NameASite:      "Search a site with gopher-mcp search URL WORDS, or browse with gopher-mcp read URL.",
	fault.RefreshSite:    "For what is newer, search the site with --refresh.",
	fault.ReadSavedCopy:  "The library has a copy: repeat the command with --saved.",

	fault.AcceptCertificate:   "If you accept the new certificate, run: gopher-mcp trust remove HOST",
	fault.CheckClock:          "Check this computer's clock, or try again after that time.",
	fault.CheckStore:          "Check the file that is named above. Nothing in it was changed.",
	fault.ListPins:            "gopher-mcp trust list shows the pins.",
	fault.ListIdentities:      "gopher-mcp identity list shows the identities.",
	fault.CreateIdentity:      "To make an identity for this capsule, run: gopher-mcp identity create URL",
	fault.IdentityNotAllowed:  "The identity that was sent is not allowed here. A new one will not help.",
	fault.CheckIdentityExpiry: "The capsule finds it invalid. gopher-mcp identity list shows if it has expired.",
	fault.UseOrRemoveIdentity: "Use that identity, or remove it first if you want a new one.",
	fault.RestoreIdentity:     "gopher-mcp identity import restores them.",
}
