package child

import (
	"os"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// binary is the file that a process was started from.
type binary struct {
	path    string
	started os.FileInfo // nil if it could not be found even then
}

var ownBinary = binaryAt(ownPath())

func binaryAt(path string) binary {
	started, _ := os.Stat(path)
	return binary{path: path, started: started}
}

var errUpgraded = fault.New(model.CodeFetchError, "gopher-mcp was upgraded or removed while it was running.").
	Then("It must be restarted before it can read images and PDFs. Restarting the MCP host does that.")

// check fails if the file has changed. Another version might not understand its job.
func (b binary) check() error {
	if b.started == nil {
		return nil
	}
	now, err := os.Stat(b.path)
	if err != nil || now.Size() != b.started.Size() || !now.ModTime().Equal(b.started.ModTime()) {
		return errUpgraded
	}
	return nil
}
