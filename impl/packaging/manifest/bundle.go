package main

import (
	"encoding/json"

	"github.com/gophermcp/gopher-mcp/generated/spec"
)

// bundle is a manifest.json.
type bundle struct {
	ManifestVersion  string            `json:"manifest_version"`
	Name             string            `json:"name"`
	DisplayName      string            `json:"display_name"`
	Version          string            `json:"version"`
	Description      string            `json:"description"`
	Author           author            `json:"author"`
	Server           server            `json:"server"`
	Options          map[string]option `json:"user_config"`
	Compatibility    compatibility     `json:"compatibility"`
	Tools            []tool            `json:"tools"`
	PromptsGenerated bool              `json:"prompts_generated"`
}

type author struct {
	Name string `json:"name"`
}

type server struct {
	Type       string `json:"type"`
	EntryPoint string `json:"entry_point"`
	Launch     launch `json:"mcp_config"`
}

type launch struct {
	Command string            `json:"command"`
	Args    []string          `json:"args"`
	Env     map[string]string `json:"env"`
}

type compatibility struct {
	Platforms []string `json:"platforms"`
}

type tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func bundleOf(version, goos, entryPoint string) (bundle, error) {
	tools, err := declaredTools()
	start := launchOf(goos, entryPoint)
	start.Env = optionsAsEnvironment()
	return bundle{
		ManifestVersion:  "0.3",
		Name:             name,
		DisplayName:      title,
		Version:          version,
		Description:      description,
		Author:           author{Name: "The gopher-mcp project"},
		Server:           server{Type: "binary", EntryPoint: entryPoint, Launch: start},
		Options:          options,
		Compatibility:    compatibility{Platforms: []string{nodePlatform(goos)}},
		Tools:            tools,
		PromptsGenerated: true,
	}, err
}

func launchOf(goos, entryPoint string) launch {
	binary := "${__dirname}/" + entryPoint
	// A one-click install has no flags to edit, so a stray .env file must not stop it.
	const noEnvFile = "--no-env-file"
	if goos == "windows" {
		return launch{Command: binary, Args: []string{noEnvFile}}
	}
	// Claude Desktop has unpacked bundles without their execute bits. The path is an argument, so it needs no quoting.
	const script = `[ -x "$0" ] || /bin/chmod u+x "$0"; exec "$0" "$@"`
	return launch{Command: "/bin/sh", Args: []string{"-c", script, binary, noEnvFile}}
}

func declaredTools() ([]tool, error) {
	data, err := spec.FS.ReadFile("tools.json")
	if err != nil {
		return nil, err
	}
	var declared struct {
		Tools []tool `json:"tools"`
	}
	err = json.Unmarshal(data, &declared)
	return declared.Tools, err
}

func nodePlatform(goos string) string {
	if goos == "windows" {
		return "win32"
	}
	return goos
}
