GO ?= go
export CGO_ENABLED := 0

.PHONY: build test race generate check-generated lint fuzz

build:
	$(GO) build -trimpath -o bin/ ./generated/cmd/gopher-mcp ./conformance/cmd/gopher-mcp-conformance

test:
	$(GO) test ./...

generate:
	$(GO) generate .

check-generated:
	$(GO) run ./gen -check
