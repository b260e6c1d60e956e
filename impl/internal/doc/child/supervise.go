package child

import (
	"context"
	"os"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/model"
	"github.com/gophermcp/gopher-mcp/impl/internal/fault"
)

// process is a running child.
type process struct {
	*os.Process
	begun <-chan struct{}
	ended <-chan error
}

// supervise waits for a child to end. It kills one that is late, no longer wanted, or about to pass maxMemory.
// The child watches its memory too, but its watcher stands still while its collector waits for a long copy.
func (p process) supervise(ctx context.Context, deadline time.Duration) error {
	const growthBetweenLooks = 4_000_000
	look := time.Tick(watchInterval)
	allowed := maxPreparation
	late := time.After(allowed)
	var unwanted <-chan struct{}
	for {
		select {
		case err := <-p.ended:
			return err
		case <-p.begun:
			p.begun = nil
			allowed = deadline
			late = time.After(allowed)
			unwanted = ctx.Done()
		case <-unwanted:
			return p.kill(ctx.Err())
		case <-late:
			return p.kill(tooSlow(allowed))
		case <-look:
			if residentBytes(p.Process) > maxMemory-growthBetweenLooks {
				return p.kill(ErrTooLarge)
			}
		}
	}
}

func (p process) kill(cause error) error {
	_ = p.Kill() // it may have ended
	<-p.ended
	return cause
}

func tooSlow(allowed time.Duration) error {
	return fault.New(model.CodeFetchError, "Decoding the file took more than %g seconds.", allowed.Seconds()).
		Then("The computer may have been busy. Try once more, later.")
}
