package fault

// Hint is a next step that reads differently to a model, which has tools, and to a person, who has commands.
// The linter fails a front end that leaves one without words.
type Hint int

// Wording is how one front end says each hint.
type Wording func(Hint) string

// The hints.
const (
	NoHint Hint = iota

	// URLs and input.
	UseGopherTool
	UseGeminiTool
	UseWebTool
	UseOtherTool
	UseTelnet
	LeaveInputOut
	AnswerPrompt
	ResubmitInput
	SendInputAgain
	FollowIfWanted

	// Replies.
	ReadOrSaveAll
	ReadWhatCame
	RetryOrReadWhatCame
	ReadImageOrSave
	SaveFile
	SaveArchive
	LookAtImage
	PassCharset
	ContinueAtOffset
	RespectRobots
	AllowLocalHosts
	CheckProxy

	// Searches and feeds.
	StartAtDirectory
	ReadToSeeWhatItIs
	FollowFirst
	ListUnread
	MarkRead

	// The library.
	ListLibrary
	WatchSave
	SaveSite
	ResumeSave
	FinishSave
	RaisePageLimit
	NameASite
	RefreshSite
	ReadSavedCopy

	// Pins and identities.
	AcceptCertificate
	CheckClock
	CheckStore
	ListPins
	ListIdentities
	CreateIdentity
	IdentityNotAllowed
	CheckIdentityExpiry
	UseOrRemoveIdentity
	RestoreIdentity
)
