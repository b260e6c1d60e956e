//go:build race

package harness

// Slowdown allows for the race detector, under which SQLite runs many times slower.
const Slowdown = 4
