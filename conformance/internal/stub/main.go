// Command stub is a target that fetches nothing, for the tests of the suite. It imports little,
// because they start it a thousand times. Its first argument, its name, says what it does instead:
//
//	no-tools       has none
//	error:CODE     answers every call with that error
//	empty-text     answers every fetch with an empty text
//	FAULT@METHOD   meets that method with a hang, a crash or junk
//
// After "lifeline ADDRESS", it and a child stay connected there for as long as they live.
package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"net"
	"os"
	"os/exec"
	"slices"
	"strings"
	"time"

	"github.com/gophermcp/gopher-mcp/generated/spec"
)

type object = map[string]any

type request struct {
	ID     json.RawMessage
	Method string
	Params call
}

// A call's arguments are untyped because specs also send wrong ones.
type call struct {
	Name      string
	Arguments any
}

func main() {
	if err := serve(os.Args[1], os.Args[2:]); err != nil {
		fmt.Fprintln(os.Stderr, err)
		os.Exit(3)
	}
}

func serve(name string, args []string) error {
	if len(args) > 1 && args[0] == "lifeline" {
		if err := holdLifeline(name, args[1]); err != nil {
			return err
		}
	}
	fault, faultyMethod, _ := strings.Cut(name, "@")
	decoder, encoder := json.NewDecoder(os.Stdin), json.NewEncoder(os.Stdout)
	for {
		var asked request
		if err := decoder.Decode(&asked); err != nil {
			return fmt.Errorf("input ended: %w", err)
		}
		reply := object{"jsonrpc": "2.0", "id": asked.ID}
		switch method := asked.Method; {
		case asked.ID == nil:
			continue
		case method == faultyMethod:
			return misbehave(fault)
		case method == "initialize":
			reply["result"] = object{"protocolVersion": "2025-11-25", "capabilities": object{}, "serverInfo": object{"name": "stub\x1b[2J", "version": "0"}}
		case method == "tools/list" && name == "no-tools":
			reply["result"] = object{"tools": []object{}}
		case method == "tools/list":
			tools, err := spec.FS.ReadFile("tools.strict.json")
			if err != nil {
				return err
			}
			reply["result"] = json.RawMessage(tools)
		case method == "tools/call" && name != "no-tools":
			reply["result"] = cannedReply(name, asked.Params)
		default:
			reply["error"] = object{"code": -32601, "message": "method not found"}
		}
		if err := encoder.Encode(reply); err != nil {
			return err
		}
	}
}

// cannedReply is valid under the schemas of the fetch tools, and echoes what it can.
func cannedReply(name string, called call) object {
	code, isError := strings.CutPrefix(name, "error:")
	result := object{"kind": "error", "error": object{"code": code, "message": "No."}}
	if !isError {
		result = object{"truncated": false, "total_chars": 0, "next_offset": nil, "cached": false, "cached_at": nil, "cache_age_seconds": nil}
		if strings.HasPrefix(called.Name, "gopher") {
			maps.Copy(result, object{"kind": "text", "text": "", "charset": "utf-8", "bytes": 0})
		} else {
			mimeType := object{"type": "text", "subtype": "plain", "charset": "utf-8", "lang": nil}
			maps.Copy(result, object{"kind": "success", "content": "", "mime_type": mimeType, "size": 0})
		}
	}
	arguments, _ := called.Arguments.(object)
	url, _ := arguments["url"].(string)
	result["request_info"] = object{"url": url, "timestamp": time.Now().UTC().Format("2006-01-02T15:04:05+00:00")}
	if urls, isBatch := arguments["urls"].([]any); isBatch {
		result, isError = object{"result": slices.Repeat([]object{result}, len(urls))}, false
	}
	text, _ := json.Marshal(result)
	return object{"structuredContent": result, "content": []object{{"type": "text", "text": string(text)}}, "isError": isError}
}

func misbehave(fault string) error {
	switch fault {
	case "crash":
		return errors.New("out of \x1b[31mcheese")
	case "junk":
		fmt.Println("Listening \x1b]0;title\x07on stdio")
	}
	time.Sleep(time.Hour)
	return nil
}

// holdLifeline connects to the test, and starts a child that does too and never ends by itself.
func holdLifeline(name, address string) error {
	conn, err := net.Dial("tcp", address)
	if err != nil {
		return err
	}
	if name == "child" {
		fmt.Println("connected")
		_, err := io.Copy(io.Discard, conn)
		return errors.Join(err, errors.New("outlived the test"))
	}
	// The copy keeps the connection from being collected.
	go func() { _, _ = io.Copy(io.Discard, conn) }()
	child := exec.Command(os.Args[0], "child", "lifeline", address)
	child.Stderr = os.Stderr
	stdout, err := child.StdoutPipe()
	if err != nil {
		return err
	}
	if err := child.Start(); err != nil {
		return err
	}
	_, err = stdout.Read(make([]byte, 64))
	return err
}
