package server

import "github.com/gophermcp/gopher-mcp/impl/internal/fault"

// word is the fault.Wording for a model.
func word(hint fault.Hint) string { return wordings[hint] }

const readWhatCame = "If it is text, smolnet_read returns it as far as it came."

//exhaustive:enforce
var wordings = map[fault.Hint]string{
	fault.NoHint: "",

	fault.UseGopherTool:  "Use gopher_fetch or smolnet_read for this URL.",
	fault.UseGeminiTool:  "Use gemini_fetch or smolnet_read for this URL.",
	fault.UseWebTool:     "This server does not read the web; use a web tool.",
	fault.UseOtherTool:   "smolnet_read reads the small internet's schemes; other URLs need another tool.",
	fault.UseTelnet:      "The user can open it with a telnet or CSO client.",
	fault.LeaveInputOut:  "Leave input out. To look for words in a page, use find.",
	fault.AnswerPrompt:   "Read this url again with the answer as input.",
	fault.ResubmitInput:  "If submitting it again is harmless, repeat the call with refresh and without offset.",
	fault.SendInputAgain: "The target's query repeats the input, so new_url leaves it out. Send the input again with it.",
	fault.FollowIfWanted: "Read new_url only if the user wants that.",

	fault.ReadOrSaveAll:       readWhatCame + " The user can save all of it with: gopher-mcp get URL -o FILE",
	fault.ReadWhatCame:        readWhatCame,
	fault.RetryOrReadWhatCame: "Try again. " + readWhatCame,
	fault.ReadImageOrSave:     "smolnet_read opens images, PDFs and archives; the user can save any file with: gopher-mcp get URL -o FILE",
	fault.SaveFile:            "The user can save it with: gopher-mcp get URL -o FILE",
	fault.PassCharset:         "If it looks garbled, read it again and pass charset, such as gbk, koi8-r or cp437.",
	fault.SaveArchive:         "The user can save the whole archive with: gopher-mcp get URL -o FILE",
	fault.LookAtImage: "An image block is attached. If you cannot see it, say so and do not guess what it shows. " +
		"The user can save it with: gopher-mcp get URL -o FILE",
	fault.ContinueAtOffset: "repeat the call with offset",
	fault.RespectRobots:    "Respect that. The user can open the page in a client of their own.",
	fault.AllowLocalHosts:  "Only the user can allow that, in this server's settings.",
	fault.CheckProxy:       "Ask the user to check the proxy.",

	fault.StartAtDirectory:  "Start at the site's directory. To use the site's own search, call smolnet_read with input.",
	fault.ReadToSeeWhatItIs: "smolnet_read shows what it is.",
	fault.FollowFirst:       "No feed is followed. Pass urls, or follow one with smolnet_library_update.",
	fault.ListUnread:        "Call smolnet_feed without urls, and use the mark in its result.",
	fault.MarkRead: "Once the user has these, pass mark to smolnet_library_update's mark_read. " +
		"Offsets then start again at 0.",

	fault.ListLibrary: "smolnet_library_list shows what the library holds.",
	fault.WatchSave:   "smolnet_search answers from what has come so far, and smolnet_library_list shows the progress.",
	fault.SaveSite:    "To read the rest in the background, call smolnet_library_update with action save.",
	fault.ResumeSave:  "Saving it again goes on from there.",
	fault.FinishSave: "The save pauses when this host closes. " +
		"The user can finish it in a terminal with: gopher-mcp library save URL",
	fault.RaisePageLimit: "Saving it again with a higher max_pages gets further.",
	fault.NameASite:      "Pass the url of a site to search it, or browse with smolnet_read.",
	fault.RefreshSite:    "For what is newer, search the site with refresh.",
	fault.ReadSavedCopy:  "The library has a copy: pass saved to read it.",

	fault.AcceptCertificate: "Tell the user. Only if they accept the new certificate, " +
		"pin presented_fingerprint with gemini_trust_update.",
	fault.CheckClock: "Ask the user to check this computer's clock, or try again after that time.",
	fault.CheckStore: "Ask the user to check that file: the log has its path and the cause. " +
		"It is read again on the next call.",
	fault.ListPins:       "gemini_trust_list shows the pins.",
	fault.ListIdentities: "gemini_client_cert_list shows each identity's URL and fingerprint.",
	fault.CreateIdentity: "Ask the user whether to make an identity for this capsule. " +
		"If they agree, create it with gemini_client_cert_update and fetch again.",
	fault.IdentityNotAllowed: "The identity that was sent is not allowed here. A new one will not help; tell the user.",
	fault.CheckIdentityExpiry: "The capsule finds the identity invalid. Check with gemini_client_cert_list " +
		"whether it has expired, and ask the user before replacing it.",
	fault.UseOrRemoveIdentity: "Use that identity, or remove it first if the user wants a new one.",
	fault.RestoreIdentity:     "The user can restore them with gopher-mcp identity import.",
}
