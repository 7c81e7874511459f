package health

import (
	"bytes"
	"context"
	"crypto/rand"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/backups"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const (
	host     = "host@club.test"
	zola     = "zola@club.test"
	password = "open-sesame"
	day      = 24 * time.Hour
)

// harness is a real moderator, outbox and alerter on a fake clock, with a mail server that can be broken.
type harness struct {
	*Alerter
	t      *testing.T
	m      *moderator.Moderator
	out    *outbox.Outbox
	folder string
	now    time.Time
	room   int64
	log    bytes.Buffer
	line   string
	// unreachable, if set, is what the mail server answers.
	unreachable error
	mail        map[string][]message.Outgoing
}

func newHarness(t *testing.T) *harness {
	h := &harness{t: t, folder: t.TempDir(), now: time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC), room: 1 << 30, mail: map[string][]message.Outgoing{}}
	db, err := store.Open(filepath.Join(h.folder, "db"), h.now)
	h.must(err)
	t.Cleanup(func() { _ = db.Close() })
	pages, err := games.Kits().Load()
	h.must(err)
	h.m = &moderator.Moderator{
		Settings: moderator.Settings{
			Club: "Induna", Skill: engine.Plain, Poll: time.Hour, Limits: message.DefaultLimits(), KeyedPerHour: 120, Policy: policy.Policy{
				Address: "moderator@club.test", Zone: time.UTC, Terms: store.Terms{Pace: 3 * day, Grace: day, Late: store.DefaultOrders},
			},
		},
		Store: db, Rules: games.All(), Pages: pages, Now: func() time.Time { return h.now }, Entropy: rand.Reader, Log: slog.New(slog.NewTextHandler(&h.log, nil)),
	}
	h.restart()
	return h
}

func (h *harness) must(err error) {
	h.t.Helper()
	if err != nil {
		h.t.Fatal(err)
	}
}

// open is what a command does when no daemon is running.
func (h *harness) open() *Watch {
	w, err := Open(Club{
		Store: h.m.Store, Budget: outbox.Budget{PerDay: 450}, Backups: backups.Plan{Folder: h.folder}, Poll: h.m.Poll, Now: h.m.Now,
		Rules: games.All(), Serves: func(string) bool { return true },
		FreeSpace: func() (int64, bool) { return h.room, true },
	})
	h.must(err)
	return w
}

// restart forgets all that is not in the database, as a kill would.
func (h *harness) restart() {
	m := h.m
	h.Alerter = &Alerter{
		Watch: h.open(), Alerts: Alerts{To: host, After: time.Hour}, Club: m.Club, From: m.Address, Zone: m.Zone, Pages: m.Pages, Log: m.Log,
		Queued: func() {}, Show: func(line string) { h.line = line },
		Send: func(_ context.Context, letter message.Outgoing) error {
			if h.unreachable != nil {
				return h.unreachable
			}
			return server{h}.Send(letter)
		},
	}
	h.Watch.Start(password)
	m.OnFailure = h.Watch.OnFailure
	h.out = &outbox.Outbox{
		Store: m.Store, Renderer: plain{outgoing.New(m)}, Now: m.Now, Log: m.Log, Serves: func(string) bool { return true },
		Connect: func(context.Context) (outbox.Sender, error) { return server{h}, h.unreachable },
	}
}

// plain draws no maps.
type plain struct{ *outgoing.Handler }

func (plain) RenderRich(p store.QueuedMessage) message.Outgoing { return p.Letter }

type server struct{ *harness }

func (s server) Send(letter message.Outgoing) error {
	s.mail[letter.To] = append(s.mail[letter.To], letter)
	return nil
}

func (server) Close() {}

// pass runs the loops every five minutes for a time, with whatever else each round is to do.
func (h *harness) pass(length time.Duration, also ...func()) {
	for end := h.now.Add(length); h.now.Before(end); h.now = h.now.Add(5 * time.Minute) {
		for _, do := range also {
			do()
		}
		h.Review(h.t.Context())
		h.out.Round(h.t.Context())
	}
}

func (h *harness) reporting(part store.Part, err error) func() {
	return func() { h.Watch.Report(part, err) }
}

func (h *harness) drain() { h.Watch.Report(store.PartReading, h.m.Drained(h.now)) }

func (h *harness) start(name string) {
	_, err := admin.New(h.m).Start(admin.NewGame{Name: name, Rules: "zuluwar", Players: []admin.Player{{Role: "zulu", Address: zola}, {Role: "british", Address: admin.Bot}}})
	h.must(err)
}

// told checks that the host has had exactly one more letter, with some phrases and without those after a "!".
func (h *harness) told(phrases ...string) {
	h.t.Helper()
	letters := h.mail[host]
	delete(h.mail, host)
	if len(letters) != 1 {
		h.t.Fatalf("the host has %d letters: %v\n%s", len(letters), letters, &h.log)
	}
	h.t.Logf("%s\n%s", letters[0].Subject, letters[0].Text)
	text := strings.Join(strings.Fields(letters[0].Subject+" "+letters[0].Text), " ")
	for _, phrase := range phrases {
		if unwanted, absent := strings.CutPrefix(phrase, "!"); strings.Contains(text, unwanted) == absent {
			h.t.Errorf("want %q in: %s", phrase, text)
		}
	}
}

func (h *harness) notTold() {
	h.t.Helper()
	if letters := h.mail[host]; letters != nil {
		h.t.Fatalf("the host was sent %v", letters)
	}
}

func (h *harness) status() Status {
	h.t.Helper()
	s, err := h.Watch.Status()
	h.must(err)
	return s
}

func (h *harness) database() []byte {
	data, err := os.ReadFile(filepath.Join(h.folder, "db"))
	h.must(err)
	return data
}
