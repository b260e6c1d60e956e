package cli

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gophermcp/gopher-mcp/impl/internal/text"
	"github.com/gophermcp/gopher-mcp/impl/internal/uri"
)

// safeName makes the last segment of an escaped path a file name that every system takes as a plain, visible file.
func safeName(escapedPath string) string {
	const maxStem, maxExtension = 200, 20
	name := uri.Unescape(path.Base(escapedPath))
	name = text.SanitizeField(text.DecodeFile(name))
	name = strings.Map(replaceForbidden, name)
	name = strings.TrimLeft(name, ".-~_ ") // a hidden file, a flag, a home directory, or what was a slash
	name = strings.TrimRight(name, ". ")   // Windows drops these
	if isDeviceName(name) {
		name = "_" + name
	}
	stem, extension := splitExtension(cmp.Or(name, "index"))
	return text.Prefix(stem, maxStem) + text.Prefix(extension, maxExtension)
}

func replaceForbidden(r rune) rune {
	if strings.ContainsRune(`/\:*?"<>|`, r) {
		return '_'
	}
	return r
}

// isDeviceName reports whether Windows would open a device, which it does whatever the extension.
func isDeviceName(name string) bool {
	stem, _, _ := strings.Cut(strings.ToUpper(name), ".")
	stem = strings.TrimSpace(stem)
	if slices.Contains([]string{"CON", "PRN", "AUX", "NUL", "CONIN$", "CONOUT$"}, stem) {
		return true
	}
	port := strings.TrimRight(stem, "0123456789¹²³")
	return port != stem && (port == "COM" || port == "LPT")
}

// splitExtension keeps .tar.gz and its like together.
func splitExtension(name string) (stem, extension string) {
	stem = strings.TrimSuffix(name, filepath.Ext(name))
	stem = strings.TrimSuffix(stem, ".tar")
	return stem, name[len(stem):]
}

// claimName creates an empty file at the first free one of wanted, wanted-2, wanted-3 and so on.
func claimName(wanted string) (claimed string, err error) {
	stem, extension := splitExtension(wanted)
	claimed = wanted
	for number := 2; ; number++ {
		file, err := os.OpenFile(claimed, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
		if err == nil {
			return claimed, file.Close()
		}
		if !errors.Is(err, fs.ErrExist) {
			return "", err
		}
		claimed = fmt.Sprintf("%s-%d%s", stem, number, extension)
	}
}
