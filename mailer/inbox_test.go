package mailer

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"net"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// faultySession lets a test see or fail the commands that handle letters.
type faultySession struct {
	imapserver.SessionIMAP4rev2
	p *provider
}

func (m faultySession) intercept(command string) error {
	m.p.mu.Lock()
	defer m.p.mu.Unlock()
	if m.p.onCommand == nil {
		return nil
	}
	return m.p.onCommand(command)
}

func (m faultySession) Copy(set imap.NumSet, to string) (*imap.CopyData, error) {
	if err := m.intercept("COPY"); err != nil {
		return nil, err
	}
	return m.SessionIMAP4rev2.Copy(set, to)
}

func (m faultySession) Move(w *imapserver.MoveWriter, set imap.NumSet, to string) error {
	if err := m.intercept("MOVE"); err != nil {
		return err
	}
	return m.SessionIMAP4rev2.Move(w, set, to)
}

func (m faultySession) Fetch(w *imapserver.FetchWriter, set imap.NumSet, options *imap.FetchOptions) error {
	for _, section := range options.BodySection {
		if err := m.intercept(fmt.Sprintf("FETCH %s %s", set, section.Specifier)); err != nil {
			return err
		}
	}
	return m.SessionIMAP4rev2.Fetch(w, set, options)
}

var errNo = &imap.Error{Type: imap.StatusResponseTypeNo, Text: "Not now"}

func (p *provider) file(t *testing.T, folder, raw string, received time.Time) {
	t.Helper()
	_ = p.user.Create(folder, nil) // It may exist.
	_, err := p.user.Append(folder, bytes.NewReader([]byte(raw)), &imap.AppendOptions{Time: received})
	must(t, err)
}

func TestInboxMovesLettersWithoutHarmingOthers(t *testing.T) {
	for name, c := range map[string]struct {
		caps []imap.Cap
		left int
	}{
		"MOVE": {[]imap.Cap{imap.CapMove, imap.CapUIDPlus}, 4}, "UIDPLUS": {[]imap.Cap{imap.CapUIDPlus}, 4}, "neither": {nil, 6},
	} {
		p := newProvider(t, Plaintext, c.caps...)
		p.deliver(t, "someone deleted this", imap.AppendOptions{Flags: []imap.Flag{imap.FlagDeleted}})
		p.deliver(t, "years old", imap.AppendOptions{Time: time.Now().AddDate(-3, 0, 0)})
		p.deliver(t, "read already", imap.AppendOptions{Flags: []imap.Flag{imap.FlagSeen}})
		p.deliver(t, strings.Repeat("too large ", 20), imap.AppendOptions{})
		p.deliver(t, "stay", imap.AppendOptions{})
		bodies, err := p.watch(t, Inbox{Since: time.Now().AddDate(0, 0, -2)})
		if !errors.Is(err, errEnough) || !slices.Equal(bodies, []string{"read already", "", "stay", "last"}) {
			t.Errorf("%s: got %q, %v", name, bodies, err)
		}
		if p.count("INBOX") != c.left || p.count(mailbox.Handled) != 2 {
			t.Errorf("%s: %d left and %d moved", name, p.count("INBOX"), p.count(mailbox.Handled))
		}
	}
}

func TestARefusedMoveDestroysNothingAndHoldsUpNobody(t *testing.T) {
	for _, caps := range [][]imap.Cap{{imap.CapMove}, {imap.CapUIDPlus}, nil} {
		p := newProvider(t, Plaintext, caps...)
		p.onCommand = func(command string) error {
			if command == "MOVE" || command == "COPY" {
				return errNo
			}
			return nil
		}
		p.deliver(t, "first", imap.AppendOptions{})
		p.deliver(t, "stay", imap.AppendOptions{})
		bodies, err := p.watch(t, Inbox{})
		if !errors.Is(err, errEnough) || !slices.Equal(bodies, []string{"first", "stay", "last"}) || p.count("INBOX") != 3 {
			t.Errorf("%v: got %q, %v, with %d left", caps, bodies, err, p.count("INBOX"))
		}
	}
}

func TestALetterThatCannotBeFetchedHoldsUpNobody(t *testing.T) {
	p := newProvider(t, Plaintext)
	p.onCommand = func(command string) error {
		if strings.HasPrefix(command, "FETCH 1 ") || strings.HasPrefix(command, "FETCH 1:") {
			return errNo
		}
		return nil
	}
	p.deliver(t, "damaged", imap.AppendOptions{})
	p.deliver(t, "stay", imap.AppendOptions{})
	delivered := time.Now()
	drained := []time.Time{}
	bodies, err := p.watch(t, Inbox{Drained: func(through time.Time) { drained = append(drained, through) }})
	if !errors.Is(err, errEnough) || !slices.Equal(bodies, []string{"stay", "last"}) {
		t.Errorf("got %q, %v", bodies, err)
	}
	// It may hold someone's orders, so no deadline may pass over it.
	if len(drained) == 0 || slices.ContainsFunc(drained, delivered.Add(-time.Second).Before) {
		t.Errorf("a letter came by %v, and the inbox was drained through %v", delivered, drained)
	}
}

// drain runs an inbox until it has handed over a letter whose subject is "last", which is delivered once it has started.
func (p *provider) drain(t *testing.T, in *Inbox, file func(message.Arrival) mailbox.Folder) (arrivals []message.Arrival) {
	t.Helper()
	ctx, cancel := context.WithTimeout(t.Context(), time.Minute)
	defer cancel()
	p.file(t, "INBOX", "Subject: last\r\n\r\n", time.Now().Add(time.Minute))
	in.Account = p.account
	in.Poll = 20 * time.Millisecond
	in.Limits = message.DefaultLimits()
	in.Log = slog.New(slog.DiscardHandler)
	delivered := false
	in.Handle = func(a message.Arrival) (mailbox.Folder, error) {
		switch last := bytes.HasPrefix(a.Raw, []byte("Subject: last")); {
		case !last:
			arrivals = append(arrivals, a)
			return file(a), nil
		case delivered:
			return mailbox.Stay, errEnough
		}
		// One more round, in which the first one's bookmarks have been kept.
		delivered = true
		p.file(t, "INBOX", "Subject: last\r\n\r\n", time.Now().Add(time.Minute))
		return mailbox.Handled, nil
	}
	if err := in.Watch(ctx); !errors.Is(err, errEnough) {
		t.Fatal(err)
	}
	// The letter that ended the watch is not for the next one.
	c, err := p.account.Browse(ctx)
	must(t, err)
	defer c.Close()
	ids, err := c.Search(mailbox.Incoming, Filter{Subject: "last"})
	must(t, err)
	must(t, c.File(mailbox.Incoming, ids[0]))
	return arrivals
}

func subjects(arrivals []message.Arrival) (all []string) {
	for _, a := range arrivals {
		all = append(all, fmt.Sprint(message.Read(a, message.DefaultLimits()).Subject, map[bool]string{true: " old"}[a.Old], map[bool]string{true: " junk"}[a.Junk]))
	}
	return all
}

func TestABacklogIsTakenInOrderABatchAtATime(t *testing.T) {
	for _, caps := range [][]imap.Cap{{imap.CapMove}, {imap.CapUIDPlus}, nil} {
		p := newProvider(t, Plaintext, caps...)
		commands := 0
		p.onCommand = func(string) error { commands++; return nil }
		var want []string
		for n := range 2*mostInBatch + 7 {
			body := "PASS"
			want = append(want, fmt.Sprint(n))
			if n == 20 {
				body = strings.Repeat("a large one\r\n", largestInBatch/10)
			}
			p.file(t, "INBOX", fmt.Sprintf("Subject: %d\r\n\r\n%s", n, body), time.Now())
		}
		turn := 0
		got := p.drain(t, &Inbox{}, func(message.Arrival) mailbox.Folder {
			turn++
			return []mailbox.Folder{mailbox.Handled, mailbox.SetAside, mailbox.Stay}[turn%3]
		})
		if !slices.Equal(subjects(got), want) || len(got[20].Raw) < largestInBatch {
			t.Errorf("%v: got %q", caps, subjects(got))
		}
		if p.count(mailbox.SetAside) != 36 || p.count(mailbox.Incoming) != 36 || commands > 20 {
			t.Errorf("%v: %d were set aside and %d left, in %d commands", caps, p.count(mailbox.SetAside), p.count(mailbox.Incoming), commands)
		}
	}
}

func TestJunkIsWatchedAndTakenInOrderOfArrival(t *testing.T) {
	for folder, named := range map[string]mailbox.Folder{"Spam": mailbox.Stay, "INBOX/Junk": mailbox.Stay, "Unerwünscht": "unerwünscht"} {
		p := newProvider(t, Plaintext, imap.CapMove)
		now := time.Now()
		p.file(t, "INBOX", "Subject: one\r\n\r\n", now.Add(-3*time.Minute))
		p.file(t, folder, "Subject: two\r\n\r\n", now.Add(-2*time.Minute))
		p.file(t, "INBOX", "Subject: three\r\n\r\n", now.Add(-time.Minute))
		p.file(t, "Holidays", "Subject: private\r\n\r\n", now)
		got := subjects(p.drain(t, &Inbox{Junk: named}, func(message.Arrival) mailbox.Folder { return mailbox.Handled }))
		if !slices.Equal(got, []string{"one", "two junk", "three"}) || p.count(mailbox.Folder(folder)) != 0 {
			t.Errorf("%s: got %q", folder, got)
		}
	}
}

func TestAMailboxsOldLettersAreLeftAloneThroughRestartsAndRenumbering(t *testing.T) {
	p := newProvider(t, Plaintext, imap.CapMove)
	adopted := time.Now().Add(-time.Minute)
	key := message.NewKey([10]byte{1})
	fill := func(received time.Time) {
		for years := range 8 {
			p.file(t, "INBOX", "Subject: old\r\nDate: "+adopted.AddDate(-years, 0, -3).Format(time.RFC1123Z)+"\r\n\r\nHELP", received.AddDate(-years, 0, 0))
		}
	}
	fill(adopted.Add(-time.Second))
	p.file(t, "INBOX", fmt.Sprintf("Subject: %s\r\n\r\nPASS", key), adopted.Add(-time.Hour))
	p.file(t, "INBOX", "Subject: new\r\n\r\nHELP", adopted.Add(time.Second))
	var fetched []string
	p.onCommand = func(command string) error { fetched = append(fetched, command); return nil }
	kept := map[mailbox.Folder]mailbox.Bookmark{}
	run := func() []string {
		in := &Inbox{Adopted: adopted, Bookmarks: map[mailbox.Folder]mailbox.Bookmark{}, Mark: func(f mailbox.Folder, b mailbox.Bookmark) error { kept[f] = b; return nil }}
		if mark, ok := kept[mailbox.Incoming]; ok {
			in.Bookmarks[mailbox.Incoming] = mark
		}
		fetched = nil
		return subjects(p.drain(t, in, func(message.Arrival) mailbox.Folder { return mailbox.Handled }))
	}
	if got := run(); !slices.Equal(got, []string{string(key) + " old", "new"}) || slices.Contains(fetched, "FETCH 1 ") {
		t.Errorf("got %q, after %q", got, fetched)
	}
	if got := run(); got != nil || slices.Contains(fetched, "FETCH 1 HEADER") {
		t.Errorf("after a restart got %q, after %q", got, fetched)
	}

	// A rebuilt folder gives a new letter the number of one that was left, and old letters today's date.
	must(t, p.user.Delete("INBOX"))
	must(t, p.user.Create("INBOX", nil))
	p.file(t, "INBOX", "Subject: newer\r\n\r\nHELP", time.Now())
	fill(time.Now().AddDate(7, 0, 0))
	if got := run(); !slices.Equal(got, []string{"newer"}) || p.count(mailbox.Incoming) != 8 {
		t.Errorf("after renumbering got %q, with %d left", got, p.count(mailbox.Incoming))
	}
}

func TestLimitsAreCheckedBeforeABodyIsFetched(t *testing.T) {
	p := newProvider(t, Plaintext, imap.CapMove)
	padding := strings.Repeat("0123456789abcdef0123456789abcdef\r\n", 40_000)
	parts := func(n int) string {
		return "Content-Type: multipart/mixed; boundary=b\r\n\r\n" + strings.Repeat("--b\r\n\r\n\r\n", n-1) + "--b\r\n\r\n" + padding + "--b--\r\n"
	}
	for _, raw := range []string{parts(201), "Subject: big\r\n\r\n" + strings.Repeat(padding, 20), parts(200)} {
		p.file(t, "INBOX", raw, time.Now())
	}
	got := p.drain(t, &Inbox{}, func(message.Arrival) mailbox.Folder { return mailbox.Handled })
	for i, want := range []error{message.ErrTooDeep, message.ErrTooLarge, nil} {
		if !errors.Is(got[i].Fault, want) || (len(got[i].Raw) < 100) != (want != nil) {
			t.Errorf("letter %d: %v, with %d bytes fetched", i, got[i].Fault, len(got[i].Raw))
		}
	}
}

func TestAConnectionThatFallsSilentIsGivenUp(t *testing.T) {
	for _, work := range []string{"waiting for mail", "fetching a letter"} {
		p := newProvider(t, Plaintext)
		listener, err := net.Listen("tcp", "127.0.0.1:0")
		must(t, err)
		defer listener.Close()
		command := "IDLE"
		if work == "fetching a letter" {
			command = "BODY.PEEK"
			p.deliver(t, "PASS", imap.AppendOptions{})
		}
		go relayUntil(listener, p.account.IMAP.Addr, command)
		in := Inbox{Account: p.account, Poll: 10 * time.Millisecond, Limits: message.DefaultLimits(), Log: slog.New(slog.DiscardHandler)}
		in.Account.IMAP.Addr = listener.Addr().String()
		in.Account.Timeout = time.Second
		if err := in.Watch(t.Context()); !errors.Is(err, os.ErrDeadlineExceeded) || !strings.Contains(err.Error(), work) {
			t.Errorf("%s: got %v", work, err)
		}
	}
}

// relayUntil passes one connection on to a server, and from some command onwards
// drops all that the client says, without hanging up.
func relayUntil(listener net.Listener, addr, command string) {
	client, err := listener.Accept()
	if err != nil {
		return
	}
	defer client.Close()
	server, err := net.Dial("tcp", addr)
	if err != nil {
		return
	}
	defer server.Close()
	go io.Copy(client, server) //nolint:errcheck // It ends with the connection.
	silent := false
	for lines := bufio.NewScanner(client); lines.Scan(); {
		silent = silent || strings.Contains(lines.Text(), command)
		if !silent {
			fmt.Fprintf(server, "%s\r\n", lines.Text())
		}
	}
}
