//go:build !race

package harness

// Slowdown multiplies how long the suite waits for the target.
const Slowdown = 1
