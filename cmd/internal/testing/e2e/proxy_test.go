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
	fetching = step{name: "IMAP fetch", command: regexp.MustCompile(`^T\d+ UID FETCH .*BODY.PEEK\[\]`)}
	finalDot = step{name: "SMTP final dot", command: regexp.MustCompile(`^\.\r\n`)}
	steps    = []step{
		{name: "IMAP search", command: regexp.MustCompile(`^T\d+ UID SEARCH`)},
		{name: "IMAP list", command: regexp.MustCompile(`^T\d+ UID FETCH .*RFC822.SIZE`)},
		fetching,
		{name: "IMAP move", command: regexp.MustCompile(`^T\d+ UID MOVE`)},
		{name: "SMTP sender", command: regexp.MustCompile(`^MAIL FROM:`)},
		{name: "SMTP recipient", command: regexp.MustCompile(`^RCPT TO:`)},
		{name: "SMTP data", command: regexp.MustCompile(`^DATA\r\n`)},
		finalDot,
		{name: "IMAP copy", command: regexp.MustCompile(`^T\d+ UID COPY`), noMove: true},
		{name: "IMAP flag", command: regexp.MustCompile(`^T\d+ UID STORE`), noMove: true},
		{name: "IMAP expunge", command: regexp.MustCompile(`^T\d+ (UID )?EXPUNGE`), noMove: true},
	}
)

// effect is what a fault does to a command.
type effect int

const (
	pass effect = iota
	refuse
	// The server never sees the command.
	loseCommand
	// The server obeys, and the daemon never hears so.
	loseReply
)

// fault is injected at the next command of one step. Also is called at that moment.
type fault struct {
	step
	effect effect
	also   func()
	fired  chan struct{}
}

// proxy stands between the daemon and its mail servers.
type proxy struct {
	fault  atomic.Pointer[fault]
	noMove atomic.Bool
	open   sync.Map
}

// listenFor returns the port at which a server can be reached in clear.
func (p *proxy) listenFor(t *testing.T, server mailer.Server, config *tls.Config) int {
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
	// pending is the fault that waits for the reply starting with tag.
	mu      sync.Mutex
	pending *fault
	tag     string
}

func (l *link) close() {
	l.open.Delete(l)
	_ = l.client.Close()
	_ = l.server.Close()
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

func (t *fault) fire() {
	if t.also != nil {
		t.also()
	}
	close(t.fired)
}

func (l *link) command(line string) error {
	t := l.fault.Load()
	if t == nil || !t.command.MatchString(line) || !l.fault.CompareAndSwap(t, nil) {
		return say(l.server, line)
	}
	tag := ""
	refusal := "451 4.3.0 Not now\r\n"
	if strings.HasPrefix(t.name, "IMAP") {
		tag = strings.Fields(line)[0] + " "
		refusal = "NO Not now\r\n"
	}
	if t.effect == loseReply {
		l.mu.Lock()
		l.pending = t
		l.tag = tag
		l.mu.Unlock()
		return say(l.server, line)
	}
	t.fire()
	switch t.effect {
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
	if l.pending != nil && strings.HasPrefix(line, l.tag) {
		l.pending.fire()
		return io.EOF
	}
	if l.noMove.Load() && strings.Contains(line, "CAPABILITY ") {
		line = strings.NewReplacer(" MOVE", "", " IMAP4rev2", "").Replace(line)
	}
	return say(l.client, line)
}
