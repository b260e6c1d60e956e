package conformance_test

import (
	"slices"
	"strings"
)

func by(ids ...string) []string { return ids }

func replacing(key string, value any) func(result, args object) {
	return func(result, _ object) { result.set(key, value) }
}

func ignoring(argument string) func(args object) {
	return func(args object) { delete(args, argument) }
}

func dropping(key string) func(result, args object) {
	return func(result, _ object) { delete(result, key) }
}

func reversing(key string) func(result, args object) {
	return func(result, _ object) {
		items := result.list(key)
		slices.Reverse(items)
		result.set(key, items)
	}
}

func recoding(from, to string) func(result, args object) {
	return func(result, _ object) {
		if result.at("error")["code"] == from {
			result.at("error")["code"] = to
		}
	}
}

var mutants = map[string]mutant{
	"drops-a-null": {
		caughtBy: by("gopher/text/fields", "gemini/gemtext/fields", "shape/gopher_fetch", "shape/gemini_fetch"),
		result:   dropping("next_offset"),
	},
	"sends-null-for-absent": {
		caughtBy: by("gemini/gemtext/text", "shape/gemini_fetch"),
		result: func(result, _ object) {
			for _, line := range result.at("document").list("lines") {
				line["level"] = nil
			}
		},
	},
	"knows-no-language": {
		caughtBy: by("gemini/gemtext/language"),
		result: func(result, _ object) {
			for _, line := range result.at("document").list("lines") {
				delete(line, "language")
			}
		},
	},
	"swaps-the-binary-shapes": {
		caughtBy: by("gopher/binary/fields", "gemini/binary/fields", "shape/gopher_fetch", "shape/gemini_fetch"),
		result: func(result, _ object) {
			if result["bytes"] != nil {
				result.rename("bytes", "size")
			} else {
				result.rename("size", "bytes")
			}
		},
	},
	"writes-instants-with-z": {
		caughtBy: by("gopher/menu/fields", "gemini/tls/request-info", "shape/gopher_fetch", "shape/gemini_fetch"),
		result: func(result, _ object) {
			info := result.at("request_info")
			info.set("timestamp", strings.Replace(info.text("timestamp"), "+00:00", "Z", 1))
		},
	},
	"counts-offsets-in-bytes": {
		caughtBy: by("gopher/window/first", "gopher/window/whole"),
		result: func(result, args object) {
			if offset, _ := args["offset"].(float64); result["next_offset"] != nil {
				result["next_offset"] = int(offset) + len(result.text("text"))
			}
		},
	},
	"counts-bytes-in-characters": {
		caughtBy: by("gemini/success/fields", "gemini/window/first"),
		result:   func(result, _ object) { result.set("size", result["total_chars"]) },
	},
	"hides-truncation":     {caughtBy: by("gopher/window/menu-first", "gemini/window/line-boundary"), result: replacing("truncated", false)},
	"hides-partial-lines":  {caughtBy: by("gemini/window/partial-line"), result: replacing("partial_line", false)},
	"hides-the-cache":      {caughtBy: by("gopher/cache/hit", "gemini/window/one-download"), result: replacing("cached", false)},
	"forgets-sensitive":    {caughtBy: by("gemini/input/sensitive"), result: replacing("sensitive", false)},
	"forgets-permanent":    {caughtBy: by("gemini/redirect/permanent"), result: replacing("permanent", false)},
	"forgets-cross-host":   {caughtBy: by("gemini/redirect/cross-host"), result: replacing("cross_host", false)},
	"always-requires":      {caughtBy: by("gemini/certificate/rejected"), result: replacing("required", true)},
	"always-claims-change": {caughtBy: by("trust/update/remove-nothing", "identity/remove/nothing"), result: replacing("changed", true)},
	"links-info-lines": {
		caughtBy: by("gopher/menu/info-line"),
		result: func(result, _ object) {
			for _, item := range result.list("items") {
				item["next_url"] = "gopher://" + item.text("host") + "/" + item.text("type") + item.text("selector")
			}
		},
	},
	"keeps-carriage-returns": {
		caughtBy: by("gopher/text/line-ends", "gopher/text/dot-stuffing"),
		result:   func(result, _ object) { result.set("text", strings.ReplaceAll(result.text("text"), "\n", "\r\n")) },
	},
	"echoes-the-input": {
		caughtBy: by("gemini/query/never-echoed", "gemini/query/too-long"),
		result: func(result, args object) {
			info := result.at("request_info")
			info.set("url", info.text("url")+"?"+args.text("input"))
		},
	},
	"speaks-for-the-capsule": {
		caughtBy: by("gemini/failure/untrusted-text"),
		result:   func(result, _ object) { result.at("error").set("message", result.at("error").text("meta")) },
	},
	"blames-the-guard-for-dns":    {caughtBy: by("gopher/error/no-such-host"), result: recoding("DNS_ERROR", "BLOCKED")},
	"blames-tls-for-everything":   {caughtBy: by("gemini/error/refused", "gemini/limit/size"), result: recoding("FETCH_ERROR", "TLS_ERROR")},
	"blames-a-rule-for-an-outage": {caughtBy: by("gemini/robots/unavailable"), result: recoding("ROBOTS_UNAVAILABLE", "BLOCKED_BY_ROBOTS")},
	"reorders-a-batch":            {caughtBy: by("gopher/batch/order", "gemini/batch/partial-failure"), result: reversing("result")},

	"ignores-offset":  {caughtBy: by("gopher/window/menu-last", "gemini/window/whole"), arguments: ignoring("offset")},
	"ignores-refresh": {caughtBy: by("gemini/cache/refresh", "gopher/batch/cache"), arguments: ignoring("refresh")},
	"ignores-search":  {caughtBy: by("gopher/search/argument", "gopher/search/ignored"), arguments: ignoring("search")},
	"ignores-port":    {caughtBy: by("trust/update/pin-in-advance", "trust/update/bad-port"), arguments: ignoring("port")},
	"sends-plus-for-space": {
		caughtBy:  by("gemini/query/escaped"),
		arguments: func(args object) { args.set("input", strings.ReplaceAll(args.text("input"), " ", "+")) },
	},
	"widens-every-scope": {
		caughtBy: by("identity/scope/segments", "identity/scope/dot-segments"),
		arguments: func(args object) {
			if parts := strings.SplitN(args.text("url"), "/", 4); args["action"] == "create" {
				args["url"] = strings.Join(parts[:3], "/")
			}
		},
	},

	"has-no-guard":   {caughtBy: by("gopher/guard/loopback", "gopher/guard/disguised"), setting: "GOPHER_ALLOW_LOCAL_HOSTS=true"},
	"has-no-cache":   {caughtBy: by("gemini/cache/hit", "gemini/cache/equivalent-urls"), setting: "GEMINI_CACHE_ENABLED=false"},
	"has-no-pins":    {caughtBy: by("gemini/trust/changed", "store/pins/read"), setting: "GEMINI_TOFU_ENABLED=false"},
	"has-no-pacing":  {caughtBy: by("pacing/default"), setting: "GOPHER_REQUESTS_PER_MINUTE=0"},
	"has-no-limit":   {caughtBy: by("gopher/limit/size"), setting: "GOPHER_MAX_RESPONSE_SIZE=1000000"},
	"ignores-robots": {caughtBy: by("gemini/robots/disallow", "gemini/robots/no-policy"), setting: "GEMINI_RESPECT_ROBOTS_TXT=false"},

	"never-flags-errors": {
		caughtBy: by("mcp/envelope/is-error"),
		message:  func(message object) { message.at("result").set("isError", false) },
	},
	"flags-no-gopher-error": {
		message: func(message object) {
			if reply := message.at("result"); reply.at("structuredContent").at("error")["code"] == "NOT_FETCHABLE" {
				reply.set("isError", false)
			}
		},
	},
	"adds-a-stray-member": {result: func(result, _ object) { result["stray"] = true }},
	"sends-no-text-copy": {
		caughtBy: by("gopher/envelope/text-copy", "batch/text-copy"),
		message:  func(message object) { message.at("result").set("content", []object{}) },
	},
	"advertises-open-schemas": {
		caughtBy: by("mcp/tools/closed-output"),
		message: func(message object) {
			for _, tool := range message.at("result").list("tools") {
				tool["outputSchema"] = object{"type": "object"}
			}
		},
	},
	"advertises-a-wrong-schema": {
		caughtBy: by("mcp/tools/gopher_fetch", "mcp/tools/closed-output"),
		message: func(message object) {
			for _, tool := range message.at("result").list("tools") {
				tool.at("outputSchema").set("type", "array")
			}
		},
	},
	"sends-no-progress": {
		caughtBy: by("gopher/batch/progress"),
		message: func(message object) {
			if message["method"] == "notifications/progress" {
				clear(message)
			}
		},
	},
	"never-asks": {
		caughtBy: by("elicitation/confirmed", "elicitation/declined"),
		message:  func(message object) { delete(message.at("params").at("capabilities"), "elicitation") },
	},
	"takes-any-form-for-yes": {
		caughtBy: by("elicitation/unticked"),
		message:  func(message object) { message.at("result").at("content").set("confirm", true) },
	},

	// These break rules of the extended level.
	"hides-warnings":     {caughtBy: by("gemini/warning/no-close-notify", "gopher/charset/assumed"), result: dropping("warnings")},
	"hides-a-cut":        {caughtBy: by("read/incomplete/not-for-fetch", "gemini/cut-short/inside-record"), result: dropping("incomplete")},
	"hides-redirects":    {caughtBy: by("gemini/read/redirect/chain", "spartan/read/redirect/chain"), result: dropping("redirects")},
	"hides-gaps":         {caughtBy: by("search/gap/error", "search/max-depth"), result: dropping("not_read")},
	"ranks-backwards":    {caughtBy: by("search/ranking"), result: reversing("hits")},
	"lists-oldest-first": {caughtBy: by("feed/merge", "feed/limit"), result: reversing("entries")},
	"ignores-section":    {caughtBy: by("read/section/extent", "read/find/in-section"), arguments: ignoring("section")},
	"ignores-max-pages":  {caughtBy: by("search/labels-first", "search/breadth-first"), arguments: ignoring("max_pages")},
	"ignores-since":      {caughtBy: by("feed/since/date", "feed/since/instant"), arguments: ignoring("since")},
	"has-no-budget":      {caughtBy: by("gopher/budget/menu", "read/budget", "gopher/batch/leftover"), setting: "GOPHER_MCP_MAX_RESULT_BYTES=0"},
	"misplaces-passages": {
		caughtBy: by("read/find/offset"),
		result: func(result, _ object) {
			for _, match := range result.list("matches") {
				offset, _ := match["offset"].(float64)
				match["offset"] = offset + 1
			}
		},
	},
}
