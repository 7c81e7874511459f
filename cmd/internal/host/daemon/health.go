package daemon

import (
	"context"

	systemd "github.com/coreos/go-systemd/v22/daemon"

	"github.com/induna/induna/cmd/internal/host/health"
	"github.com/induna/induna/mailer"
)

// notify tells systemd, if that is what started the program.
func (d *daemon) notify(state string) {
	if _, err := systemd.SdNotify(false, state); err != nil {
		d.log.Warn("cannot reach systemd", "error", err)
	}
}

func (d *daemon) sentry() *health.Alerter {
	return &health.Alerter{
		Watch: d.club.Watch, Alerts: d.Alerts, Club: d.Club, From: d.Address, Zone: d.Zone, Pages: d.club.Pages, Log: d.log,
		Commands: d.Commands.Anywhere(),
		Queued:   d.letters.Ring,
		Show:     func(line string) { d.notify("STATUS=" + line) },
		Send: func(ctx context.Context, letter mailer.Outgoing) error {
			sender, err := d.account.Connect(ctx)
			if err != nil {
				return err
			}
			defer sender.Close()
			return sender.Send(letter)
		},
	}
}
