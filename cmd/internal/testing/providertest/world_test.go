package providertest_test

import (
	"context"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"path/filepath"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/games"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/cmd/internal/testing/providertest"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

const (
	day  = 24 * time.Hour
	pace = 2 * day
	// host is in the club's own domain, which some blocks spare.
	host = "host@club.test"
)

// daemon is what serves the club.
type daemon interface {
	// restart forgets all that is not in the database, as a kill would.
	restart()
	// serve returns once nothing is left to read or send at the world's time.
	serve()
	endpoint() control.Endpoint
}

// world is a club whose mail goes through the mock provider, on a fake clock.
type world struct {
	*providertest.Provider
	daemon
	t     *testing.T
	clock atomic.Int64
	// mail has what each address has been sent and has yet to read.
	mail map[string][]providertest.Letter
}

func emptyWorld(t *testing.T, imap bool) *world {
	w := &world{t: t, mail: map[string][]providertest.Letter{}}
	w.clock.Store(time.Date(2027, 1, 11, 9, 0, 0, 0, time.UTC).Unix())
	w.Provider = providertest.New(t, providertest.Options{Behaviour: providertest.Strictest, Now: w.now, IMAP: imap})
	return w
}

func (w *world) now() time.Time { return time.Unix(w.clock.Load(), 0).UTC() }

func (w *world) must(err error) {
	w.t.Helper()
	if err != nil {
		w.t.Fatal(err)
	}
}

// step lets some time pass, and then has the daemon do its work.
func (w *world) step(by time.Duration) {
	w.clock.Add(int64(by / time.Second))
	w.serve()
	for _, letter := range w.Delivered() {
		w.mail[letter.To] = append(w.mail[letter.To], letter)
	}
}

// pass is for a long time, in steps.
func (w *world) pass(length time.Duration) {
	const tick = 4 * time.Hour
	for range length / tick {
		w.step(tick)
	}
}

// start begins a rated game of Zulu War that a late player forfeits at once. The Zulus move first.
func (w *world) start(name, zulu, british string) {
	w.t.Helper()
	_, err := control.Start(w.endpoint(), admin.NewGame{
		Name: name, Rules: "zuluwar", Pace: pace, Grace: new(time.Duration(0)), Late: store.Forfeit, Rated: british != admin.Bot,
		Players: []admin.Player{{Role: "zulu", Address: zulu}, {Role: "british", Address: british}},
	})
	w.must(err)
}

func (w *world) reply(to providertest.Letter, typed string) {
	raw, err := message.Reply(to.Raw, to.To, typed, w.now())
	w.must(err)
	w.Post(raw)
}

func (w *world) game(name string) admin.Summary {
	summary, err := control.Show(w.endpoint(), store.SeatRef{Game: name})
	w.must(err)
	return summary
}

func (w *world) outbox() outbox.Listing {
	listing, err := control.Outbox(w.endpoint(), control.None{})
	w.must(err)
	return listing
}

func (w *world) status() health.Status {
	status, err := control.Status(w.endpoint(), control.None{})
	w.must(err)
	return status
}

func textOf(letter providertest.Letter) string {
	a := message.Arrival{Raw: letter.Raw}
	text := message.Read(a, message.DefaultLimits()).Subject + " " + message.Unpack(a, message.DefaultLimits()).Text
	return strings.Join(strings.Fields(text), " ")
}

// inProcess is the real moderator, outbox, alerter and SMTP client, with the inbox read by hand.
type inProcess struct {
	*world
	club    *control.Club
	out     *outbox.Outbox
	alerter *health.Alerter
}

var pages, errPages = games.Kits().Load()

func newWorld(t *testing.T) (*world, *inProcess) {
	w := emptyWorld(t, false)
	data := t.TempDir()
	settings, err := config.Load(data, "")
	w.must(err)
	w.must(errPages)
	db, err := store.Open(filepath.Join(data, "induna.db"), w.now())
	w.must(err)
	t.Cleanup(func() { _ = db.Close() })
	settings.Master = host
	settings.Poll = 4 * time.Hour
	settings.Practice = false
	settings.Newsletter = 0
	d := &inProcess{world: w, club: &control.Club{Moderator: &moderator.Moderator{
		Settings: settings.Settings, Store: db, Rules: games.All(), Pages: pages, Now: w.now,
		Entropy: rand.NewChaCha8([32]byte{}), Log: slog.New(slog.DiscardHandler),
	}}}
	w.daemon = d
	d.restart()
	return w, d
}

// plain draws no maps, which would take most of these tests' time.
type plain struct{ *outgoing.Handler }

func (plain) RenderRich(p store.QueuedMessage) message.Outgoing { return p.Letter }

func (d *inProcess) restart() {
	d.HangUp()
	m := d.club.Moderator
	everyone := func(string) bool { return true }
	watch, err := health.Open(health.Club{
		Store: m.Store, Rules: m.Rules, Serves: everyone, Poll: m.Poll, Now: m.Now, FreeSpace: func() (int64, bool) { return 1 << 30, true },
	})
	d.must(err)
	watch.Start("")
	d.club.Watch = watch
	d.out = &outbox.Outbox{
		Store: m.Store, Renderer: plain{outgoing.New(m)}, Connections: outbox.MostConnections, Probe: outgoing.New(m).Probe, Host: host, Serves: everyone, Now: m.Now, Log: m.Log,
		Connect: func(ctx context.Context) (outbox.Sender, error) { return d.Account.Connect(ctx) },
	}
	d.alerter = &health.Alerter{
		Watch: watch, Alerts: health.Alerts{To: host, After: time.Hour}, Club: m.Club, From: m.Address, Zone: m.Zone, Pages: m.Pages, Log: m.Log,
		Queued: func() {}, Show: func(string) {},
		Send: func(ctx context.Context, letter message.Outgoing) error {
			sender, err := d.Account.Connect(ctx)
			if err != nil {
				return err
			}
			defer sender.Close()
			return sender.Send(letter)
		},
	}
}

func (d *inProcess) endpoint() control.Endpoint { return d.club }

func (d *inProcess) serve() {
	for arrivals := d.Arrivals(); ; {
		for _, a := range arrivals {
			folder, err := d.club.Receive(a)
			d.must(err)
			if folder != mailbox.Handled {
				d.t.Fatalf("a letter was filed in %q:\n%s", folder, a.Raw)
			}
		}
		d.must(d.club.Drained(d.now()))
		d.alerter.Review(d.t.Context())
		d.send()
		arrivals = d.Arrivals()
		if len(arrivals) == 0 {
			return
		}
	}
}

func (d *inProcess) send() {
	for range 1000 {
		pause, stopped := d.out.Round(d.t.Context())
		if pause > 0 || stopped {
			return
		}
	}
	d.t.Fatal("the outbox never rests:", fmt.Sprintf("%+v", d.outbox()))
}
