version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - exhaustive
    - gocritic
    - intrange
    - misspell
    - modernize
    - nilerr
    - revive
    - unconvert
    - unparam
    - usestdlibvars
  settings:
    exhaustive:
      check: [switch, map]
      explicit-exhaustive-map: true
      explicit-exhaustive-switch: true
    revive:
      rules:
        - name: context-as-argument
        - name: error-return
        - name: error-naming
        - name: exported
          arguments: [disableChecksOnMethods, disableStutteringCheck]
        - name: indent-error-flow
        - name: package-comments
        - name: receiver-naming
        - name: superfluous-else
        - name: unused-parameter
        - name: var-naming
    staticcheck:
      dot-import-whitelist:
        - github.com/dave/jennifer/jen
        - github.com/onsi/ginkgo/v2
        - github.com/onsi/gomega
        - github.com/gophermcp/gopher-mcp/conformance/internal/harness
        - github.com/gophermcp/gopher-mcp/conformance/internal/match
        - github.com/gophermcp/gopher-mcp/conformance/specs/kit
    depguard:
      rules:
        generator:
          files: ["${base-path}/gen/**", "${base-path}/schema/**"]
          deny:
            - pkg: github.com/gophermcp/gopher-mcp/generated
              desc: deleting generated must never stop regeneration
        black-box:
          files: ["${base-path}/conformance/**", "${base-path}/gen/**", "${base-path}/generated/**", "!${base-path}/generated/cmd/**"]
          deny:
            - pkg: github.com/gophermcp/gopher-mcp/impl
              desc: only generated/cmd imports impl
        model:
          files: ["${base-path}/generated/model/*.go", "!$test"]
          allow: [$gostd]
  exclusions:
    generated: disable
    presets:
      - std-error-handling
    rules:
      # The vocabulary is exported only to reach the specs, and most of its names say all there is.
      - path: conformance/specs/kit/
        text: "^exported: "

formatters:
  enable:
    - gofmt

issues:
  max-issues-per-linter: 0
  max-same-issues: 0

run:
  allow-parallel-runners: true
