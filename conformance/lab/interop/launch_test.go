//go:build interop && linux

package interop

import (
	"io/fs"
	"net"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	. "github.com/onsi/gomega"

	"github.com/gophermcp/gopher-mcp/conformance/fake"
	"github.com/gophermcp/gopher-mcp/conformance/internal/process"
)

// publish copies a site into a new directory.
func publish(t *testing.T, site fs.FS) string {
	root := t.TempDir()
	NewWithT(t).Expect(os.CopyFS(root, site)).To(Succeed())
	return root
}

// save writes a temporary file and returns its path.
func save(t *testing.T, content []byte) string {
	path := filepath.Join(t.TempDir(), "file")
	NewWithT(t).Expect(os.WriteFile(path, content, 0o600)).To(Succeed())
	return path
}

func newCertificate() *fake.Certificate {
	return fake.NewCertificate(fake.Template{Hosts: []string{"localhost", "127.0.0.1"}})
}

// launch runs a server until the test ends, and waits for it to accept connections at address.
func launch(t *testing.T, address string, cmd *exec.Cmd) *process.Process {
	g := NewWithT(t)
	running, err := process.Start(cmd)
	g.Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() {
		running.Kill()
		if t.Failed() {
			t.Logf("%s said:\n%s", cmd.Args[0], running.Stderr())
		}
	})
	g.Eventually(func() error {
		conn, err := net.Dial("tcp", address)
		if err != nil {
			return err
		}
		return conn.Close()
	}, "30s").Should(Succeed())
	return running
}

// inetd gives each connection at address to a new process, as its standard input and output.
func inetd(t *testing.T, address, program string, args ...string) {
	listener, err := net.Listen("tcp", address)
	NewWithT(t).Expect(err).NotTo(HaveOccurred())
	t.Cleanup(func() { listener.Close() })
	go func() {
		for {
			conn, err := listener.Accept()
			if err != nil {
				return
			}
			go handOver(conn.(*net.TCPConn), exec.Command(program, args...))
		}
	}()
}

// handOver reports no failure: the client sees it as an empty reply.
func handOver(conn *net.TCPConn, cmd *exec.Cmd) {
	defer conn.Close()
	socket, err := conn.File()
	if err != nil {
		return
	}
	defer socket.Close()
	cmd.Stdin, cmd.Stdout, cmd.Stderr = socket, socket, os.Stderr
	_ = cmd.Run()
}
