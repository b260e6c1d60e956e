package main

import (
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/lab/internal/corpus"
)

var protocols = []fake.Protocol{fake.Gopher, fake.Gophers, fake.Gemini, fake.Spartan, fake.Nex, fake.Finger}

const (
	// marker is in the first window of every healthy page, and in one post of each log.
	marker   = "brass sextant"
	logPosts = 5
	// faultyFakes per protocol leave room for many stalled calls, as a host gets only five connections.
	faultyFakes = 4
)

// site is a fake that answers by the first segment of the path, and ignores the rest.
type site struct {
	*fake.Server
	protocol fake.Protocol
}

// url takes the Gopher item type, which the other protocols do without.
func (s site) url(itemType, behaviour string, number int64) string {
	path := fmt.Sprintf("/%s/%d", behaviour, number)
	if s.protocol.HasMenus() {
		path = "/" + itemType + path
	}
	return s.URL(path)
}

// world is every fake.
type world struct {
	healthy map[fake.Protocol]site
	faulty  map[fake.Protocol][]site
	// impostors present another certificate than the one that is pinned for them.
	impostors   []site
	logs, feeds []string
	// awaited maps the number of an errand to what it does when its request has arrived.
	awaited sync.Map

	started []*fake.Server
}

// newWorld returns a world to close even when it fails.
func newWorld() (*world, error) {
	w := &world{healthy: map[fake.Protocol]site{}, faulty: map[fake.Protocol][]site{}}
	write := corpus.New()
	photo, err := write.Photo(5000)
	if err != nil {
		return w, err
	}
	for _, protocol := range protocols {
		sites := make([]site, 1+faultyFakes)
		for i := range sites {
			if sites[i], err = w.start(protocol, write, photo); err != nil {
				return w, err
			}
		}
		w.healthy[protocol], w.faulty[protocol] = sites[0], sites[1:]
	}
	for _, protocol := range []fake.Protocol{fake.Gemini, fake.Gophers} {
		impostor, err := w.start(protocol, write, photo)
		if err != nil {
			return w, err
		}
		w.impostors = append(w.impostors, impostor)
	}

	posts := write.Posts(logPosts, 1000, write.Text)
	posts[logPosts-1].Body += marker + "\n"
	hole, capsule := w.healthy[fake.Gopher].Server, w.healthy[fake.Gemini].Server
	w.logs = []string{corpus.Phlog(hole, posts), corpus.Gemlog(capsule, posts)}
	w.feeds = append([]string{corpus.Atom(capsule, posts)}, w.logs...)
	return w, nil
}

// start gives each fake a loopback address of its own, where the system has more than one.
func (w *world) start(protocol fake.Protocol, write *corpus.Writer, photo string) (site, error) {
	server, err := fake.Start(fake.Config{Protocol: protocol, Host: fmt.Sprint("127.0.0.", len(w.started)+1), Unrecorded: true})
	if err != nil {
		if server, err = fake.Start(fake.Config{Protocol: protocol, Unrecorded: true}); err != nil {
			return site{}, err
		}
	}
	w.started = append(w.started, server)
	s := site{server, protocol}
	scripts := s.scripts(write, photo)
	server.Otherwise(func(request fake.Request) fake.Script {
		behaviour, number, _ := strings.Cut(strings.TrimPrefix(request.Path, "/"), "/")
		if arrived, found := w.awaited.LoadAndDelete(number); found {
			arrived.(func())()
		}
		if script, found := scripts[behaviour]; found {
			return script
		}
		return scripts["missing"]
	})
	return s, nil
}

func (s site) scripts(write *corpus.Writer, photo string) map[string]fake.Script {
	header := fake.Send(s.protocol.Header("text/gemini"))
	missing := "51 Not found\r\n"
	if s.protocol != fake.Gemini {
		missing = "3Not found\t\terror.invalid\t1\r\n" + corpus.Terminator
	}
	return map[string]fake.Script{
		"page":    {header, fake.Send("# Notes\n" + marker + "\n" + write.Sections(4000))},
		"html":    {fake.Send(s.protocol.Header("text/html") + write.HTML(2000) + marker)},
		"photo":   {fake.Send(s.protocol.Header("image/jpeg") + photo)},
		"large":   {header, fake.Send(write.Sections(700_000) + marker + "\n")},
		"site":    {header, fake.Send("# Notes\n" + marker + "\n=> a One\n=> b Two\n" + write.Sections(4000))},
		"menu":    {fake.Send(write.Menu(s.Server, 30))},
		"moved":   {fake.Send("30 /page/0\r\n")},
		"missing": {fake.Send(missing)},

		// Silence outlasts the deadline, but ends, or the fakes would run out of descriptors.
		"silence":  {fake.Delay(15 * time.Second)},
		"drip":     {header, fake.Endless("drip\n", 200*time.Millisecond)},
		"reset":    {header, fake.Send(write.Text(500)), fake.Reset()},
		"junk":     {fake.Send("\x00\xff\x1b[2J" + write.Latin1(300))},
		"oversize": {header, fake.Endless(write.Text(64_000), 0)},
	}
}

func (w *world) close() {
	for _, server := range w.started {
		server.Close()
	}
}
