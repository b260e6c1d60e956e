// Package gophermcp is the root of the module. Running go generate here
// rewrites generated and docs/reference from the files in schema.
package gophermcp

//go:generate go run ./gen
