// Package safety holds the specs of the secrecy of input, and the cleaning of text.
package safety
