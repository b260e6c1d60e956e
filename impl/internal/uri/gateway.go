package uri

import (
	"encoding/hex"
	"strings"
)

// Native returns the URL that a web gateway's URL stands for, or "" if r is none that we know.
func (r Reference) Native() string {
	if r.Scheme != "http" && r.Scheme != "https" {
		return ""
	}
	host, _ := r.Hostname()
	path := strings.TrimPrefix(r.Path, "/")
	var native string
	switch {
	case host == "portal.mozz.us" || host == "proxy.vulpes.one": // /SCHEME/HOST/PATH
		native = strings.Replace(path, "/", "://", 1)
		if !strings.HasPrefix(native, "gopher") { // there, the query is the gateway's own
			native += r.Query
		}
	case host == "gopherproxy.meulie.net": // /HOST/PATH
		native = withGopherScheme(path)
	case host == "gopher.floodgap.com" && strings.HasPrefix(path, "gopher/gw"):
		native = withGopherScheme(floodgapTarget(strings.TrimPrefix(r.Query, "?")))
	}
	target := Split(native)
	_, isSmolnet := SchemeNamed(target.Scheme)
	if _, err := target.Hostname(); err != nil || !isSmolnet {
		return ""
	}
	return target.Scheme + ":" + target.Authority + EscapeStray(target.Path+target.Query)
}

func withGopherScheme(target string) string {
	if Split(target).Authority != "" {
		return target
	}
	return "gopher://" + target
}

// floodgapTarget reads the three forms of that gateway's query: a=URL, =HOST+PORT+HEX, and the URL alone.
func floodgapTarget(query string) string {
	for parameter := range strings.SplitSeq(query, "&") {
		if escaped, ok := strings.CutPrefix(parameter, "a="); ok {
			return Unescape(escaped)
		}
	}
	packed, isPacked := strings.CutPrefix(query, "=")
	if !isPacked {
		return query
	}
	fields := strings.Split(packed, "+")
	if len(fields) != 3 {
		return ""
	}
	typeAndSelector, err := hex.DecodeString(fields[2])
	if err != nil {
		return ""
	}
	return fields[0] + ":" + fields[1] + "/" + EscapePath(string(typeAndSelector))
}
