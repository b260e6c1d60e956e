package cli

import (
	"math"

	"github.com/gophermcp/gopher-mcp/generated/tools"
)

type readCommand struct {
	URL      string  `json:"url" arg:"" help:"A gemini, gopher, gophers, spartan, nex or finger URL."`
	Format   *string `json:"format" help:"One of text, links or outline."`
	Find     *string `json:"find" help:"Print only the passages that hold this phrase." placeholder:"PHRASE"`
	Section  *string `json:"section" help:"Print only the part under this heading." placeholder:"HEADING"`
	Input    *string `json:"input" help:"Answer a prompt, or search a Gopher index." placeholder:"TEXT"`
	Charset  *string `json:"charset" help:"Decode as this charset, such as cp437."`
	Offset   *int    `json:"offset" help:"Start at this character." placeholder:"N"`
	MaxChars *int    `json:"max_chars" help:"Print at most this many characters, instead of all." placeholder:"N"`
	Saved    bool    `json:"saved" help:"Print the library's copy, with no request."`
	AsOf     *string `json:"as_of" help:"Print the library's copy of this day or instant." placeholder:"DATE"`
}

func (c *readCommand) Run(s *setup) error {
	args, err := arguments(tools.SmolnetRead, c)
	if err != nil {
		return err
	}
	if c.MaxChars == nil {
		args.MaxChars = math.MaxInt
	}
	answer, err := s.Reader.Read(s.ctx, newCall(), args)
	if err != nil {
		return err
	}
	return s.printRead(answer.Result)
}
