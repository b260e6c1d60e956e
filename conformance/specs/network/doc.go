// Package network holds the specs of connections: the guard, the proxy, pacing, limits and failures.
package network
