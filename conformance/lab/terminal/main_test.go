// Package terminal uses the built binary as a person does, on a pseudo-terminal. Its tests need Linux.
package terminal

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/testbuild"
)

var programs testbuild.Builder

func TestMain(m *testing.M) {
	SetDefaultEventuallyTimeout(30 * time.Second) // it only tells a hang from an answer
	programs.Run(m, "../../..")
}
