package kit

import (
	"fmt"
)

// ChainOf makes /0 lead to /length, and returns the paths that redirect.
func (s *Site) ChainOf(length int) []string {
	hops := Numbered("/%d", 0, length)
	for i, hop := range hops {
		s.Redirects(hop, fmt.Sprint("/", i+1))
	}
	return hops
}
