// Package fetching holds the specs of what the fetch tools share: URLs, windows, batches, charsets and the cache.
package fetching
