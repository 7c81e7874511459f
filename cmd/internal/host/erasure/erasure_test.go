package erasure_test

import (
	"bytes"
	"fmt"
	"log/slog"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/postoffice"
)

func TestErasureReachesTheMailboxTheLogbookAndTheBackups(t *testing.T) {
	type system func(*testing.T) (account func(string) mailer.Account, settings string)
	builtIn := func(settings string) system {
		return func(t *testing.T) (func(string) mailer.Account, string) {
			return openOffice(t, filepath.Join(t.TempDir(), "mail")).Account, settings
		}
	}
	dovecot := func(t *testing.T) (func(string) mailer.Account, string) {
		stack := mailstack.Start(t, "IMAP_CAPABILITY=IMAP4rev1")
		return func(address string) mailer.Account { return stack.Account(address, mailer.ImplicitTLS) }, fmt.Sprintf("ca_file = %q", stack.Env["MAIL_CA"])
	}
	for name, open := range map[string]system{
		"the post office":                  builtIn(""),
		"no logbook in the mailbox":        builtIn("[backup]\nlogbook_in_mailbox = false"),
		"Dovecot, without MOVE or UIDPLUS": dovecot,
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			account, settings := open(t)
			// Sent is not pruned, so that it shows what the erasure alone takes.
			eraseAndRestore(newRunningClub(t, account, settings+"\n[mailbox]\nkeep_sent = 'forever'"))
		})
	}
}

func eraseAndRestore(c *runningClub) {
	t := c.t
	c.reply(bob, "PRESS north: I live at 12 Xanadu Road")
	c.reply(anne, "SIGNON Ng swordfish\nPRESS all: Anne's own words\n\nROLL 3d6 attack")
	c.awaitNone([]string{"swordfish"}, c.inMailbox)
	c.reply(bob, "NAME Bartholomew")
	older := c.backUp()
	c.reply(bob, "ADDRESS "+bobMoved)
	c.replyTo(c.newest(bob), bob, "CONFIRM", bobMoved)
	c.reply(bobMoved, "CONFIRM")
	c.reply(bobMoved, "PRESS north: Xanadu is lovely in June\n\nROLL 3d6 defence")
	c.keepSentCopies(anne, bob, bobMoved)
	c.file(mailbox.SetAside, []byte("From: "+bob+"\r\n\r\nIt broke.\r\n"))
	c.file(mailbox.Handled, []byte("Return-Path: <>\r\nFrom: MAILER-DAEMON@club.test\r\nSubject: failure notice\r\n\r\n<"+bob+">: 550 5.1.1 No such user\r\n"))
	c.file(mailbox.Sent, []byte("From: "+clubAddress+"\r\nTo: "+anne+"\r\nSubject: [g] From the host\r\n\r\nHave a good game.\r\n"))
	c.reply(bobMoved, "FORGET ME")
	c.reply(bobMoved, "CONFIRM")
	c.awaitNone(bobsTraces, c.onDisk, c.inMailbox)
	kept := c.inMailbox()
	if !strings.Contains(kept[string(mailbox.Handled)], "Anne's own words") || !strings.Contains(kept[string(mailbox.Sent)], "Have a good game") ||
		!strings.Contains(kept[string(mailbox.Sent)], "~~ Induna ~~") || !strings.Contains(c.logged(), "member=2 game=g role=south") {
		t.Errorf("others' letters are gone, or the log has no numbers:\n%s", c.logged())
	}

	want := c.record()
	letters := len(c.letters(bob, mailbox.Incoming)) + len(c.letters(bobMoved, mailbox.Incoming))
	made, err := c.Backups.Made()
	must(t, err)
	for _, backup := range []string{older, c.Backups.File(made[0])} {
		c.restoreOnANewDisk(backup)
		if got := c.record(); !bytes.Equal(rollsIn(got), rollsIn(want)) || len(rollsIn(want)) == 0 || !bytes.Contains(got, []byte("own words")) {
			t.Errorf("%s gave\n%s\nand not\n%s", backup, got, want)
		}
		c.awaitNone(bobsTraces, c.onDisk, c.inMailbox)
	}
	if len(c.letters(bob, mailbox.Incoming))+len(c.letters(bobMoved, mailbox.Incoming)) != letters {
		t.Error("the restored club wrote to him")
	}
}

// rollsIn returns a record's entries that have dice.
func rollsIn(record []byte) []byte {
	lines := slices.DeleteFunc(slices.Collect(bytes.Lines(record)), func(line []byte) bool { return !bytes.Contains(line, []byte(`"kind":"orders"`)) })
	return bytes.Join(lines, nil)
}

func TestAnErasureWaitsOutAnUnreachableServer(t *testing.T) {
	t.Parallel()
	file := filepath.Join(t.TempDir(), "mail")
	office := openOffice(t, file)
	c := newRunningClub(t, office.Account, "")
	c.reply(bob, "PRESS north: I live at 12 Xanadu Road")
	c.await("a backup", func() bool { return strings.Contains(c.logged(), "made a backup") })
	must(t, office.Close())
	c.use(func(endpoint control.Endpoint) error {
		_, err := control.Command(endpoint, admin.MasterCommand{Lines: []string{"ERASE " + bob}})
		return err
	})
	// The last letter to him cannot go, so the database still has its address.
	c.awaitNone([]string{"xanadu "}, c.onDisk)
	c.stop()

	ports := postoffice.Options{File: file, Log: slog.New(slog.DiscardHandler)}
	_, err := fmt.Sscanf(office.SMTP+" "+office.IMAP, "127.0.0.1:%d 127.0.0.1:%d", &ports.SMTPPort, &ports.IMAPPort)
	must(t, err)
	office, err = postoffice.Open(ports)
	must(t, err)
	defer office.Close()
	c.start()
	defer c.stop()
	c.awaitNone(bobsTraces, c.onDisk, c.inMailbox)
}

func TestAPasswordLeavesTheMailboxAndItsLetterStillRestores(t *testing.T) {
	t.Parallel()
	c := newRunningClub(t, openOffice(t, filepath.Join(t.TempDir(), "mail")).Account, "[backup]\nlogbook_in_mailbox = false")
	older := c.backUp()
	c.stop()
	c.file(mailbox.Handled, []byte("From: eve@club.test\r\nSubject: left by an earlier run\r\n\r\nSIGNON Avienna swordfish\r\nHELP\r\n"))
	c.start()
	c.awaitNone([]string{"swordfish"}, c.inMailbox)
	c.reply(anne, "SIGNON Ng swordfish\nROLL 3d6 attack\nSIGNOFF")
	c.reply(bob, "ROLL 3d6 defence")
	c.awaitNone([]string{"swordfish"}, c.onDisk, c.inMailbox)
	want := c.record()

	// The first backup knows neither letter, and the second knows both.
	for _, backup := range []string{older, c.backUp()} {
		c.restoreOnANewDisk(backup)
		if got := c.record(); !bytes.Equal(got, want) || bytes.Count(rollsIn(got), []byte("\n")) != 2 {
			t.Errorf("%s gave\n%s\nand not\n%s", backup, got, want)
		}
	}
}
