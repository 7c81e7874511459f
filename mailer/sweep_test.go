package mailer

import (
	"bytes"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/emersion/go-imap/v2"
	"github.com/emersion/go-imap/v2/imapserver"

	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
)

// Expunge is refused while there is mail in Locked.
func (m faultySession) Expunge(w *imapserver.ExpungeWriter, uids *imap.UIDSet) error {
	if m.p.count("Locked") > 0 {
		return errNo
	}
	return m.SessionIMAP4rev2.Expunge(w, uids)
}

// List marks special folders as Gmail does, if there is mail in All Mail.
func (m faultySession) List(w *imapserver.ListWriter, ref string, patterns []string, options *imap.ListOptions) error {
	if m.p.count("All Mail") == 0 {
		return m.SessionIMAP4rev2.List(w, ref, patterns, options)
	}
	for name, use := range map[string]imap.MailboxAttr{"All Mail": imap.MailboxAttrAll, "Bin": imap.MailboxAttrTrash, "Gesendet": imap.MailboxAttrSent} {
		if err := w.WriteList(&imap.ListData{Mailbox: name, Delim: '/', Attrs: []imap.MailboxAttr{use}}); err != nil {
			return err
		}
	}
	return nil
}

func (p *provider) browse(t *testing.T) *Client {
	client, err := p.account.Browse(t.Context())
	must(t, err)
	t.Cleanup(client.Close)
	return client
}

func bodiesIn(t *testing.T, client *Client, folder mailbox.Folder) (bodies []string) {
	must(t, client.Reread(RereadOptions{Folder: folder, Limits: message.DefaultLimits()}, func(a message.Arrival) error {
		_, body, _ := strings.Cut(string(a.Raw), "\r\n\r\n")
		bodies = append(bodies, body)
		return nil
	}))
	return bodies
}

func judgeByLastWord(f Filed) (Verdict, error) {
	if bytes.HasSuffix(f.Start, []byte("replace")) {
		return Verdict{Delete: true, Replacement: []byte("Subject: s\r\n\r\nnew")}, nil
	}
	return Verdict{Delete: bytes.HasSuffix(f.Start, []byte("delete"))}, nil
}

func TestASweepThatIsCutShortLosesAndRepeatsNothing(t *testing.T) {
	for _, caps := range [][]imap.Cap{{imap.CapMove, imap.CapUIDPlus}, nil} {
		p := newProvider(t, Plaintext, caps...)
		second := time.Now().Add(-time.Hour).Truncate(time.Second)
		for _, body := range []string{"replace", "keep", "delete"} {
			p.file(t, string(mailbox.Handled), "Subject: s\r\n\r\n"+body, second)
		}
		_, err := p.user.Append(string(mailbox.Handled), bytes.NewReader([]byte("Subject: s\r\n\r\nthe host's")), &imap.AppendOptions{Flags: []imap.Flag{imap.FlagDeleted}})
		must(t, err)
		client := p.browse(t)
		sweep := Sweep{Folder: mailbox.Handled, Limits: message.DefaultLimits(), Judge: judgeByLastWord}
		sweep.Save = func(progress mailbox.Progress) error {
			sweep.After = progress
			return nil
		}
		p.file(t, "Locked", "\r\n", second)
		if _, err := client.Sweep(sweep); err == nil || sweep.After.UID != 0 {
			t.Fatalf("%v: a refused deletion gave %v, and progress to %d", caps, err, sweep.After.UID)
		}
		must(t, p.user.Delete("Locked"))
		removed, err := client.Sweep(sweep)
		must(t, err)
		if got := bodiesIn(t, client, mailbox.Handled); removed != 2 || !slices.Equal(got, []string{"new", "keep", "the host's"}) {
			t.Errorf("%v: %d removed, leaving %q", caps, removed, got)
		}
		flagged, err := client.session.search(imap.SearchCriteria{Flag: []imap.Flag{imap.FlagDeleted}})
		must(t, err)
		if len(flagged) != 1 {
			t.Errorf("%v: %d letters are flagged", caps, len(flagged))
		}
		sweep.Judge = func(Filed) (Verdict, error) { return Verdict{Delete: true}, nil }
		if removed, err := client.Sweep(sweep); removed > 0 || err != nil {
			t.Errorf("%v: %d letters were judged twice, %v", caps, removed, err)
		}
	}
}

func TestWhereAllMailIsKeptALetterGoesThroughTheTrash(t *testing.T) {
	p := newProvider(t, Plaintext, imap.CapMove, imap.CapUIDPlus)
	for _, folder := range []string{"All Mail", "Bin", "Gesendet"} {
		p.file(t, folder, "Subject: s\r\n\r\nkeep", time.Now())
	}
	p.file(t, "Gesendet", "Subject: s\r\n\r\ndelete", time.Now())
	_, err := p.browse(t).Sweep(Sweep{Folder: mailbox.Sent, Limits: message.DefaultLimits(), Judge: judgeByLastWord})
	must(t, err)
	bin, err := p.user.Status("Bin", &imap.StatusOptions{UIDNext: true})
	must(t, err)
	if bin.UIDNext != 3 || p.count("Bin") != 1 || p.count("Gesendet") != 1 {
		t.Errorf("the bin has had %d letters and has %d, and %d are left", bin.UIDNext-1, p.count("Bin"), p.count("Gesendet"))
	}
}

func TestWhatADeletionLeftInTheTrashCanBeSwept(t *testing.T) {
	p := newProvider(t, Plaintext, imap.CapMove, imap.CapUIDPlus)
	p.file(t, "Trash", "Subject: s\r\n\r\ndelete", time.Now())
	sweep := Sweep{Folder: mailbox.Trash, Limits: message.DefaultLimits(), Judge: judgeByLastWord}
	removed, err := p.browse(t).Sweep(sweep)
	if removed > 0 || err != nil {
		t.Fatalf("where nothing is deleted through the trash, %d letters went from it: %v", removed, err)
	}
	for _, folder := range []string{"All Mail", "Bin"} {
		p.file(t, folder, "Subject: s\r\n\r\nkeep", time.Now())
	}
	p.file(t, "Bin", "Subject: s\r\n\r\ndelete", time.Now())
	removed, err = p.browse(t).Sweep(sweep)
	if removed != 1 || err != nil || p.count("Bin") != 1 {
		t.Errorf("%d letters went, leaving %d: %v", removed, p.count("Bin"), err)
	}
}
