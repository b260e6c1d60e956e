package stdio

import (
	"bufio"
	"context"
	"fmt"
	"io"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/modelcontextprotocol/go-sdk/jsonrpc"
	. "github.com/onsi/gomega"
)

// link is a Conn between a client and a server, both played by a test on synctest's clock.
type link struct {
	*Conn
	input    *io.PipeWriter
	output   *io.PipeReader
	messages chan jsonrpc.Message // what the server reads; closed at the end of input
	lines    chan string          // what the client reads, once it has started to
}

func newLink(t *testing.T) *link {
	serverIn, input := io.Pipe()
	output, serverOut := io.Pipe()
	l := &link{Conn: New(serverIn, serverOut), input: input, output: output}
	l.messages = make(chan jsonrpc.Message, 2*maxLoad)
	l.lines = make(chan string, 2*maxLoad)
	go func() {
		defer close(l.messages)
		for {
			message, err := l.Read(t.Context())
			if err != nil {
				return
			}
			l.messages <- message
		}
	}()
	t.Cleanup(func() {
		_ = input.Close()
		_ = output.Close()
		_ = l.Close()
	})
	return l
}

func (l *link) startReading() {
	go func() {
		for lines := bufio.NewScanner(l.output); lines.Scan(); {
			l.lines <- lines.Text()
		}
	}()
	synctest.Wait()
}

func (l *link) say(lines ...string) {
	go func() { _, _ = io.WriteString(l.input, strings.Join(lines, "\n")+"\n") }()
	synctest.Wait()
}

func (l *link) finish(id int) {
	wireID, _ := jsonrpc.MakeID(float64(id))
	go func() { _ = l.Write(context.Background(), &jsonrpc.Response{ID: wireID, Result: []byte("{}")}) }()
	synctest.Wait()
}

func pass(d time.Duration) {
	time.Sleep(d)
	synctest.Wait()
}

func request(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"method":"tools/call"}`, id)
}

func requests(count int) (lines []string) {
	for id := range count {
		lines = append(lines, request(id))
	}
	return lines
}

func cancellation(id int) string {
	return fmt.Sprintf(`{"jsonrpc":"2.0","method":"notifications/cancelled","params":{"requestId":%d}}`, id)
}

func result(id int) string { return fmt.Sprintf(`{"jsonrpc":"2.0","id":%d,"result":{}}`, id) }

func onLink(t *testing.T, test func(Gomega, *link)) {
	synctest.Test(t, func(t *testing.T) { test(NewWithT(t), newLink(t)) })
}

func TestALineWithoutAnIDIsAnsweredWithoutOne(t *testing.T) {
	onLink(t, func(g Gomega, l *link) {
		l.startReading()
		for _, line := range []string{"hello", "[]", "[7]", `{"jsonrpc":"2.0","id":[],"method":"a"}`, `{"id":null}`} {
			l.say(line)
			g.Expect(l.lines).To(Receive(And(ContainSubstring(`"error"`), Not(ContainSubstring(`"id"`)))), line)
		}
	})
}

func TestACancelledCallIsNotAnswered(t *testing.T) {
	onLink(t, func(g Gomega, l *link) {
		l.startReading()
		l.say(request(1), cancellation(1), "["+request(2)+","+request(3)+"]", cancellation(2))
		l.finish(1)
		l.finish(2)
		g.Expect(l.lines).To(BeEmpty())
		l.finish(3)
		g.Expect(l.lines).To(Receive(Equal("[" + result(3) + "]")))
	})
}

func TestAClientThatDoesNotReadIsNotReadEither(t *testing.T) {
	onLink(t, func(g Gomega, l *link) {
		l.say(requests(maxLoad + 10)...)
		l.finish(0)
		pass(time.Hour)
		g.Expect(l.messages).To(HaveLen(maxLoad))

		l.startReading()
		g.Expect(l.messages).To(HaveLen(maxLoad + 1))
		g.Expect(l.lines).To(Receive(Equal(result(0))))
		g.Expect(l.lines).To(BeEmpty())
	})
}

func TestStalledCallsDoNotHoldBackACancellationOrAnAnswer(t *testing.T) {
	onLink(t, func(g Gomega, l *link) {
		l.startReading()
		l.say(append(requests(maxLoad+10), cancellation(0), result(7))...)
		pass(patience)
		g.Expect(l.messages).To(HaveLen(maxLoad + 2))
		g.Expect(l.lines).To(HaveLen(10))
		g.Expect(l.lines).To(Receive(ContainSubstring("too many calls")))
	})
}

func TestLargeCallsWeighMore(t *testing.T) {
	onLink(t, func(g Gomega, l *link) {
		params := `,"params":"` + strings.Repeat("a", 3<<20) + `"}`
		for id := range 3 {
			l.say(strings.Replace(request(id), "}", params, 1))
		}
		g.Expect(l.messages).To(HaveLen(2))
	})
}

func TestAfterTheInputEndsAQuickCallAnswersAndAStalledOneIsGivenUp(t *testing.T) {
	onLink(t, func(g Gomega, l *link) {
		l.startReading()
		l.say(request(1), request(2))
		<-l.messages
		<-l.messages
		g.Expect(l.input.Close()).To(Succeed())
		pass(3 * time.Second)
		l.finish(1)
		g.Expect(l.lines).To(Receive(Equal(result(1))))
		g.Expect(l.messages).NotTo(BeClosed())

		pass(1500 * time.Millisecond)
		g.Expect(l.lines).To(Receive(And(ContainSubstring(`"id":2`), ContainSubstring("the input ended"))))
		g.Expect(l.messages).To(BeClosed())
	})
}

func TestALongQueueOfQuickCallsOutlastsTheEndOfInput(t *testing.T) {
	onLink(t, func(g Gomega, l *link) {
		const count = 1000
		l.startReading()
		l.say(requests(count)...)
		g.Expect(l.input.Close()).To(Succeed())
		for id := range count {
			pass(10 * time.Millisecond)
			l.finish(id)
			g.Expect(l.lines).To(Receive(Equal(result(id))))
		}
	})
}

func TestABatchKeepsOnlySoManyBytesOfAnswers(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		g := NewWithT(t)
		l := newLink(t)
		large := fmt.Appendf(nil, `{"a":"%s"}`, strings.Repeat("a", maxKeptBytes/2))
		lines := bufio.NewReader(l.output)
		for range 2 { // the room comes back
			l.say("[" + request(1) + "," + request(2) + "]")
			go func() {
				for id := 1.0; id <= 2; id++ {
					wireID, _ := jsonrpc.MakeID(id)
					_ = l.Write(t.Context(), &jsonrpc.Response{ID: wireID, Result: large})
				}
			}()
			line, err := lines.ReadString('\n')
			g.Expect(err).NotTo(HaveOccurred())
			g.Expect(line[:100]).To(ContainSubstring(`"id":1,"result"`))
			g.Expect(line[len(line)-200:]).To(ContainSubstring("send it outside a batch"))
			synctest.Wait()
		}
	})
}
