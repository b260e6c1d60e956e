export CGO_ENABLED := 0

# How long make fuzz gives each target.
FUZZTIME ?= 2m
# A second server for make bench to alternate with, as a command line.
COMPARE ?=
# Which hosts make hosts runs; all of them by default.
HOSTS ?=

SERVER := ./generated/cmd/gopher-mcp
SUITE := ./conformance/cmd/gopher-mcp-conformance

.PHONY: build test cover demo check race fuzz limits soak interop hosts bench dist

build:
	go build -trimpath -o bin/ $(SERVER) $(SUITE)

# These take longest, or wait, so they start first.
SLOW := ./conformance ./conformance/lab/robustness $(addprefix ./impl/internal/,store/library site server tool/fetch tool/feed)

# Vetting is left to make check. Tests and specs often wait, so they run in more processes than a small machine has cores.
# -short repeats over HTTP only the rules that a transport could break. make race repeats them all.
test: export TEST_PROGRAMS := $(CURDIR)/.cache/test
test:
	go build -ldflags=-w -o "$$TEST_PROGRAMS/" $(SERVER) $(SUITE) ./conformance/internal/stub
	go test -short -vet=off -p 4 $(SLOW) $$(go list ./... | grep -v /conformance/specs)
	go tool ginkgo --vet=off --procs=6 ./conformance/specs

# Counts what the suite reaches in the built server, and what the tests beside the code add to that.
cover: export TEST_PROGRAMS := $(CURDIR)/.cache/cover
cover: export GOCOVERDIR := $(CURDIR)/.cache/cover/counts
cover:
	rm -rf .cache/cover && mkdir -p .cache/cover/counts
	go build -cover -coverpkg=./impl/...,$(SERVER) -o .cache/cover/ $(SERVER)
	go build -o .cache/cover/ $(SUITE)
	go tool ginkgo --vet=off --procs=6 ./conformance/specs
	go test -vet=off -count 1 ./conformance/lab/robustness
	go tool covdata textfmt -i .cache/cover/counts -o .cache/cover/binary.txt
	go test -vet=off -coverpkg=./impl/internal/... -coverprofile .cache/cover/all.txt ./impl/internal/...
	sed 1d .cache/cover/binary.txt >> .cache/cover/all.txt
	go tool cover -html .cache/cover/all.txt -o .cache/cover/all.html
	@go tool cover -func .cache/cover/all.txt | awk '$$NF == "0.0%" { print "never run:", $$1, $$2 }'
	@for profile in binary all; do go tool cover -func .cache/cover/$$profile.txt | awk 'END { print "'$$profile':", $$NF }'; done

demo: build
	go run ./conformance/lab/demo bin/gopher-mcp

# Needs golangci-lint on the PATH. Its own gochecksumtype cannot see a union from another package.
check:
	go run ./gen -check
	go mod tidy -diff
	go vet -tags hosts,interop,limits ./...
	go tool go-check-sumtype -default-signifies-exhaustive=false ./generated/model ./impl/... ./conformance/...
	golangci-lint run --build-tags hosts,interop,limits ./...

# GOFLAGS reaches the server that the suite builds, so the detector watches it too. The decoders are left out:
# they share nothing, and under the detector PDFium takes longer to compile than its deadline.
# So is the spec of 80,000 links, which SQLite then needs most of a search's deadline to store.
race: export CGO_ENABLED := 1
race: export GOFLAGS := $(shell go env GOFLAGS) -race
race:
	go test $$(go list ./impl/... | grep -v '/doc/\|/app$$\|/packaging/') ./impl/internal/doc/child
	go test ./conformance -run OverHTTP
	go test ./conformance/specs -ginkgo.randomize-all -ginkgo.skip 'PDF|more links than a walk can hold'

# Left alone, Go spends up to a minute on shortening each new input, and little time on fuzzing.
fuzz:
	@go test -list '^Fuzz' ./impl/... | \
	awk '/^Fuzz/ { names[n++] = $$1 } /^ok/ { while (n > 0) print $$2, names[--n] }' | \
	while read -r package name; do \
		echo "$$package $$name"; \
		go test -run '^$$' -fuzz "^$$name\$$" -fuzztime $(FUZZTIME) -fuzzminimizetime 100x "$$package" || exit 1; \
	done

limits:
	go test -tags limits -count 1 -timeout 20m -v -run Limits ./conformance/lab/robustness

soak: build
	go run ./conformance/lab/soak -- bin/gopher-mcp

interop: build
	conformance/lab/interop/run
	conformance/lab/interop/typescript

hosts: build
	conformance/lab/hosts/run $(HOSTS)

bench: build
	go run ./conformance/lab/bench $(if $(COMPARE),--compare '$(COMPARE)') -- bin/gopher-mcp
	go test -run '^$$' -bench Scale -benchtime 1x -timeout 30m ./impl/internal/store/library

dist:
	impl/packaging/dist
