// Package schema embeds the JSON Schema files that are the source of truth for
// every wire shape, tool declaration and setting.
package schema

import "embed"

// FS holds the schemas, the tool manifests under tools, and the instances under examples.
//
//go:embed */*.json examples
var FS embed.FS
