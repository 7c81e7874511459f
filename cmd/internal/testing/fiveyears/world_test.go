package fiveyears

import (
	"bytes"
	"errors"
	"flag"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/archive"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

var (
	seed   = flag.Uint64("seed", 1, "the seed of the simulated club")
	site   = flag.String("site", "", "a folder for the simulated club's archive")
	binary = flag.Bool("binary", false, "run the simulated club on the real program, through IMAP and SMTP")
)

// tick is how often the moderator looks at its mail, and the members at theirs.
const tick = 8 * time.Hour

// daemon is what serves the club.
type daemon interface {
	// boot starts it, remembering only what is in its database. While it is halted, the world's moderator has that.
	boot()
	halt()
	// serve brings it to the world's time, and returns once it has nothing left to read or send.
	serve()
	endpoint() control.Endpoint
}

// world is a club with a mail system and a clock that are make-believe.
type world struct {
	*moderator.Moderator
	daemon     daemon
	t          *testing.T
	rng        *rand.Rand
	start, now time.Time
	log        bytes.Buffer

	people []*person
	inbox  []message.Arrival
	events map[time.Duration]func()
	// down is when the daemon comes back, and unreachable when its mail server does.
	down, unreachable time.Time
	// closing stops new challenges, so that the games can run out.
	closing bool

	seen        map[string]int
	in, out     int
	longestWait time.Duration
}

func newWorld(t *testing.T, seed uint64) *world {
	w := &world{
		t: t, rng: rand.New(rand.NewPCG(seed, 6)), start: time.Date(2027, 1, 4, 8, 0, 0, 0, time.UTC),
		events: map[time.Duration]func(){}, seen: map[string]int{},
	}
	w.now = w.start
	data := t.TempDir()
	settings, errSettings := config.Load(data, "")
	pages, errPages := games.Kits().Load()
	db, err := store.Open(filepath.Join(data, "induna.db"), w.now)
	w.must(err)
	w.must(errSettings)
	w.must(errPages)
	t.Cleanup(func() { _ = w.Store.Close() })
	settings.Master = "mona@example.org"
	settings.Newsletter = 30 * day
	settings.Poll = tick
	settings.Practice = false
	w.Moderator = &moderator.Moderator{
		Settings: settings.Settings, Store: db, Rules: games.All(), Pages: pages, Entropy: rand.NewChaCha8([32]byte{byte(seed)}),
		Now: func() time.Time { return w.now }, Log: slog.New(slog.NewTextHandler(&w.log, &slog.HandlerOptions{Level: slog.LevelError})),
	}
	w.daemon = &inProcess{world: w}
	if *binary {
		w.daemon = newProgram(w, data)
	}
	w.daemon.boot()
	for i, name := range strings.Fields("Mona Anne Bheki Carol Dumisani Erin Farid Grace Hugh Ines Jabu Kofi Lindiwe Marta Nigel Olga Piet") {
		w.people = append(w.people, &person{
			world: w, name: name, address: &address{text: strings.ToLower(name) + "@example.org"}, plays: i > 0, diligent: i <= 6, moves: map[string]*move{},
		})
	}
	return w
}

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

func (w *world) at(after time.Duration, event func()) { w.events[after] = event }

func (w *world) oneIn(d time.Duration) bool { return w.rng.Int64N(int64(d)) < int64(tick) }

func (w *world) run(d time.Duration) {
	for end := w.now.Add(d); w.now.Before(end); w.now = w.now.Add(tick) {
		if event := w.events[w.now.Sub(w.start)]; event != nil {
			event()
		}
		for _, p := range w.people {
			p.live()
		}
		switch {
		case w.now.Before(w.down):
			continue
		case !w.down.IsZero():
			w.down = time.Time{}
			w.daemon.boot()
		case w.now.Sub(w.start) > 20*day && w.oneIn(120*day):
			w.down = w.now.Add(time.Duration(1+w.rng.IntN(9)) * day)
			w.seen["downtime"]++
			w.daemon.halt()
			continue
		case w.now.Sub(w.start) > 20*day && w.oneIn(200*day):
			w.unreachable = w.now.Add(time.Duration(1+w.rng.IntN(6)) * day)
			w.seen["mail outage"]++
		}
		w.daemon.serve()
	}
}

// post writes a new letter, or a reply to one.
func (w *world) post(from *person, to *message.Outgoing, typed string) {
	raw, err := message.Fresh(from.address.text, w.Address, "Hello", typed, w.now)
	if to != nil && err == nil {
		raw, err = to.Compose(message.From{Address: w.Address})
		if err == nil {
			raw, err = message.Reply(raw, from.address.text, typed, w.now)
		}
	}
	w.must(err)
	w.in++
	w.inbox = append(w.inbox, message.Arrival{Raw: raw, Received: w.now})
}

// Send is the mail server's.
func (w *world) Send(letter message.Outgoing) error {
	if w.now.Before(w.unreachable) {
		return errors.New("connection refused")
	}
	i := slices.IndexFunc(w.people, func(p *person) bool { return p.address.text == letter.To })
	switch {
	case i < 0 || w.people[i].address.outcome == refused:
		w.seen["refusal by the server"]++
		return &mailer.Refusal{Fault: message.BadRecipient, Cause: errors.New("550 no such user")}
	case w.people[i].address.outcome == bounced:
		w.seen["bounce"]++
		raw := fmt.Sprintf("From: MAILER-DAEMON@example.org\r\nReturn-Path: <>\r\nSubject: Undelivered Mail Returned to Sender\r\n\r\n"+
			"550 5.1.1 user unknown\r\n\r\nMessage-ID: <%s>\r\n", letter.MessageID)
		w.inbox = append(w.inbox, message.Arrival{Raw: []byte(raw), Received: w.now})
		return nil
	}
	to := w.people[i]
	for _, other := range w.people[1:] {
		if other != to && !strings.Contains(letter.Subject, "not reaching") && to.plays && strings.Contains(letter.Text+letter.HTML, other.address.text) {
			w.t.Errorf("%s was shown the address of %s:\n%s", to.name, other.name, letter.Text)
		}
	}
	if to.gone {
		w.t.Errorf("%s has left, and was sent %q", to.name, letter.Subject)
	}
	to.gone = strings.Contains(letter.Text, "You have left the club") || strings.Contains(letter.Text, "have been erased")
	letter.HTML = ""
	letter.Enclosures = nil
	w.out++
	to.unread = append(to.unread, letter)
	return nil
}

func (w *world) Close() {}

func (w *world) publish(folder string) {
	editions, errEditions := w.admin().GameVersions()
	tables, errTables := w.admin().Tables()
	a := &archive.Archive{Folder: folder, Club: w.Club, Zone: w.Zone, Pages: w.Pages, Rules: w.Rules, Record: w.admin().ArchiveRecord, File: w.Store.File}
	_, err := a.Build(w.t.Context(), editions, tables)
	w.must(err)
	w.must(errEditions)
	w.must(errTables)
}

func (w *world) admin() *admin.Admin { return admin.New(w.Moderator) }
