package daemon

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/logbook"
	"github.com/induna/induna/cmd/internal/host/wait"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/testing/mailstack"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
)

const (
	clubAddress = "moderator@club.test"
	anne        = "anne@club.test"
	bob         = "bartholomew@club.test"
	bobMoved    = "bart.the.second@club.test"
)

// bobsTraces are his addresses, his name and words from his press.
var bobsTraces = []string{"bartholomew", "bart.the", "xanadu "}

// livingClub is a daemon, its mail system, and people who write to it. Like many providers, the system keeps copies in Sent.
type livingClub struct {
	config.Config
	t       *testing.T
	account func(address string) mailer.Account
	key     logbook.Key
	stop    func()

	mu  sync.Mutex
	log bytes.Buffer
}

func (c *livingClub) Write(line []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.log.Write(line)
}

func (c *livingClub) logged() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.log.String()
}

func openOffice(t *testing.T, file string) *postoffice.Office {
	office, err := postoffice.Open(postoffice.Options{File: file, Log: silent})
	must(t, err)
	t.Cleanup(func() { _ = office.Close() })
	return office
}

// newLivingClub starts a table for Anne and Bob. The settings are more lines of the [mail] table.
func newLivingClub(t *testing.T, account func(string) mailer.Account, settings string) *livingClub {
	c := &livingClub{t: t, account: account, stop: func() {}}
	data := t.TempDir()
	mailstack.Configure(t, data, account(clubAddress), "poll = '100ms'\n"+settings)
	var err error
	c.Config, err = config.Load(data, "")
	must(t, err)
	t.Cleanup(func() { c.stop() })
	c.atDesk(func(desk control.Endpoint) error {
		c.key = logbook.Key(desk.(*control.Club).Store.LogbookKey())
		_, err := control.Start(desk, moderator.NewGame{Name: "g", Rules: "table", Players: []moderator.Player{
			{Role: "north", Address: anne}, {Role: "south", Address: bob},
		}})
		return err
	})
	c.start()
	c.await("the first reports", func() bool {
		return len(c.letters(anne, mailer.Incoming)) > 0 && len(c.letters(bob, mailer.Incoming)) > 0
	})
	return c
}

func (c *livingClub) atDesk(business func(control.Endpoint) error) {
	c.t.Helper()
	must(c.t, AtDesk(c.Config, func(desk control.Endpoint, _ bool) error { return business(desk) }))
}

func (c *livingClub) start() {
	ctx, cancel := context.WithCancel(context.Background())
	ready := make(chan struct{})
	stopped := make(chan error, 1)
	go func() { stopped <- Run(ctx, c.Config, slog.NewTextHandler(c, nil), func() { close(ready) }) }()
	c.stop = sync.OnceFunc(func() {
		cancel()
		must(c.t, <-stopped)
	})
	select {
	case <-ready:
	case err := <-stopped:
		c.stop = cancel
		c.t.Fatal(err)
	}
}

// await's limit only keeps a failing test from hanging.
func (c *livingClub) await(what string, done func() bool) {
	c.t.Helper()
	if !wait.Until(c.t.Context(), time.Minute, done) {
		c.t.Fatalf("gave up waiting for %s:\n%s", what, c.logged())
	}
}

func (c *livingClub) letters(owner string, folder mailer.Folder) (all []mailer.Arrival) {
	client, err := c.account(owner).Browse(c.t.Context())
	must(c.t, err)
	defer client.Close()
	must(c.t, client.Reread(mailer.Rereading{Folder: folder, Limits: mailer.DefaultLimits()}, func(a mailer.Arrival) error {
		all = append(all, a)
		return nil
	}))
	return all
}

func (c *livingClub) file(folder mailer.Folder, raw []byte) {
	client, err := c.account(clubAddress).Browse(c.t.Context())
	must(c.t, err)
	defer client.Close()
	must(c.t, client.Deposit(folder, raw))
}

// replyTo answers a letter, and waits for a person's next.
func (c *livingClub) replyTo(letter mailer.Arrival, from, typed, answeredTo string) {
	c.t.Helper()
	before := len(c.letters(answeredTo, mailer.Incoming))
	raw, err := mailer.Reply(letter.Raw, from, typed, time.Now())
	must(c.t, err)
	sender, err := c.account(from).Connect(c.t.Context())
	must(c.t, err)
	defer sender.Close()
	must(c.t, sender.Submit(clubAddress, raw))
	c.await("the answer to "+typed, func() bool { return len(c.letters(answeredTo, mailer.Incoming)) > before })
	c.await("the outbox to empty", func() (empty bool) {
		c.atDesk(func(desk control.Endpoint) error {
			listing, err := control.Outbox(desk, control.None{})
			empty = len(listing.Letters) == 0
			return err
		})
		return empty
	})
}

func (c *livingClub) newest(owner string) mailer.Arrival {
	all := c.letters(owner, mailer.Incoming)
	return all[len(all)-1]
}

func (c *livingClub) reply(from, typed string) {
	c.t.Helper()
	c.replyTo(c.newest(from), from, typed, from)
}

func (c *livingClub) keepSentCopies(recipients ...string) {
	for _, recipient := range recipients {
		for _, letter := range c.letters(recipient, mailer.Incoming) {
			// The fields that were added on delivery name the recipient.
			c.file(mailer.Sent, letter.Raw[bytes.Index(bytes.ToLower(letter.Raw), []byte("mime-version:")):])
		}
	}
}

func (c *livingClub) record() (file []byte) {
	c.atDesk(func(desk control.Endpoint) (err error) {
		var record bytes.Buffer
		err = control.Export(desk, &record, store.SeatRef{Game: "g"})
		file = record.Bytes()
		return err
	})
	return file
}

func (c *livingClub) backUp() string {
	var backup bytes.Buffer
	must(c.t, Backup(c.Config, &backup))
	file := filepath.Join(c.t.TempDir(), "backup.db")
	must(c.t, os.WriteFile(file, backup.Bytes(), 0o600))
	return file
}

// restoreOnANewDisk has only a backup and the mailbox to go by.
func (c *livingClub) restoreOnANewDisk(backup string) {
	c.t.Helper()
	c.stop()
	must(c.t, os.RemoveAll(filepath.Join(c.Data, logbook.Name)))
	file, err := os.Open(backup)
	must(c.t, err)
	defer file.Close()
	_, err = Restore(c.t.Context(), c.Config, file, false)
	must(c.t, err)
	const whole = "games_held=[] games_lost=[]"
	before := strings.Count(c.logged(), whole)
	c.start()
	c.await("the club to catch up", func() bool { return strings.Count(c.logged(), whole) > before })
}

// onDisk is all that can be read in the club's folder, by place.
func (c *livingClub) onDisk() map[string]string {
	texts := map[string]string{"the log": c.logged()}
	databases, _ := filepath.Glob(filepath.Join(c.Data, "induna.db*"))
	backups, _ := filepath.Glob(filepath.Join(c.Data, "backups", "*.db"))
	for _, file := range append(databases, backups...) {
		data, err := os.ReadFile(file)
		must(c.t, err)
		texts[filepath.Base(file)] = string(data)
	}
	_, err := logbook.Folder{Path: filepath.Join(c.Data, logbook.Name), Key: c.key}.Read(time.Time{}, func(lines []store.LogLine) {
		texts["the logbook on disk"] += spelledOut(lines)
	})
	must(c.t, err)
	return texts
}

func (c *livingClub) inMailbox() map[string]string {
	texts := map[string]string{}
	for _, folder := range []mailer.Folder{mailer.Incoming, mailer.Handled, mailer.SetAside, mailer.Sent, mailer.Logbook} {
		for _, letter := range c.letters(clubAddress, folder) {
			contents := mailer.Unpack(letter, mailer.DefaultLimits())
			texts[string(folder)] += string(letter.Raw) + contents.Text + contents.HTML
			var lines []store.LogLine
			var sealed json.RawMessage
			if folder == mailer.Logbook && c.key.Enclosed(letter, &lines) {
				texts[string(folder)] += spelledOut(lines)
			} else if c.key.Enclosed(letter, &sealed) {
				texts[string(folder)] += string(sealed)
			}
		}
	}
	return texts
}

func spelledOut(lines []store.LogLine) (text string) {
	for _, line := range lines {
		for _, row := range line.Rows {
			text += fmt.Sprintf("%s %s\n", row.Key, row.Value)
		}
		if line.Change != nil {
			text += fmt.Sprintf("%s %v\n", line.Change.Record, line.Change.Press)
		}
	}
	return text
}

// awaitNone waits until no place has any of some words.
func (c *livingClub) awaitNone(words []string, places ...func() map[string]string) {
	c.t.Helper()
	var found []string
	clean := wait.Until(c.t.Context(), time.Minute, func() bool {
		found = nil
		for _, read := range places {
			for place, text := range read() {
				text = strings.ToLower(text)
				for _, word := range words {
					if at := strings.Index(text, word); at >= 0 {
						found = append(found, fmt.Sprintf("%s has %q", place, text[max(0, at-80):min(len(text), at+80)]))
					}
				}
			}
		}
		return found == nil
	})
	if !clean {
		c.t.Fatalf("%s\n%s", strings.Join(found, "\n"), c.logged())
	}
}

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
			eraseAndRestore(newLivingClub(t, account, settings+"\n[mailbox]\nkeep_sent = 'forever'"))
		})
	}
}

func eraseAndRestore(c *livingClub) {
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
	c.file(mailer.SetAside, []byte("From: "+bob+"\r\n\r\nIt broke.\r\n"))
	c.file(mailer.Handled, []byte("Return-Path: <>\r\nFrom: MAILER-DAEMON@club.test\r\nSubject: failure notice\r\n\r\n<"+bob+">: 550 5.1.1 No such user\r\n"))
	c.file(mailer.Sent, []byte("From: "+clubAddress+"\r\nTo: "+anne+"\r\nSubject: [g] From the host\r\n\r\nHave a good game.\r\n"))
	c.reply(bobMoved, "FORGET ME")
	c.reply(bobMoved, "CONFIRM")
	c.awaitNone(bobsTraces, c.onDisk, c.inMailbox)
	kept := c.inMailbox()
	if !strings.Contains(kept[string(mailer.Handled)], "Anne's own words") || !strings.Contains(kept[string(mailer.Sent)], "Have a good game") ||
		!strings.Contains(kept[string(mailer.Sent)], "~~ Induna ~~") || !strings.Contains(c.logged(), "member=2 game=g role=south") {
		t.Errorf("others' letters are gone, or the log has no numbers:\n%s", c.logged())
	}

	want := c.record()
	letters := len(c.letters(bob, mailer.Incoming)) + len(c.letters(bobMoved, mailer.Incoming))
	made, err := c.Backups.Made()
	must(t, err)
	for _, backup := range []string{older, c.Backups.File(made[0])} {
		c.restoreOnANewDisk(backup)
		if got := c.record(); !bytes.Equal(rollsIn(got), rollsIn(want)) || len(rollsIn(want)) == 0 || !bytes.Contains(got, []byte("own words")) {
			t.Errorf("%s gave\n%s\nand not\n%s", backup, got, want)
		}
		c.awaitNone(bobsTraces, c.onDisk, c.inMailbox)
	}
	if len(c.letters(bob, mailer.Incoming))+len(c.letters(bobMoved, mailer.Incoming)) != letters {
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
	c := newLivingClub(t, office.Account, "")
	c.reply(bob, "PRESS north: I live at 12 Xanadu Road")
	c.await("a backup", func() bool { return strings.Contains(c.logged(), "made a backup") })
	must(t, office.Close())
	c.atDesk(func(desk control.Endpoint) error {
		_, err := control.Command(desk, moderator.MasterCommand{Lines: []string{"ERASE " + bob}})
		return err
	})
	// The last letter to him cannot go, so the database still has its address.
	c.awaitNone([]string{"xanadu "}, c.onDisk)
	c.stop()

	ports := postoffice.Options{File: file, Log: silent}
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
	c := newLivingClub(t, openOffice(t, filepath.Join(t.TempDir(), "mail")).Account, "[backup]\nlogbook_in_mailbox = false")
	older := c.backUp()
	c.stop()
	c.file(mailer.Handled, []byte("From: eve@club.test\r\nSubject: left by an earlier run\r\n\r\nSIGNON Avienna swordfish\r\nHELP\r\n"))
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

func TestNoAddressButTheClubsIsLogged(t *testing.T) {
	var out strings.Builder
	log := slog.New(unaddressed{slog.NewTextHandler(&out, nil), clubAddress}).With("to", bob)
	log.Warn("refused", "error", fmt.Errorf("550 <%s>: unknown", bob), "reason", "full: o'hara@club.test", "address", clubAddress, "id", 7)
	if got := out.String(); !strings.Contains(got, `to=[address] error="550 <[address]>: unknown" reason="full: [address]" address=moderator@club.test id=7`) {
		t.Errorf("logged %s", got)
	}
}
