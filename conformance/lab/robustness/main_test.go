// Package robustness drives the built binary through bad servers, bad hosts and crashes.
// These promises are this program's own, so they are no part of the conformance suite.
package robustness

import (
	"testing"
	"time"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/internal/testbuild"
)

// patience bounds every wait. It is long because it only tells a hang from an answer.
const patience = 30 * time.Second

var programs testbuild.Builder

func TestMain(m *testing.M) {
	SetDefaultEventuallyTimeout(patience)
	programs.Run(m, "../../..")
}
