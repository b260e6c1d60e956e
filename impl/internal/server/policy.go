package server

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/gophermcp/gopher-mcp/generated/settings"
)

func (s *Server) addPolicy() {
	resource := &mcp.Resource{
		URI:         "gopher-mcp://policy",
		Name:        "fetch_policy",
		Title:       "Fetch policy",
		MIMEType:    "text/plain",
		Description: "The limits and allowlists that this server fetches under.",
	}
	s.mcp.AddResource(resource, func(context.Context, *mcp.ReadResourceRequest) (*mcp.ReadResourceResult, error) {
		contents := &mcp.ResourceContents{URI: resource.URI, MIMEType: resource.MIMEType, Text: policy(s.Settings)}
		return &mcp.ReadResourceResult{Contents: []*mcp.ResourceContents{contents}}, nil
	})
}

// policy lists the two protocols' settings in the layout and notation of the Python server.
// The server's own settings, which include secrets, are left out.
func policy(s settings.Settings) string {
	parts := []string{"The fetch policy of this server. Only its operator can change it.\n"}
	for _, section := range []string{"Gopher", "Gemini"} {
		var lines []string
		for _, variable := range s.Variables() {
			key, inSection := strings.CutPrefix(variable.Name, strings.ToUpper(section)+"_")
			if inSection && !strings.HasPrefix(key, "MCP_") {
				lines = append(lines, fmt.Sprintf("  %s = %s\n", strings.ToLower(key), pythonValue(variable.Field)))
			}
		}
		slices.Sort(lines)
		parts = append(parts, "["+section+"]\n"+strings.Join(lines, ""))
	}
	return strings.Join(parts, "\n")
}

func pythonValue(field any) string {
	switch value := field.(type) {
	case *bool:
		if *value {
			return "True"
		}
		return "False"
	case *int:
		return strconv.Itoa(*value)
	case *float64:
		if *value == float64(int(*value)) {
			return fmt.Sprintf("%.1f", *value)
		}
		return fmt.Sprint(*value)
	case *[]int:
		return pythonList("%d", *value)
	case *[]string:
		return pythonList("'%s'", *value)
	case *string: // these are paths, which a model is not told
		if *value != "" {
			return "'<configured>'"
		}
	}
	return "'<default>'"
}

func pythonList[T any](format string, values []T) string {
	if len(values) == 0 {
		return "None"
	}
	items := make([]string, len(values))
	for i, value := range values {
		items[i] = fmt.Sprintf(format, value)
	}
	return "[" + strings.Join(items, ", ") + "]"
}
