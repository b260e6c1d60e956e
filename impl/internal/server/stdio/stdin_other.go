//go:build !unix

package stdio

import "os"

// Stdin returns standard input, and what undoes any change to it.
func Stdin() (in *os.File, restore func()) { return os.Stdin, func() {} }
