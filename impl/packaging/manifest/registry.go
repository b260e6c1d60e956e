package main

import (
	"fmt"
	"os"
	"strings"
)

const (
	owner         = "gophermcp"
	repositoryURL = "https://github.com/" + owner + "/" + name
)

// listing is a server.json.
type listing struct {
	Schema      string     `json:"$schema"`
	Name        string     `json:"name"`
	Title       string     `json:"title"`
	Description string     `json:"description"`
	Version     string     `json:"version"`
	Repository  repository `json:"repository"`
	Packages    []download `json:"packages"`
}

type repository struct {
	URL    string `json:"url"`
	Source string `json:"source"`
}

type download struct {
	RegistryType string    `json:"registryType"`
	URL          string    `json:"identifier"`
	Version      string    `json:"version"`
	SHA256       string    `json:"fileSha256"`
	Transport    transport `json:"transport"`
}

type transport struct {
	Type string `json:"type"`
}

// listingOf lists each bundle in a file of checksums, at the URL that it has in the release on GitHub.
func listingOf(version, checksumsPath string) (listing, error) {
	checksums, err := os.ReadFile(checksumsPath)
	if err != nil {
		return listing{}, err
	}
	var bundles []download
	for line := range strings.Lines(string(checksums)) {
		sum, file, _ := strings.Cut(strings.TrimSpace(line), "  ")
		if strings.HasSuffix(file, ".mcpb") {
			bundles = append(bundles, download{
				RegistryType: "mcpb",
				URL:          repositoryURL + "/releases/download/v" + version + "/" + file,
				Version:      version,
				SHA256:       sum,
				Transport:    transport{Type: "stdio"},
			})
		}
	}
	if bundles == nil {
		return listing{}, fmt.Errorf("%s names no bundle", checksumsPath)
	}
	return listing{
		Schema:      "https://static.modelcontextprotocol.io/schemas/2025-12-11/server.schema.json",
		Name:        "io.github." + owner + "/" + name,
		Title:       title,
		Description: description,
		Version:     version,
		Repository:  repository{URL: repositoryURL, Source: "github"},
		Packages:    bundles,
	}, nil
}
