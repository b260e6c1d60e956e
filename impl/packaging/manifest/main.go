// Command manifest prints the manifest.json of an MCP bundle, with the tools that the schemas declare.
package main

import (
	"encoding/json"
	"flag"
	"log"
	"os"

	"github.com/gophermcp/gopher-mcp/generated/spec"
)

type manifest struct {
	ManifestVersion  string        `json:"manifest_version"`
	Name             string        `json:"name"`
	DisplayName      string        `json:"display_name"`
	Version          string        `json:"version"`
	Description      string        `json:"description"`
	Author           author        `json:"author"`
	Server           server        `json:"server"`
	Compatibility    compatibility `json:"compatibility"`
	Tools            []tool        `json:"tools"`
	PromptsGenerated bool          `json:"prompts_generated"`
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
	Command string   `json:"command"`
	Args    []string `json:"args"`
}

type compatibility struct {
	Platforms []string `json:"platforms"`
}

type tool struct {
	Name        string `json:"name"`
	Description string `json:"description"`
}

func main() {
	version := flag.String("version", "", "the release's version, without a v")
	goos := flag.String("os", "", "the binary's GOOS")
	entryPoint := flag.String("entry-point", "", "the binary's name in the bundle")
	flag.Parse()

	tools, err := declaredTools()
	if err != nil {
		log.Fatal(err)
	}
	out := json.NewEncoder(os.Stdout)
	out.SetIndent("", "  ")
	err = out.Encode(manifest{
		ManifestVersion: "0.3",
		Name:            "gopher-mcp",
		DisplayName:     "Gopher and Gemini",
		Version:         *version,
		Description:     "Read, search and follow the small internet: Gopher, Gemini, Spartan, Nex and Finger.",
		Author:          author{Name: "The gopher-mcp project"},
		Server: server{
			Type:       "binary",
			EntryPoint: *entryPoint,
			Launch:     launchOf(*goos, *entryPoint),
		},
		Compatibility:    compatibility{Platforms: []string{nodePlatform(*goos)}},
		Tools:            tools,
		PromptsGenerated: true,
	})
	if err != nil {
		log.Fatal(err)
	}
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
