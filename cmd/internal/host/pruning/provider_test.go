package pruning_test

import (
	"bufio"
	"bytes"
	"fmt"
	"io"
	"log"
	"net"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"
	"github.com/emersion/go-imap/v2/imapserver/imapmemserver"

	"github.com/induna/induna/mailer/mailbox"
)

const sentItems mailbox.Folder = "Sent Items"

var folders = []mailbox.Folder{mailbox.Incoming, sentItems, mailbox.Handled, mailbox.Logbook}

// provider is the IMAP library's own server, on the test's clock.
type provider struct {
	t    testing.TB
	user *imapmemserver.User
	addr string
	now  func() time.Time
	// limit is the quota in bytes, and served counts those that have passed through metered.
	limit, served atomic.Int64
}

func must(t testing.TB, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func listen(t testing.TB) net.Listener {
	l, err := net.Listen("tcp", "127.0.0.1:0")
	must(t, err)
	t.Cleanup(func() { _ = l.Close() })
	return l
}

func newProvider(t testing.TB, password string, now func() time.Time) *provider {
	p := &provider{t: t, user: imapmemserver.NewUser(clubAddress, password), now: now}
	for _, folder := range folders {
		must(t, p.user.Create(string(folder), nil))
	}
	memory := imapmemserver.New()
	memory.AddUser(p.user)
	server := imapserver.New(&imapserver.Options{
		Caps: imap.CapSet{imap.CapIMAP4rev1: {}, imap.CapMove: {}, imap.CapUIDPlus: {}}, InsecureAuth: true, Logger: log.New(io.Discard, "", 0),
		NewSession: func(*imapserver.Conn) (imapserver.Session, *imapserver.GreetingData, error) {
			return session{memory.NewSession().(imapserver.SessionIMAP4rev2), p}, nil, nil
		},
	})
	l := listen(t)
	p.addr = l.Addr().String()
	go server.Serve(l) //nolint:errcheck // It ends with its listener.
	return p
}

type session struct {
	imapserver.SessionIMAP4rev2
	p *provider
}

func (s session) Append(folder string, letter imap.LiteralReader, options *imap.AppendOptions) (*imap.AppendData, error) {
	if limit := s.p.limit.Load(); limit > 0 && s.p.used() >= limit {
		return nil, &imap.Error{Type: imap.StatusResponseTypeNo, Code: imap.ResponseCodeOverQuota, Text: "Mailbox is full"}
	}
	if options.Time.IsZero() {
		options.Time = s.p.now()
	}
	return s.SessionIMAP4rev2.Append(folder, letter, options)
}

func (p *provider) fileAt(folder mailbox.Folder, raw []byte, received time.Time) {
	_, err := p.user.Append(string(folder), bytes.NewReader(raw), &imap.AppendOptions{Time: received})
	must(p.t, err)
}

func (p *provider) file(folder mailbox.Folder, raw []byte) { p.fileAt(folder, raw, p.now()) }

func (p *provider) holds(folder mailbox.Folder) (letters int, size int64) {
	status, err := p.user.Status(string(folder), &imap.StatusOptions{NumMessages: true, Size: true})
	if err != nil {
		return 0, 0
	}
	return int(*status.NumMessages), *status.Size
}

func (p *provider) count(folder mailbox.Folder) int {
	letters, _ := p.holds(folder)
	return letters
}

func (p *provider) used() (total int64) {
	for _, folder := range folders {
		_, size := p.holds(folder)
		total += size
	}
	return total
}

// withQuota returns the address of a proxy that counts what is served, and adds QUOTA, which the library's server lacks.
func (p *provider) withQuota() string {
	l := listen(p.t)
	go func() {
		for {
			client, err := l.Accept()
			if err != nil {
				return
			}
			go p.relay(client)
		}
	}()
	return l.Addr().String()
}

func (p *provider) relay(client net.Conn) {
	defer client.Close()
	server, err := net.Dial("tcp", p.addr)
	if err != nil {
		return
	}
	defer server.Close()
	var writing sync.Mutex
	answer := func(text string) {
		writing.Lock()
		defer writing.Unlock()
		p.served.Add(int64(len(text)))
		_, _ = io.WriteString(client, text)
	}
	go eachLine(server, func(line string) { answer(strings.Replace(line, "IMAP4rev1", "IMAP4rev1 QUOTA", 1)) })
	eachLine(client, func(line string) {
		tag, command, _ := strings.Cut(line, " ")
		switch {
		case !strings.HasPrefix(command, "GETQUOTAROOT "):
			_, _ = io.WriteString(server, line)
		case p.limit.Load() == 0:
			answer(tag + " NO There is no quota\r\n")
		default:
			answer(fmt.Sprintf("* QUOTAROOT INBOX \"\"\r\n* QUOTA \"\" (STORAGE %d %d)\r\n%s OK Done\r\n", p.used()>>10, p.limit.Load()>>10, tag))
		}
	})
}

func eachLine(from io.Reader, take func(string)) {
	lines := bufio.NewReader(from)
	for {
		line, err := lines.ReadString('\n')
		if err != nil {
			return
		}
		take(line)
	}
}
