package postoffice

import (
	"errors"
	"fmt"
	"log/slog"
	"net"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapclient"
	"github.com/emersion/go-sasl"
	"github.com/emersion/go-smtp"
)

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

// ok returns a command's result, or fails the test.
func ok[T any](value T, err error) func(*testing.T) T {
	return func(t *testing.T) T {
		t.Helper()
		must(t, err)
		return value
	}
}

func open(t *testing.T, options Options) *Office {
	t.Helper()
	options.Log = slog.New(slog.DiscardHandler)
	if options.File == "" {
		options.File = filepath.Join(t.TempDir(), "mail")
	}
	o := ok(Open(options))(t)
	t.Cleanup(func() { _ = o.Close() })
	return o
}

func (o *Office) send(auth sasl.Client, text string, to ...string) error {
	c, err := smtp.Dial(o.SMTP)
	if err != nil {
		return err
	}
	defer c.Close()
	if auth != nil {
		if err := c.Auth(auth); err != nil {
			return err
		}
	}
	return c.SendMail("bob@club.test", to, strings.NewReader(text))
}

func (o *Office) post(t *testing.T, subjects ...string) {
	t.Helper()
	for _, subject := range subjects {
		text := "From: bob@club.test\r\nSubject: " + subject + "\r\nContent-Transfer-Encoding: base64\r\n\r\naW1waQ==\r\n"
		must(t, o.send(sasl.NewPlainClient("", "bob@club.test", o.Password), text, "anne@club.test"))
	}
}

func (o *Office) reader(t *testing.T, options *imapclient.Options) (*imapclient.Client, *imap.SelectData) {
	t.Helper()
	c := ok(imapclient.DialInsecure(o.IMAP, options))(t)
	t.Cleanup(func() { _ = c.Close() })
	must(t, c.Login("Anne@club.test", o.Password).Wait())
	return c, ok(c.Select("INBOX", nil).Wait())(t)
}

func listing(t *testing.T, c *imapclient.Client) string {
	t.Helper()
	var rows []string
	for _, m := range ok(c.Fetch(everything, &imap.FetchOptions{UID: true, Envelope: true, Flags: true}).Collect())(t) {
		rows = append(rows, fmt.Sprint(m.SeqNum, ":", m.UID, ":", m.Envelope.Subject, m.Flags))
	}
	return strings.Join(rows, " ")
}

func expect(t *testing.T, got, want string) {
	t.Helper()
	if got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLoginsAndRecipients(t *testing.T) {
	o := open(t, Options{})
	good := func() sasl.Client { return sasl.NewLoginClient("anyone", o.Password) }
	for code, err := range map[int]error{
		530: o.send(nil, "\r\n", "anne@club.test"),
		535: o.send(sasl.NewPlainClient("", "bob@club.test", "guess"), "\r\n", "anne@club.test"),
		550: o.send(good(), "\r\n", "anne@example.org"),
	} {
		if refusal, _ := errors.AsType[*smtp.SMTPError](err); refusal == nil || refusal.Code != code {
			t.Errorf("got %v, want %d", err, code)
		}
	}
	must(t, o.send(good(), "Subject: long\r\n\r\n"+strings.Repeat("x", 5000), "ANNE+tag@club.test", "anne@club.test"))
	c, _ := o.reader(t, nil)
	expect(t, listing(t, c), "1:1:long[]")

	stranger := ok(imapclient.DialInsecure(o.IMAP, nil))(t)
	defer stranger.Close()
	if stranger.Login("anne@club.test", "guess").Wait() == nil || stranger.Login("anne@example.org", o.Password).Wait() == nil {
		t.Error("a bad login was accepted")
	}
}

func TestMailSurvivesARestart(t *testing.T) {
	options := Options{File: filepath.Join(t.TempDir(), "mail")}
	o := open(t, options)
	o.post(t, "a", "b", "c")
	c, before := o.reader(t, nil)
	ok(c.Fetch(imap.SeqSetNum(1), &imap.FetchOptions{BodySection: []*imap.FetchItemBodySection{{}}}).Collect())(t)
	must(t, c.Create("Old", nil).Wait())
	ok(c.Move(imap.UIDSetNum(3), "Old").Wait())(t)
	must(t, o.Close())

	again := open(t, options)
	again.post(t, "d")
	c, after := again.reader(t, nil)
	if again.Password != o.Password || after.UIDValidity != before.UIDValidity {
		t.Error("the password or UIDVALIDITY changed")
	}
	expect(t, listing(t, c), `1:1:a[\Seen] 2:2:b[] 3:4:d[]`)
	ok(c.Select("Old", nil).Wait())(t)
	expect(t, listing(t, c), "1:1:c[]")
}

func TestTakenPortsAreAvoided(t *testing.T) {
	taken := ok(net.Listen("tcp", "127.0.0.1:0"))(t)
	defer taken.Close()
	port := taken.Addr().(*net.TCPAddr).Port
	o := open(t, Options{SMTPPort: port, IMAPPort: port})
	o.post(t, "a")
	if o.SMTP == taken.Addr().String() || !strings.HasPrefix(o.IMAP, "127.0.0.1:") {
		t.Errorf("listening on %s and %s", o.SMTP, o.IMAP)
	}
}

func TestIdleAnnouncesMailFromBeforeAndDuring(t *testing.T) {
	o := open(t, Options{})
	counts := make(chan uint32, 9)
	c, _ := o.reader(t, &imapclient.Options{UnilateralDataHandler: &imapclient.UnilateralDataHandler{
		Mailbox: func(data *imapclient.UnilateralDataMailbox) { counts <- *data.NumMessages },
	}})
	o.post(t, "before")
	idle := ok(c.Idle())(t)
	for want := uint32(1); want <= 2; want++ {
		select {
		case got := <-counts:
			expect(t, fmt.Sprint(got), fmt.Sprint(want))
		case <-time.After(time.Minute):
			t.Fatal("no news")
		}
		o.post(t, "during")
	}
	must(t, idle.Close())
	must(t, idle.Wait())
}

func TestTwoClientsKeepTheirOwnNumbering(t *testing.T) {
	o := open(t, Options{})
	o.post(t, "a", "b", "c", "d")
	first, _ := o.reader(t, nil)
	second, _ := o.reader(t, nil)
	must(t, first.Store(imap.SeqSetNum(1, 3), &imap.StoreFlags{Op: imap.StoreFlagsAdd, Flags: []imap.Flag{imap.FlagDeleted}}, nil).Close())
	must(t, first.UIDExpunge(imap.UIDSetNum(1, 2)).Close())
	expect(t, listing(t, first), `1:2:b[] 2:3:c[\Deleted] 3:4:d[]`)
	// The second is not told of the removal during a FETCH, so its numbers stand.
	expect(t, listing(t, second), `2:2:b[] 3:3:c[\Deleted] 4:4:d[]`)
	must(t, second.Noop().Wait())
	expect(t, listing(t, second), `1:2:b[] 2:3:c[\Deleted] 3:4:d[]`)

	must(t, first.Create("Old", nil).Wait())
	ok(first.Move(imap.UIDSetNum(1), "Old").Wait())(t)
	if _, err := first.Move(imap.UIDSetNum(2), "Nowhere").Wait(); err == nil {
		t.Error("moved to a folder that does not exist")
	}
	must(t, first.UnselectAndExpunge().Wait())
	must(t, second.Noop().Wait())
	expect(t, listing(t, second), "1:2:b[] 2:4:d[]")
}

func TestSearch(t *testing.T) {
	o := open(t, Options{})
	o.post(t, "Turn 1", "=?utf-8?q?Caf=C3=A9?=", "Turn 2")
	c, _ := o.reader(t, nil)
	must(t, c.Store(imap.SeqSetNum(1), &imap.StoreFlags{Flags: []imap.Flag{imap.FlagSeen}}, nil).Close())
	subject := func(text string) imap.SearchCriteria {
		return imap.SearchCriteria{Header: []imap.SearchCriteriaHeaderField{{Key: "Subject", Value: text}}}
	}
	for _, q := range []struct {
		want string
		imap.SearchCriteria
	}{
		{"[1 3]", subject("turn")},
		{"[2]", subject("café")},
		{"[2]", imap.SearchCriteria{Not: []imap.SearchCriteria{subject("turn")}}},
		{"[1 3]", imap.SearchCriteria{Or: [][2]imap.SearchCriteria{{subject("1"), subject("2")}}}},
		{"[2 3]", imap.SearchCriteria{NotFlag: []imap.Flag{imap.FlagSeen}}},
		{"[1 2 3]", imap.SearchCriteria{Body: []string{"IMPI"}, Since: time.Now().AddDate(0, 0, -1)}},
		{"[]", imap.SearchCriteria{Before: time.Now().AddDate(0, 0, -1)}},
		{"[]", imap.SearchCriteria{Text: []string{"redoubt"}}},
		{"[3]", imap.SearchCriteria{UID: []imap.UIDSet{{{Start: 100}}}}},
	} {
		expect(t, fmt.Sprint(ok(c.UIDSearch(&q.SearchCriteria, nil).Wait())(t).AllUIDs()), q.want)
	}
}

func TestFolders(t *testing.T) {
	o := open(t, Options{})
	c, _ := o.reader(t, nil)
	names := func() string {
		var names []string
		for _, f := range ok(c.List("", "*", nil).Collect())(t) {
			names = append(names, f.Mailbox)
		}
		return strings.Join(slices.Sorted(slices.Values(names)), " ")
	}
	must(t, c.Create("Sent", nil).Wait())
	must(t, c.Create("Sent/1879", nil).Wait())
	must(t, c.Rename("Sent", "Kept", nil).Wait())
	expect(t, names(), "INBOX Kept Kept/1879")
	draft := c.Append("Kept", 4, &imap.AppendOptions{Flags: []imap.Flag{imap.FlagDraft}})
	ok(draft.Write([]byte("\r\nhi")))(t)
	must(t, draft.Close())
	old := ok(draft.Wait())(t)
	status := ok(c.Status("Kept", &imap.StatusOptions{NumMessages: true, NumUnseen: true}).Wait())(t)
	expect(t, fmt.Sprint(*status.NumMessages, *status.NumUnseen), "1 1")

	must(t, c.Delete("Kept").Wait())
	must(t, c.Create("Kept", nil).Wait())
	if fresh := ok(c.Select("Kept", nil).Wait())(t); fresh.UIDValidity == old.UIDValidity || fresh.NumMessages != 0 {
		t.Errorf("the new folder passes for the old: %+v", fresh)
	}
	if c.Delete("INBOX").Wait() == nil || c.Create("Kept", nil).Wait() == nil {
		t.Error("deleted the inbox, or made a folder twice")
	}
}
