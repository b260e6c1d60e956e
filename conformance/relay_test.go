package conformance_test

import (
	"bufio"
	"encoding/json"
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
)

// object is JSON on its way through a relay.
type object map[string]any

func (o object) at(key string) object {
	member, _ := o[key].(map[string]any)
	return member
}

func (o object) list(key string) []object {
	members, _ := o[key].([]any)
	objects := make([]object, len(members))
	for i, member := range members {
		objects[i], _ = member.(map[string]any)
	}
	return objects
}

func (o object) text(key string) string {
	text, _ := o[key].(string)
	return text
}

// set changes a member only where there is one.
func (o object) set(key string, value any) {
	if _, found := o[key]; found {
		o[key] = value
	}
}

func (o object) rename(from, to string) {
	if value, found := o[from]; found {
		o[to] = value
		delete(o, from)
	}
}

// A mutant is the real server behind a relay that breaks one rule.
type mutant struct {
	// caughtBy names the checks that must fail. A mutant without any has a test of its own.
	caughtBy []string

	// setting overrides one of the server's environment variables.
	setting string
	// arguments changes a tool's arguments.
	arguments func(args object)
	// result changes a tool's structured result, and its JSON text copy, if it has one, to match.
	result func(result, args object)
	// message changes any message in either direction. Emptying it drops it.
	message func(message object)
}

// relay runs command as the named mutant. With any other name it changes nothing.
func relay(name string, command []string) error {
	m := mutants[name]
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Env, cmd.Stderr = append(os.Environ(), strings.Fields(m.setting)...), os.Stderr
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	if err := cmd.Start(); err != nil {
		return err
	}
	var calls sync.Map
	go func() {
		defer stdin.Close()
		m.pump(stdin, os.Stdin, func(request object) {
			if args := request.at("params").at("arguments"); request["method"] == "tools/call" {
				calls.Store(request["id"], args)
				if m.arguments != nil {
					m.arguments(args)
				}
			}
		})
	}()
	m.pump(os.Stdout, stdout, func(message object) {
		reply := message.at("result")
		if args, isCall := calls.Load(message["id"]); isCall && reply != nil && m.result != nil {
			m.result(reply.at("structuredContent"), args.(object))
			if blocks := reply.list("content"); len(blocks) > 0 && json.Valid([]byte(blocks[0].text("text"))) {
				text, _ := json.Marshal(reply["structuredContent"])
				blocks[0]["text"] = string(text)
			}
		}
	})
	return cmd.Wait()
}

func (m mutant) pump(to io.Writer, from io.Reader, change func(object)) {
	decoder, encoder := json.NewDecoder(bufio.NewReader(from)), json.NewEncoder(to)
	for {
		var message object
		if decoder.Decode(&message) != nil {
			return
		}
		change(message)
		if m.message != nil {
			m.message(message)
		}
		if len(message) > 0 && encoder.Encode(message) != nil {
			return
		}
	}
}
