package child

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"strconv"
	"time"
)

const (
	// maxGoMemory leaves room for the binary's own pages, which the runtime does not count.
	maxGoMemory = maxMemory - 15_000_000
	// collectAbove is where the collector starts to work harder, so that garbage alone never ends a job.
	collectAbove = 320_000_000

	watchInterval = 2 * time.Millisecond

	// outOfMemory is also how the Go runtime puts it.
	outOfMemory = "out of memory"
)

// ServeIfChild does the job and exits if this process was started for it, and otherwise returns at once.
// Called from init, it lets any binary that links the job be its own child, a test binary too,
// and it runs before any flag, setting or .env file is read.
func (j Job[Options, Answer]) ServeIfChild() {
	if len(os.Args) != 4 || os.Args[1] != j.flag() {
		return
	}
	if err := j.serve(os.Args[2], os.Args[3]); err != nil {
		quit(err.Error())
	}
	os.Exit(0)
}

func (j Job[Options, Answer]) serve(fileSize, encodedOptions string) error {
	var options Options
	size, errSize := strconv.ParseUint(fileSize, 10, 31)
	errOptions := json.Unmarshal([]byte(encodedOptions), &options)
	if err := errors.Join(errSize, errOptions); err != nil {
		return err
	}

	signal.Ignore(os.Interrupt) // a terminal sends it to the parent too, which decides
	runtime.GOMAXPROCS(4)       // the watchers must run even beside code that cannot be preempted
	debug.SetMemoryLimit(collectAbove)
	go watchMemory()

	file := make([]byte, size)
	if _, err := io.ReadFull(os.Stdin, file); err != nil {
		return err
	}
	go watchParent()

	answer, err := j.Work(file, options, func() {
		limitProcessorTime(j.Deadline)
		fmt.Println() // which tells the parent, and is only white space before the answer
	})
	if err != nil {
		return err
	}
	encoder := json.NewEncoder(os.Stdout)
	encoder.SetEscapeHTML(false)
	return encoder.Encode(answer)
}

// watchParent ends the process when its input closes. Every system does that when the parent dies.
func watchParent() {
	_, _ = io.Copy(io.Discard, os.Stdin)
	os.Exit(1)
}

// watchMemory ends the process when it holds too much. A large block counts as soon as it is allocated,
// which is long before its pages have been filled.
func watchMemory() {
	samples := []metrics.Sample{
		{Name: "/memory/classes/total:bytes"},
		{Name: "/memory/classes/heap/released:bytes"},
		{Name: "/memory/classes/heap/free:bytes"},
	}
	for range time.Tick(watchInterval) {
		metrics.Read(samples)
		inUse := samples[0].Value.Uint64() - samples[1].Value.Uint64() - samples[2].Value.Uint64()
		if inUse > maxGoMemory {
			quit(outOfMemory)
		}
	}
}

func quit(reason string) {
	fmt.Fprintln(os.Stderr, reason)
	os.Exit(1)
}
