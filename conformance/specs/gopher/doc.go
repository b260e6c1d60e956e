// Package gopher holds the specs of Gopher requests and replies.
package gopher
