package mcptool

// Result is a value of the generated model.
type Result interface {
	AppendJSON(b []byte) []byte
}

// Style is how an answer repeats its result for the hosts that show a model only text.
type Style int

// The styles. A tool's manifest names its own.
const (
	JSON     Style = iota // one block with the result's JSON
	JSONEach              // one block with the JSON of each of the Batch
	Plain                 // one block with the Text
)

// Answer is a tool's result, with what its text blocks are made from.
type Answer struct {
	Result  Result
	IsError bool

	Style Style
	Batch []Result
	Text  string
}

// AsJSON returns an answer in the JSON style.
func AsJSON(result Result) Answer {
	return Answer{Result: result, Style: JSON}
}

// AsJSONEach returns an answer in the JSONEach style, for a result that holds batch.
func AsJSONEach[Item Result](result Result, batch []Item) Answer {
	answer := Answer{Result: result, Style: JSONEach}
	for _, item := range batch {
		answer.Batch = append(answer.Batch, item)
	}
	return answer
}

// AsPlain returns an answer in the Plain style.
func AsPlain(result Result, text string) Answer {
	return Answer{Result: result, Style: Plain, Text: text}
}
