package match

import (
	"fmt"
	"slices"

	"github.com/onsi/gomega/types"
)

// A recorder is a fake server, or anything that embeds one.
type recorder interface {
	Requests() []string
	Paths() []string
	Connections() int
}

// HaveReceived matches a fake that got exactly these requests, byte for byte and in order.
func HaveReceived(requests ...string) types.GomegaMatcher {
	return haveRecorded("requests", recorder.Requests, requests)
}

// HaveBeenAskedFor matches a fake that got requests for exactly these paths, in order.
func HaveBeenAskedFor(paths ...string) types.GomegaMatcher {
	return haveRecorded("paths requested", recorder.Paths, paths)
}

// haveRecorded compares bytes, which JSON cannot always carry.
func haveRecorded(name string, record func(recorder) []string, expected []string) types.GomegaMatcher {
	return comparison[recorder]{
		description: fmt.Sprintf("have the %s %q", name, expected),
		differences: func(server recorder) []string {
			if actual := record(server); !slices.Equal(actual, expected) {
				return []string{difference(name, fmt.Sprintf("%q", expected), fmt.Sprintf("%q", actual))}
			}
			return nil
		},
	}
}

// BeUntouched matches a fake to which nothing has connected.
func BeUntouched() types.GomegaMatcher {
	return comparison[recorder]{
		description: "be untouched",
		differences: func(server recorder) []string {
			if connections := server.Connections(); connections > 0 {
				return []string{difference("connections", "0", fmt.Sprint(connections))}
			}
			return nil
		},
	}
}
