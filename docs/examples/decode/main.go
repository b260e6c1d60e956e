// Command decode shows how a Go program reads a result by its kind:
//
//	gopher-mcp read --json gemini://example.org/ | go run ./docs/examples/decode
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"github.com/gophermcp/gopher-mcp/generated/model"
)

func main() {
	if err := describe(os.Stdin); err != nil {
		log.Fatal(err)
	}
}

func describe(in io.Reader) error {
	data, err := io.ReadAll(in)
	if err != nil {
		return err
	}
	result, err := model.UnmarshalReadResult(data)
	if err != nil {
		return err
	}
	switch result := result.(type) {
	case *model.Page:
		fmt.Printf("%q has %d characters\n", result.Title, result.TotalChars)
	case *model.Prompt:
		fmt.Printf("the server asks %q\n", result.Prompt)
	case *model.ErrorResult:
		fmt.Printf("%s: %s\n", result.Error.Code, result.Error.Message)
	default:
		fmt.Printf("a %T\n", result)
	}
	return nil
}
