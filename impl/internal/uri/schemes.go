package uri

import "strings"

// The schemes of the small internet.
var (
	Gemini  = Scheme{Name: "gemini", DefaultPort: 1965, MaxBytes: 1024}
	Gopher  = Scheme{Name: "gopher", DefaultPort: 70, MaxBytes: 8192}
	Gophers = Scheme{Name: "gophers", DefaultPort: 70, MaxBytes: 8192}
	Spartan = Scheme{Name: "spartan", DefaultPort: 300, MaxBytes: 64 << 10}
	Nex     = Scheme{Name: "nex", DefaultPort: 1900, MaxBytes: 8192}
	Finger  = Scheme{Name: "finger", DefaultPort: 79, MaxBytes: 1024}
)

// SchemeNamed reports false for a scheme that is not of the small internet.
func SchemeNamed(name string) (Scheme, bool) {
	for _, scheme := range [...]Scheme{Gemini, Gopher, Gophers, Spartan, Nex, Finger} {
		if scheme.Name == name {
			return scheme, true
		}
	}
	return Scheme{}, false
}

// Server returns the scheme and the authority in the one spelling that a request to them has.
// Those that cannot be requested are only put in lower case.
func (r Reference) Server() string {
	written := r.Scheme + ":" + r.Authority
	if scheme, known := SchemeNamed(r.Scheme); known {
		if u, err := scheme.Parse(written); err == nil && u.User == "" {
			return u.Root
		}
	}
	return strings.ToLower(written)
}
