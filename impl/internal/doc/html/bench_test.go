package html

import (
	"strings"
	"testing"

	"github.com/gophermcp/gopher-mcp/impl/internal/doc"
)

func BenchmarkDecode(b *testing.B) {
	const entry = `<div class="entry"><h2>The tide at dusk</h2>` + "\n" +
		`<p>The boats come in when the tide turns, and <em>the nets</em> are hung to dry &amp; mend along the quay. ` +
		`<a href="/harbour.html">More on the harbour</a></p></div>` + "\n"
	source := doc.Source{URL: "gemini://h/page", Body: strings.Repeat(entry, 1<<20/len(entry))}
	b.ReportAllocs()
	for b.Loop() {
		if _, err := Decode(b.Context(), source); err != nil {
			b.Fatal(err)
		}
	}
}
