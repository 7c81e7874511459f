// Package providertest is a mail provider on loopback, for tests. It says what real
// providers say, from the tables in replies.go, and sends nothing onward.
package providertest

import (
	"log/slog"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/postoffice"
)

// Address is the one account that a Provider has.
const Address = "moderator@" + postoffice.Domain

// Options are fixed for a Provider's life.
type Options struct {
	Behaviour
	// Now is the provider's clock. The default is the machine's.
	Now func() time.Time
	// IMAP gives the account a mailbox at a post office. Without one, a test reads the mail with Arrivals.
	IMAP bool
}

// Provider is safe for concurrent use.
type Provider struct {
	// Account logs in to it. A test may put a relay of its own in front of either server.
	Account mailer.Account

	t       testing.TB
	options Options

	mu    sync.Mutex
	block *Reply
	// faults are by address, or by "@" and a domain.
	faults    map[string]Reply
	lateness  time.Duration
	incoming  []message.Arrival
	delivered []Letter
	open      map[net.Conn]bool
	counts    Counts
	serial    int
}

// Letter is one that reached someone other than the account itself.
type Letter struct {
	To  string
	Raw []byte
	At  time.Time
}

// Counts are what the SMTP server has seen.
type Counts struct {
	// Logins and Letters count tries, whether or not they were refused. Each MAIL command is a letter.
	Connections, Logins, Letters int
	// MostAtOnce is the most connections that have been open together.
	MostAtOnce int
}

// New starts a provider that lasts as long as the test.
func New(t testing.TB, options Options) *Provider {
	t.Helper()
	if options.Now == nil {
		options.Now = time.Now
	}
	p := &Provider{t: t, options: options, faults: map[string]Reply{}, open: map[net.Conn]bool{}}
	details := postoffice.Details{Password: "open-sesame"}
	if options.IMAP {
		office, err := postoffice.Open(postoffice.Options{File: filepath.Join(t.TempDir(), "mail"), Log: slog.New(slog.DiscardHandler)})
		if err != nil {
			t.Fatal(err)
		}
		t.Cleanup(func() { _ = office.Close() })
		details = office.Details
	}
	details.SMTP = p.listen()
	p.Account = details.Account(Address)
	return p
}

// Named returns a row of one of the tables.
func Named(t testing.TB, name string) Reply {
	t.Helper()
	for _, reply := range slices.Concat(Blocks, MisleadingBlocks, Throttles, AddressFaults) {
		if reply.Name == name {
			return reply
		}
	}
	t.Fatalf("no provider's reply is named %q", name)
	return Reply{}
}

// Block has the account get a reply until Lift is called.
func (p *Provider) Block(reply Reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.block = &reply
}

// Lift ends a Block. Bounces that are on their way still come.
func (p *Provider) Lift() {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.block = nil
}

// Break has letters to an address, or to "@" and a domain, get a reply.
func (p *Provider) Break(address string, reply Reply) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.faults[address] = reply
}

// Repair undoes a Break.
func (p *Provider) Repair(address string) {
	p.mu.Lock()
	defer p.mu.Unlock()
	delete(p.faults, address)
}

// DelayBounces sets how long they take to come from now on.
func (p *Provider) DelayBounces(by time.Duration) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.lateness = by
}

// Counts returns them as they stand.
func (p *Provider) Counts() Counts {
	p.mu.Lock()
	defer p.mu.Unlock()
	return p.counts
}

// Delivered returns the letters that have reached their readers since it was last called.
func (p *Provider) Delivered() []Letter {
	p.mu.Lock()
	defer p.mu.Unlock()
	letters := p.delivered
	p.delivered = nil
	return letters
}

// Post takes a letter for the account.
func (p *Provider) Post(raw []byte) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.post(raw, 0)
}

// post gives a letter a trace field, so that no two are the same. The lock must be held.
func (p *Provider) post(raw []byte, delay time.Duration) {
	raw = slices.Concat([]byte("Received: by "+postoffice.Domain+" id "+p.newID()+"\r\n"), raw)
	p.incoming = append(p.incoming, message.Arrival{Raw: raw, Received: p.options.Now().Add(delay)})
}

// Arrivals takes the account's letters whose time has come.
func (p *Provider) Arrivals() []message.Arrival {
	p.mu.Lock()
	defer p.mu.Unlock()
	var come, coming []message.Arrival
	for _, a := range p.incoming {
		if a.Received.After(p.options.Now()) {
			coming = append(coming, a)
		} else {
			come = append(come, a)
		}
	}
	p.incoming = coming
	return come
}

// replyAt returns what is said at a stage of a letter to someone, or nil if all is well.
func (p *Provider) replyAt(stage Stage, to string) *Reply {
	p.mu.Lock()
	defer p.mu.Unlock()
	if b := p.block; b != nil && b.Stage == stage && (!b.OutsideOnly || !postoffice.Serves(to)) {
		return p.fill(*b, to)
	}
	_, domain, _ := strings.Cut(to, "@")
	for _, name := range []string{to, "@" + domain} {
		if fault, found := p.faults[name]; found && fault.Stage == stage {
			return p.fill(fault, to)
		}
	}
	return nil
}
