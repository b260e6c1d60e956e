// Package kit is the vocabulary that the specs of several subjects share. They import it with a dot.
package kit
