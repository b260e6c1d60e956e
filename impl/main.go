// Package impl is the server.
package impl

// Main runs.
func Main() int { return 2 }
