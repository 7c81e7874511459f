package pruning_test

import (
	"bytes"
	"context"
	"log/slog"
	"math/rand/v2"
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/pruning"
	"github.com/induna/induna/cmd/internal/host/recovery"
	"github.com/induna/induna/cmd/internal/logbook"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/system/wait"
	"github.com/induna/induna/cmd/internal/testing/program"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	clubAddress = "moderator@club.test"
	master      = "master@club.test"
)

var silent = slog.New(slog.DiscardHandler)

var pages = sync.OnceValues(func() (*templates.Set, error) { return games.Kits().Load() })

// club is played on a fake clock, from some days ago, and can then be handed to the real daemon.
// Its provider keeps a copy of each letter that it sends, as Exchange and Gmail do.
type club struct {
	*moderator.Moderator
	t        testing.TB
	config   config.Config
	provider *provider
	office   *postoffice.Office
	account  mailer.Account
	outbox   *outbox.Outbox
	pruner   *pruning.Pruner
	disk     logbook.Folder
	client   *mailer.Client
	instant  atomic.Int64
	// written is the number of the last line on disk.
	written uint64
	// newest has each address's last letter about each game, and about the club under no name.
	newest map[store.Addressee]message.Outgoing
	// filed, if set, is told of each letter that is put in the mailbox, but for the logbook's pages.
	filed func(mailbox.Folder, []byte)
}

// newClub takes more tables for the settings. If withQuota is false, the provider has no QUOTA.
func newClub(t testing.TB, daysAgo int, settings string, withQuota bool, preparations ...func(data string)) *club {
	c := &club{t: t, newest: map[store.Addressee]message.Outgoing{}}
	c.instant.Store(time.Now().AddDate(0, 0, -daysAgo).Unix())
	now := func() time.Time { return time.Unix(c.instant.Load(), 0).UTC() }
	var err error
	c.office, err = postoffice.Open(postoffice.Options{File: filepath.Join(t.TempDir(), "office.db"), Log: silent})
	must(t, err)
	t.Cleanup(func() { _ = c.office.Close() })
	c.provider = newProvider(t, c.office.Password, now)
	c.account = c.office.Account(clubAddress)
	c.account.IMAP.Addr = c.provider.addr
	if withQuota {
		c.account.IMAP.Addr = c.provider.withQuota()
	}
	data := t.TempDir()
	program.Configure(t, data, c.account, settings)
	c.config, err = config.Load(data, "")
	c.config.Rules = games.All()
	c.config.Kits = games.Kits()
	must(t, err)
	for _, prepare := range preparations {
		prepare(data)
	}
	db, err := store.Open(filepath.Join(data, "induna.db"), now())
	must(t, err)
	t.Cleanup(func() { _ = db.Close() })
	set, err := pages()
	must(t, err)
	c.Moderator = &moderator.Moderator{
		Settings: c.config.Settings, Store: db, Rules: games.All(), Pages: set, Now: now, Entropy: rand.NewChaCha8([32]byte{}), Log: silent,
	}
	c.disk = logbook.Of(data, db)
	c.outbox = &outbox.Outbox{
		Store: db, Renderer: outgoing.New(c.Moderator), Now: now, Log: silent, Serves: func(string) bool { return true },
		Connect: func(context.Context) (outbox.Sender, error) { return sender{c}, nil },
	}
	c.pruner = &pruning.Pruner{
		Club: c.Moderator, Policy: c.config.Pruning, Backups: c.config.Backups, LogbookInMailbox: c.config.LogbookInMailbox, Logbook: c,
	}
	c.client, err = c.account.Browse(t.Context())
	must(t, err)
	t.Cleanup(c.client.Close)
	return c
}

func (c *club) elapse(d time.Duration) { c.instant.Add(int64(d.Seconds())) }

func (c *club) file(folder mailbox.Folder, raw []byte) {
	c.provider.file(folder, raw)
	if c.filed != nil {
		c.filed(folder, raw)
	}
}

type sender struct{ *club }

func (sender) Close() {}

func (s sender) Send(letter message.Outgoing) error {
	raw, err := letter.Compose(s.account.From())
	if err != nil {
		return err
	}
	s.file(sentItems, raw)
	s.newest[store.Addressee{To: letter.To, Game: gameIn(letter.Subject)}] = letter
	return nil
}

func gameIn(subject string) string {
	name, _, _ := bytes.Cut([]byte(subject)[1:], []byte("]"))
	if string(name) == "Induna" {
		return ""
	}
	return string(name)
}

// Flush does as the daemon's logbook writer, whose clock is the real one.
func (c *club) Flush() error {
	var lines []store.LogLine
	err := c.Store.View(func(tx *store.Tx) (err error) {
		lines, err = tx.Logbook().Lines(0)
		return err
	})
	if err != nil || len(lines) == 0 {
		return err
	}
	last := lines[len(lines)-1]
	if last.Number > c.written {
		must(c.t, c.disk.Append(lines, c.Now()))
		c.written = last.Number
	}
	box := logbook.Mailbox{Account: c.account, Key: c.disk.Key}
	if c.config.LogbookInMailbox && box.AppendWith(c.client, lines, c.Now()) != nil {
		return nil //nolint:nilerr // A full mailbox takes no page, and the lines wait.
	}
	return c.Store.Update(func(tx *store.Tx) error { return tx.Logbook().DeleteThrough(last) })
}

func (c *club) Forget(before time.Time) error { return c.disk.Forget(before) }

// settle sends all that waits, and writes the logbook.
func (c *club) settle() {
	for pause := time.Duration(0); pause <= 0; {
		var stopped bool
		pause, stopped = c.outbox.Round(c.t.Context())
		if stopped {
			c.t.Fatal("the outbox stopped")
		}
	}
	must(c.t, c.Flush())
}

func (c *club) begin(game admin.NewGame) {
	_, err := admin.New(c.Moderator).Start(game)
	must(c.t, err)
	c.settle()
}

func (c *club) receive(raw []byte, received time.Time) {
	c.elapse(time.Second)
	folder, err := c.Receive(message.Arrival{Raw: raw, Received: received})
	must(c.t, err)
	c.provider.fileAt(folder, raw, received)
	if c.filed != nil {
		c.filed(folder, raw)
	}
	c.settle()
}

func (c *club) replyTo(from, game, typed string, files ...message.Enclosure) []byte {
	letter, found := c.newest[store.Addressee{To: from, Game: game}]
	if !found {
		c.t.Fatalf("%s has had no letter about %q", from, game)
	}
	letter.HTML = ""
	letter.Enclosures = nil
	raw, err := letter.Compose(c.account.From())
	must(c.t, err)
	raw, err = message.Reply(raw, from, typed, c.Now(), files...)
	must(c.t, err)
	return raw
}

func (c *club) write(from, game, typed string, files ...message.Enclosure) {
	c.receive(c.replyTo(from, game, typed, files...), c.Now())
}

func (c *club) backUp() {
	if c.config.Backups.Keep > 0 {
		_, _, err := c.config.Backups.Round(c.Store, c.Now())
		must(c.t, err)
	}
}

func (c *club) backUpByHand() string {
	file := filepath.Join(c.t.TempDir(), "by-hand.db")
	must(c.t, c.Store.Backup(file, c.Now()))
	_, err := control.NoteBackupByHand(&control.Club{Moderator: c.Moderator}, c.Now())
	must(c.t, err)
	return file
}

func (c *club) prune() mailbox.Quota {
	c.t.Helper()
	must(c.t, c.pruner.PruneDisk())
	quota, err := c.pruner.Round(c.client)
	must(c.t, err)
	return quota
}

func (c *club) letters(folder mailbox.Folder) (all []message.Arrival) {
	must(c.t, c.client.Reread(mailer.RereadOptions{Folder: folder, Limits: message.DefaultLimits()}, func(a message.Arrival) error {
		all = append(all, a)
		return nil
	}))
	return all
}

// daysKept is the age of a folder's oldest letter.
func (c *club) daysKept(folder mailbox.Folder) int {
	return int(c.Now().Sub(c.letters(folder)[0].Received) / clock.Day)
}

// restore puts a backup in place, and has the real daemon serve it.
func (c *club) restore(backup string) recovery.Result {
	must(c.t, c.Store.Close())
	file, err := os.Open(backup)
	must(c.t, err)
	defer file.Close()
	done, err := recovery.Restore(c.t.Context(), c.config, file, false)
	must(c.t, err)
	c.serve()
	c.await("the club to catch up", func(endpoint control.Endpoint) bool {
		asOf, err := control.Restored(endpoint, control.None{})
		return err == nil && asOf.IsZero()
	})
	return done
}

func (c *club) serve() {
	c.instant.Store(time.Now().Unix())
	ctx, cancel := context.WithCancel(context.Background())
	ready := make(chan struct{})
	stopped := make(chan error, 1)
	go func() { stopped <- daemon.Run(ctx, c.config, silent.Handler(), sync.OnceFunc(func() { close(ready) })) }()
	select {
	case <-ready:
	case err := <-stopped:
		c.t.Fatal(err)
	}
	c.t.Cleanup(func() {
		cancel()
		must(c.t, <-stopped)
	})
}

// await's limit only keeps a failing test from hanging.
func (c *club) await(what string, done func(control.Endpoint) bool) {
	c.t.Helper()
	c.use(func(endpoint control.Endpoint) {
		if !wait.Until(c.t.Context(), time.Minute, func() bool { return done(endpoint) }) {
			c.t.Fatalf("gave up waiting for %s", what)
		}
	})
}

func (c *club) use(do func(control.Endpoint)) {
	must(c.t, instance.Use(c.config, func(endpoint control.Endpoint, _ bool) error {
		do(endpoint)
		return nil
	}))
}

// delivered waits for the real daemon to send someone a letter with some words in its subject, and returns its text.
func (c *club) delivered(to, subject string) string {
	client, err := c.office.Account(to).Browse(c.t.Context())
	must(c.t, err)
	defer client.Close()
	ids, err := client.Await(c.t.Context(), mailer.Filter{Subject: subject}, time.Minute)
	must(c.t, err)
	if len(ids) == 0 {
		c.t.Fatalf("%s got no letter about %q", to, subject)
	}
	letter, err := client.Fetch(mailbox.Incoming, ids[0])
	must(c.t, err)
	return message.Unpack(letter, message.DefaultLimits()).Text
}
