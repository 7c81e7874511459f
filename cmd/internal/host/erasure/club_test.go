package erasure_test

import (
	"bytes"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/recovery"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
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

// runningClub is a daemon, its mail system, and people who write to it. Like many providers, the system keeps copies
// in Sent.
type runningClub struct {
	config.Config
	t       *testing.T
	account func(address string) mailer.Account
	key     logbook.Key
	stop    func()

	mu  sync.Mutex
	log bytes.Buffer
}

func (c *runningClub) Write(line []byte) (int, error) {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.log.Write(line)
}

func (c *runningClub) logged() string {
	c.mu.Lock()
	defer c.mu.Unlock()
	return c.log.String()
}

func openOffice(t *testing.T, file string) *postoffice.Office {
	office, err := postoffice.Open(postoffice.Options{File: file, Log: slog.New(slog.DiscardHandler)})
	must(t, err)
	t.Cleanup(func() { _ = office.Close() })
	return office
}

// newRunningClub starts a table for Anne and Bob. The settings are more lines of the [mail] table.
func newRunningClub(t *testing.T, account func(string) mailer.Account, settings string) *runningClub {
	c := &runningClub{t: t, account: account, stop: func() {}}
	data := t.TempDir()
	program.Configure(t, data, account(clubAddress), "poll = '100ms'\n"+settings)
	var err error
	c.Config, err = config.Load(data, "")
	must(t, err)
	c.Rules = games.All()
	c.Kits = games.Kits()
	t.Cleanup(func() { c.stop() })
	c.use(func(endpoint control.Endpoint) error {
		c.key = logbook.Key(endpoint.(*control.Club).Store.LogbookKey())
		_, err := control.Start(endpoint, admin.NewGame{Name: "g", Rules: "table", Players: []admin.Player{
			{Role: "north", Address: anne}, {Role: "south", Address: bob},
		}})
		return err
	})
	c.start()
	c.await("the first reports", func() bool {
		return len(c.letters(anne, mailbox.Incoming)) > 0 && len(c.letters(bob, mailbox.Incoming)) > 0
	})
	return c
}

func (c *runningClub) use(do func(control.Endpoint) error) {
	c.t.Helper()
	must(c.t, instance.Use(c.Config, func(endpoint control.Endpoint, _ bool) error { return do(endpoint) }))
}

func (c *runningClub) start() {
	ctx, cancel := context.WithCancel(context.Background())
	ready := make(chan struct{})
	stopped := make(chan error, 1)
	go func() { stopped <- daemon.Run(ctx, c.Config, slog.NewTextHandler(c, nil), func() { close(ready) }) }()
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
func (c *runningClub) await(what string, done func() bool) {
	c.t.Helper()
	if !wait.Until(c.t.Context(), time.Minute, done) {
		c.t.Fatalf("gave up waiting for %s:\n%s", what, c.logged())
	}
}

func (c *runningClub) letters(owner string, folder mailbox.Folder) (all []message.Arrival) {
	client, err := c.account(owner).Browse(c.t.Context())
	must(c.t, err)
	defer client.Close()
	must(c.t, client.Reread(mailer.RereadOptions{Folder: folder, Limits: message.DefaultLimits()}, func(a message.Arrival) error {
		all = append(all, a)
		return nil
	}))
	return all
}

func (c *runningClub) file(folder mailbox.Folder, raw []byte) {
	client, err := c.account(clubAddress).Browse(c.t.Context())
	must(c.t, err)
	defer client.Close()
	must(c.t, client.Append(folder, raw))
}

// replyTo answers a letter, and waits for a person's next.
func (c *runningClub) replyTo(letter message.Arrival, from, typed, answeredTo string) {
	c.t.Helper()
	before := len(c.letters(answeredTo, mailbox.Incoming))
	raw, err := message.Reply(letter.Raw, from, typed, time.Now())
	must(c.t, err)
	sender, err := c.account(from).Connect(c.t.Context())
	must(c.t, err)
	defer sender.Close()
	must(c.t, sender.Submit(clubAddress, raw))
	c.await("the answer to "+typed, func() bool { return len(c.letters(answeredTo, mailbox.Incoming)) > before })
	c.await("the outbox to empty", func() (empty bool) {
		c.use(func(endpoint control.Endpoint) error {
			listing, err := control.Outbox(endpoint, control.None{})
			empty = len(listing.Letters) == 0
			return err
		})
		return empty
	})
}

func (c *runningClub) newest(owner string) message.Arrival {
	all := c.letters(owner, mailbox.Incoming)
	return all[len(all)-1]
}

func (c *runningClub) reply(from, typed string) {
	c.t.Helper()
	c.replyTo(c.newest(from), from, typed, from)
}

func (c *runningClub) keepSentCopies(recipients ...string) {
	for _, recipient := range recipients {
		for _, letter := range c.letters(recipient, mailbox.Incoming) {
			// The fields that were added on delivery name the recipient.
			c.file(mailbox.Sent, letter.Raw[bytes.Index(bytes.ToLower(letter.Raw), []byte("mime-version:")):])
		}
	}
}

func (c *runningClub) record() (file []byte) {
	c.use(func(endpoint control.Endpoint) (err error) {
		var record bytes.Buffer
		err = control.Export(endpoint, &record, store.SeatRef{Game: "g"})
		file = record.Bytes()
		return err
	})
	return file
}

func (c *runningClub) backUp() string {
	var backup bytes.Buffer
	must(c.t, instance.Backup(c.Config, &backup))
	file := filepath.Join(c.t.TempDir(), "backup.db")
	must(c.t, os.WriteFile(file, backup.Bytes(), 0o600))
	return file
}

// restoreOnANewDisk has only a backup and the mailbox to go by.
func (c *runningClub) restoreOnANewDisk(backup string) {
	c.t.Helper()
	c.stop()
	must(c.t, os.RemoveAll(filepath.Join(c.Data, logbook.Name)))
	file, err := os.Open(backup)
	must(c.t, err)
	defer file.Close()
	_, err = recovery.Restore(c.t.Context(), c.Config, file, false)
	must(c.t, err)
	const whole = "games_held=[] games_lost=[]"
	before := strings.Count(c.logged(), whole)
	c.start()
	c.await("the club to catch up", func() bool { return strings.Count(c.logged(), whole) > before })
}

// onDisk is all that can be read in the club's folder, by place.
func (c *runningClub) onDisk() map[string]string {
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

func (c *runningClub) inMailbox() map[string]string {
	texts := map[string]string{}
	for _, folder := range []mailbox.Folder{mailbox.Incoming, mailbox.Handled, mailbox.SetAside, mailbox.Sent, mailbox.Logbook} {
		for _, letter := range c.letters(clubAddress, folder) {
			contents := message.Unpack(letter, message.DefaultLimits())
			texts[string(folder)] += string(letter.Raw) + contents.Text + contents.HTML
			var lines []store.LogLine
			var sealed json.RawMessage
			if folder == mailbox.Logbook && c.key.Enclosed(letter, &lines) {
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
func (c *runningClub) awaitNone(words []string, places ...func() map[string]string) {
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

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}
