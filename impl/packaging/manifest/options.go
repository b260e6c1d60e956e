package main

// option is a setting that a host shows as a field of a form.
type option struct {
	Type        string `json:"type"`
	Title       string `json:"title"`
	Description string `json:"description"`
	// Default is blank, which we take as unset. Without one, a host would pass on the placeholder itself.
	Default   string `json:"default"`
	Sensitive bool   `json:"sensitive,omitempty"`
}

// options is by variable. Each is text, since an unticked box would override the user's settings file.
var options = map[string]option{
	"GEMINI_ALLOWED_HOSTS":     text("Allowed Gemini hosts", "The only hosts to contact, separated by commas."),
	"GOPHER_ALLOWED_HOSTS":     text("Allowed Gopher hosts", "The same for Gopher, Spartan, Nex and Finger."),
	"GEMINI_ALLOW_LOCAL_HOSTS": text("Local Gemini servers", "Write true to read your own machine and network."),
	"GOPHER_ALLOW_LOCAL_HOSTS": text("Local Gopher servers", "The same for Gopher, Spartan, Nex and Finger."),
	"GOPHER_MCP_LIBRARY_PATH":  text("Library file", "Where saved pages are kept, or :memory: to keep none."),
	"GOPHER_MCP_PROXY":         secret(text("Proxy", "A SOCKS5 proxy, such as Tor's socks5h://127.0.0.1:9050.")),
}

func text(title, description string) option {
	return option{Type: "string", Title: title, Description: description + " Blank leaves it to your settings file."}
}

func secret(o option) option {
	o.Sensitive = true
	return o
}

// optionsAsEnvironment has the host set each variable from its option.
func optionsAsEnvironment() map[string]string {
	env := map[string]string{}
	for variable := range options {
		env[variable] = "${user_config." + variable + "}"
	}
	return env
}
