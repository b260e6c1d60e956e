//go:build !linux

package usage

// Available says whether [Of] has figures.
const Available = false

// Of returns zeros.
func Of(int) (Usage, error) {
	return Usage{}, nil
}
