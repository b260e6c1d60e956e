// Package documents holds the specs of document formats and images.
package documents
