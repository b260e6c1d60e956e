// Package reading holds the specs of smolnet_read, its protocols, and the text block.
package reading
