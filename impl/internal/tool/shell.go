package tool

import "strings"

// ShellWord writes a URL so that it stays one word in a command, and the shell expands nothing in it.
func ShellWord(url string) string {
	if !strings.ContainsAny(url, " !\"#$&'()*;<>?[\\]^`{|}") {
		return url
	}
	return "'" + strings.ReplaceAll(url, "'", `'\''`) + "'"
}
