# impl/packaging/dist runs this, after installing what the bundle hook needs. See docs/releasing.md.
version: 2
project_name: gopher-mcp

builds:
  - &static
    id: gopher-mcp
    binary: gopher-mcp
    main: ./generated/cmd/gopher-mcp
    goos: [linux, darwin, windows]
    goarch: [amd64, arm64]
    env: [CGO_ENABLED=0]
    # The conformance command reads its version from the build information.
    flags: [-trimpath, -buildvcs=true]
    ldflags: ["-s -w -X github.com/gophermcp/gopher-mcp/impl.version={{ .Version }}"]
    mod_timestamp: "{{ .CommitTimestamp }}"
    hooks:
      post: impl/packaging/bundle "{{ .Path }}" {{ .Version }} {{ .Os }} {{ .Arch }}

  - <<: *static
    id: gopher-mcp-conformance
    binary: gopher-mcp-conformance
    main: ./conformance/cmd/gopher-mcp-conformance
    ldflags: [-s -w]
    hooks: {}

archives:
  - formats: [tar.gz]
    format_overrides:
      - goos: windows
        formats: [zip]
    wrap_in_directory: true
    files:
      - README*
      - src: .cache/packaging/tracked/docs
        dst: docs
      - src: .cache/packaging/NOTICES.txt
        strip_parent: true

checksum:
  name_template: checksums.txt
  extra_files:
    - glob: dist/*.mcpb

snapshot:
  version_template: "{{ .Env.VERSION }}"
