package demo

import (
	"context"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/cli/localclub"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// houses are the seats of the demo's campaign.
var houses = strings.Fields(`amber basalt cobalt dune ember flint garnet hazel indigo jade
	kestrel larch marble nimbus onyx pearl quartz russet sable topaz`)

// RunCampaign is Run for a campaign of Star Traders. Each player sends back the orders that their turnsheet suggests.
func RunCampaign(ctx context.Context, c config.Config, out, logs io.Writer) error {
	return inClub(ctx, c, out, logs, func(ctx context.Context, d *demo) error { return d.playCampaign(ctx) })
}

func (d *demo) playCampaign(ctx context.Context) error {
	began := time.Now()
	if err := d.startCampaign(ctx); err != nil {
		return err
	}
	office := d.club.Office
	d.say("Star Traders by email, for %d seats. The moderator is %s, with SMTP on %s and IMAP on %s.",
		len(d.players), office.Address, office.SMTP, office.IMAP)
	d.say("A program works out each turn, as soon as every seat has sent its orders and said FINAL.")
	for {
		summary, err := d.collectReports(ctx)
		if err != nil {
			return err
		}
		if summary.Over {
			d.say("\n%s", summary.Result.Summary)
			d.conclude(began, "read every turn side by side")
			return nil
		}
		if err := d.sendTurnsheets(ctx, summary); err != nil {
			return err
		}
	}
}

func (d *demo) startCampaign(ctx context.Context) error {
	if err := d.chooseName(); err != nil {
		return err
	}
	engineFile, _ := campaign.BuiltInEngine("traders")
	request := admin.NewCampaign{Name: d.game, Program: &store.Program{Engine: engineFile}}
	for _, house := range houses {
		p := d.club.NewPlayer(ctx, d.game, engine.Role(house))
		d.players = append(d.players, p)
		request.Players = append(request.Players, admin.Player{Role: p.Role, Address: p.Address})
	}
	_, err := control.StartCampaign(d.club.Endpoint, request, control.Pipe{})
	return err
}

// collectReports waits for each player's, shows the gazette, and returns the campaign as it then stands.
func (d *demo) collectReports(ctx context.Context) (admin.Summary, error) {
	for _, p := range d.players {
		if err := d.receive(ctx, p); err != nil {
			return admin.Summary{}, err
		}
	}
	for line := range strings.Lines(attached(d.players[0], "gazette")) {
		if strings.HasPrefix(line, "- ") {
			d.say("  %s", strings.TrimSpace(line[2:]))
		}
	}
	summary, err := control.Show(d.club.Endpoint, store.SeatRef{Game: d.game})
	if !summary.Over {
		d.players = slices.DeleteFunc(d.players, func(p *localclub.Player) bool { return slices.Contains(summary.Eliminated, p.Role) })
	}
	return summary, err
}

func (d *demo) sendTurnsheets(ctx context.Context, summary admin.Summary) error {
	for i, p := range d.players {
		turnsheet := attached(p, "turnsheet")
		if i == 0 {
			orders := slices.DeleteFunc(strings.Split(turnsheet, "\n"), func(line string) bool { return line == "" || line[0] == ';' })
			d.say("\nTurn %d. %d players reply, such as %s:\n  > %s", summary.Turn, len(d.players), p.Address, strings.Join(orders, "\n  > "))
		}
		raw, err := p.Reply(ctx, turnsheet+"FINAL")
		if err != nil {
			return err
		}
		if err := d.save("from", p, raw); err != nil {
			return err
		}
	}
	for _, p := range d.players {
		if err := d.receive(ctx, p); err != nil {
			return err
		}
	}
	return nil
}

// attached returns the file in a player's newest letter whose name starts with a word.
func attached(p *localclub.Player, word string) string {
	for _, file := range message.Unpack(message.Arrival{Raw: p.Newest}, message.DefaultLimits()).Enclosures {
		if strings.HasPrefix(file.Name, word) {
			return string(file.Data)
		}
	}
	return ""
}
