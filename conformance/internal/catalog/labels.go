// Package catalog names the specs. It writes a spec's ID and source as Ginkgo labels, and reads
// the spec's [verdict.Check] back from Ginkgo's tree.
package catalog

import (
	"fmt"
	"net/url"
	"slices"
	"strings"

	"github.com/onsi/ginkgo/v2"
)

// The keys of the label sets.
const (
	idKey     = "id:"
	sourceKey = "source:"
)

// ID labels a node with a part of its specs' IDs.
func ID(part string) ginkgo.Labels {
	return ginkgo.Label(idKey + escape(part))
}

// Source labels a node with the document in which its rules are written.
func Source(document string) ginkgo.Labels {
	return ginkgo.Label(sourceKey + escape(document))
}

// escape percent-encodes the characters that a Ginkgo label may not hold.
func escape(value string) string {
	var escaped strings.Builder
	for _, character := range value {
		if strings.ContainsRune("&|!,()/%", character) {
			fmt.Fprintf(&escaped, "%%%X", character)
		} else {
			escaped.WriteRune(character)
		}
	}
	return escaped.String()
}

// A node is a container or an It.
type node struct {
	text   string
	labels []string
}

// value is that of the node's label with key, or empty.
func (n node) value(key string) string {
	i := slices.IndexFunc(n.labels, func(label string) bool { return strings.HasPrefix(label, key) })
	if i < 0 {
		return ""
	}
	value, _ := url.PathUnescape(n.labels[i][len(key):]) // It reverses escape, and so cannot fail.
	return value
}
