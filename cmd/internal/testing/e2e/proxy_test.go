//go:build linux

package e2e

import (
	"bufio"
	"crypto/tls"
	"io"
	"net"
	"regexp"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/induna/induna/mailer"
)

// step is one command in the handling of a letter.
type step struct {
	name    string
	command *regexp.Regexp
	// noMove is true of a step that only a server without MOVE sees.
	noMove bool
}

var (
	fetching = step{"IMAP fetch", regexp.MustCompile(`^T\d+ UID FETCH .*BODY.PEEK\[\]`), false}
	finalDot = step{"SMTP final dot", regexp.MustCompile(`^\.\r\n`), false}
	steps    = []step{
		{"IMAP search", regexp.MustCompile(`^T\d+ UID SEARCH`), false},
		{"IMAP list", regexp.MustCompile(`^T\d+ UID FETCH .*RFC822.SIZE`), false},
		fetching,
		{"IMAP move", regexp.MustCompile(`^T\d+ UID MOVE`), false},
		{"SMTP sender", regexp.MustCompile(`^MAIL FROM:`), false},
		{"SMTP recipient", regexp.MustCompile(`^RCPT TO:`), false},
		{"SMTP data", regexp.MustCompile(`^DATA\r\n`), false},
		finalDot,
		{"IMAP copy", regexp.MustCompile(`^T\d+ UID COPY`), true},
		{"IMAP flag", regexp.MustCompile(`^T\d+ UID STORE`), true},
		{"IMAP expunge", regexp.MustCompile(`^T\d+ (UID )?EXPUNGE`), true},
	}
)

// blow is what a trap does to a command.
type blow int

const (
	pass blow = iota
	refuse
	// The server never sees the command.
	loseCommand
	// The server obeys, and the daemon never hears so.
	loseReply
)

// trap strikes the next command of one step. Also is called at that moment.
type trap struct {
	step
	blow   blow
	also   func()
	sprung chan struct{}
}

// proxy stands between the daemon and its mail servers.
type proxy struct {
	trap   atomic.Pointer[trap]
	noMove atomic.Bool
	open   sync.Map
}

// front returns the port at which a server can be reached in clear.
func (p *proxy) front(t *testing.T, server mailer.Server, config *tls.Config) int {
	listener, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = listener.Close(); p.cut() })
	go func() {
		for {
			client, err := listener.Accept()
			if err != nil {
				return
			}
			upstream, err := net.Dial("tcp", server.Addr)
			if err != nil {
				_ = client.Close()
				continue
			}
			if server.Security == mailer.ImplicitTLS {
				upstream = tls.Client(upstream, config)
			}
			l := &link{proxy: p, client: client, server: upstream}
			p.open.Store(l, nil)
			go l.relay(l.client, l.command)
			go l.relay(l.server, l.reply)
		}
	}()
	return listener.Addr().(*net.TCPAddr).Port
}

// cut drops every connection, and reports whether there were any.
func (p *proxy) cut() (some bool) {
	for l := range p.open.Range {
		l.(*link).close()
		some = true
	}
	return some
}

// link is one connection.
type link struct {
	*proxy
	client, server net.Conn
	// doomed is the trap that waits for the reply starting with tag.
	mu     sync.Mutex
	doomed *trap
	tag    string
}

func (l *link) close() {
	l.open.Delete(l)
	_, _ = l.client.Close(), l.server.Close()
}

func (l *link) relay(from net.Conn, each func(line string) error) {
	defer l.close()
	for lines := bufio.NewReader(from); ; {
		if line, err := lines.ReadString('\n'); err != nil || each(line) != nil {
			return
		}
	}
}

func say(to net.Conn, line string) error {
	_, err := io.WriteString(to, line)
	return err
}

func (t *trap) spring() {
	if t.also != nil {
		t.also()
	}
	close(t.sprung)
}

func (l *link) command(line string) error {
	t := l.trap.Load()
	if t == nil || !t.command.MatchString(line) || !l.trap.CompareAndSwap(t, nil) {
		return say(l.server, line)
	}
	tag, refusal := "", "451 4.3.0 Not now\r\n"
	if strings.HasPrefix(t.name, "IMAP") {
		tag, refusal = strings.Fields(line)[0]+" ", "NO Not now\r\n"
	}
	if t.blow == loseReply {
		l.mu.Lock()
		l.doomed, l.tag = t, tag
		l.mu.Unlock()
		return say(l.server, line)
	}
	switch t.spring(); t.blow {
	case pass:
		return say(l.server, line)
	case refuse:
		// A server that has taken the text cannot be kept from sending it, except by hanging up.
		if err := say(l.client, tag+refusal); t.name != finalDot.name {
			return err
		}
	}
	return io.EOF
}

func (l *link) reply(line string) error {
	l.mu.Lock()
	defer l.mu.Unlock()
	if l.doomed != nil && strings.HasPrefix(line, l.tag) {
		l.doomed.spring()
		return io.EOF
	}
	if l.noMove.Load() && strings.Contains(line, "CAPABILITY ") {
		line = strings.NewReplacer(" MOVE", "", " IMAP4rev2", "").Replace(line)
	}
	return say(l.client, line)
}
