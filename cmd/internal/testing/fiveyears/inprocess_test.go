package fiveyears

import (
	"context"
	"log/slog"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/outgoing"
	"github.com/induna/induna/mailer/mailbox"
)

// inProcess is the real moderator and outbox with no sockets between, which is quick and repeatable.
type inProcess struct {
	*world
	outbox *outbox.Outbox
}

func (d *inProcess) boot() {
	m := d.Moderator
	d.Moderator = &moderator.Moderator{Settings: m.Settings, Store: m.Store, Rules: m.Rules, Pages: m.Pages, Entropy: m.Entropy, Now: m.Now, Log: m.Log}
	d.outbox = &outbox.Outbox{
		Store: m.Store, Renderer: outgoing.New(d.Moderator), Budget: outbox.Budget{PerDay: 500}, Now: m.Now, Log: slog.New(slog.DiscardHandler),
		Serves:  func(string) bool { return true },
		Connect: func(context.Context) (outbox.Sender, error) { return d.world, nil },
	}
	d.must(d.Reconnected())
}

func (d *inProcess) halt() {}

func (d *inProcess) endpoint() control.Endpoint { return &control.Club{Moderator: d.Moderator} }

func (d *inProcess) serve() {
	for ; len(d.inbox) > 0; d.inbox = d.inbox[1:] {
		folder, err := d.Receive(d.inbox[0])
		d.must(err)
		if folder != mailbox.Handled {
			d.t.Fatalf("a letter was filed in %q:\n%s", folder, &d.log)
		}
	}
	d.must(d.Drained(d.now))
	d.must(outgoing.New(d.Moderator).WriteAll())
	for {
		pause, stopped := d.outbox.Round(d.t.Context())
		if pause > 0 || stopped {
			return
		}
	}
}
