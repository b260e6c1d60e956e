package tool

// StartingPoints is for someone who has a subject and no URL.
const StartingPoints = "Places to start: " +
	"gopher://gopher.floodgap.com/7/v2/vs (Veronica-2, which searches Gopher's titles) and " +
	"gopher://gopherpedia.com/7/lookup (Wikipedia) take input. " +
	"gemini://gemi.dev/cgi-bin/wp.cgi/search (Wikipedia) does too. " +
	"gopher://gopher.floodgap.com/ and gemini://kennedy.gemi.dev/observatory/known-hosts lead to other sites. " +
	"gopher://i-logout.cz/1/bongusta and gemini://cosmos.skyjake.fi/ gather new posts."
