package app

import (
	"errors"
	"fmt"

	"github.com/gophermcp/gopher-mcp/generated/settings"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// normalizeHostLists spells each listed host as the pipeline compares it.
func normalizeHostLists(s *settings.Settings) error {
	return errors.Join(
		normalizeHosts("GOPHER_ALLOWED_HOSTS", &s.Gopher.AllowedHosts),
		normalizeHosts("GOPHER_ROBOTS_EXEMPT_HOSTS", &s.Gopher.RobotsExemptHosts),
		normalizeHosts("GEMINI_ALLOWED_HOSTS", &s.Gemini.AllowedHosts),
		normalizeHosts("GEMINI_ROBOTS_EXEMPT_HOSTS", &s.Gemini.RobotsExemptHosts),
	)
}

func normalizeHosts(variable string, hosts *[]string) error {
	const notAHost = "%s: %q is not a host name or address; ports, schemes and wildcards are not allowed"
	var normalized []string
	var problems []error
	for _, written := range *hosts {
		host, err := uri.NormalizeHost(written)
		if err != nil {
			problems = append(problems, fmt.Errorf(notAHost, variable, written))
		}
		normalized = append(normalized, host)
	}
	*hosts = normalized
	return errors.Join(problems...)
}
