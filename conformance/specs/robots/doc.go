// Package robots holds the specs of robots.txt.
package robots
