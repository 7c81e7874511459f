// Package demo plays a whole game by mail in front of the user. Its players are
// mail clients of the built-in post office, who let the bot choose their orders.
package demo

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/cli/localclub"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/mailer/message"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/shell"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// Run plays one game in a data folder, through its daemon if one is running and
// through one of its own if not.
func Run(ctx context.Context, c config.Config, about engine.About, out, logs io.Writer) error {
	return inClub(ctx, c, out, logs, func(ctx context.Context, d *demo) error { return d.play(ctx, about) })
}

func inClub(ctx context.Context, c config.Config, out, logs io.Writer, play func(context.Context, *demo) error) error {
	if c.Mail != nil {
		return errors.New("the demo uses only the built-in post office, and this club has a mail account; " +
			"leave out --data and --config")
	}
	log := slog.NewTextHandler(logs, &slog.HandlerOptions{Level: slog.LevelWarn})
	return localclub.Run(ctx, c, log, func(ctx context.Context, club *localclub.Club) error {
		d := &demo{club: club, out: out, data: c.Data, commands: c.Commands}
		return play(ctx, d)
	})
}

type demo struct {
	club     *localclub.Club
	out      io.Writer
	data     string
	commands shell.Commands

	// folder is where the game's letters are saved, and saved counts them.
	game, folder string
	saved        int
	// turn is the last that was named.
	turn    string
	players []*localclub.Player
}

func (d *demo) say(format string, args ...any) { fmt.Fprintf(d.out, format+"\n", args...) }

func (d *demo) advise(why, command string) { d.say("\n%s\n%s%s", why, shell.Indent, command) }

func (d *demo) play(ctx context.Context, about engine.About) error {
	began := time.Now()
	summary, err := d.start(ctx, about)
	if err != nil {
		return err
	}
	office := d.club.Office
	d.say("%s by email. The moderator is %s, with SMTP on %s and IMAP on %s.", about.Title, office.Address, office.SMTP, office.IMAP)
	if err := d.collect(ctx, nil); err != nil {
		return err
	}
	for !summary.Over {
		summary, err = d.takeTurn(ctx, summary)
		if err != nil {
			return err
		}
	}
	d.say("\n%s\n%s", summary.Position, summary.Result.Summary)
	d.conclude(began, "replay the game")
	return nil
}

// conclude says where the letters are, and what else can be done.
func (d *demo) conclude(began time.Time, inBrowser string) {
	d.say("\n%d letters went by mail in %.1f seconds. Read them in any editor or mail program:\n  %s",
		d.saved, time.Since(began).Seconds(), d.folder)
	d.advise("To check the game from those letters, run:", "induna verify "+shell.Path(d.folder))
	d.advise("To "+inBrowser+" in a browser, run:", d.commands.Line("archive -o site"))
	login := fmt.Sprintf("To read the letters over IMAP, as %s with the details in %s, run:",
		d.players[0].Address, localmail.LoginFile)
	d.advise(login, d.commands.Line("serve"))
}

// chooseName finds one that is free, and makes a folder for its letters.
func (d *demo) chooseName() error {
	games, err := control.List(d.club.Endpoint, control.None{})
	if err != nil {
		return err
	}
	d.game = "demo"
	for n := 2; slices.ContainsFunc(games, func(g admin.Summary) bool { return strings.EqualFold(g.Name, d.game) }); n++ {
		d.game = fmt.Sprint("demo-", n)
	}
	d.folder = filepath.Join(d.data, "letters", d.game)
	return atomicfile.MkdirAll(d.folder, 0o700)
}

func (d *demo) start(ctx context.Context, about engine.About) (admin.Summary, error) {
	if err := d.chooseName(); err != nil {
		return admin.Summary{}, err
	}
	game, players, err := d.club.Start(ctx, d.game, about, about.SampleRoles())
	d.players = players
	return game, err
}

func (d *demo) receive(ctx context.Context, p *localclub.Player) error {
	if err := p.Receive(ctx); err != nil {
		return err
	}
	return d.save("to", p, p.Newest)
}

// collect waits for the report that each player gets after every step. The mover has had theirs.
func (d *demo) collect(ctx context.Context, mover *localclub.Player) error {
	for _, p := range d.players {
		if p == mover {
			continue
		}
		if err := d.receive(ctx, p); err != nil {
			return err
		}
	}
	// A report sums up what happened in lines that start with a dash.
	for _, item := range listedItems(d.players[0].Newest) {
		d.say("    %s", item)
	}
	return nil
}

// takeTurn has one player reply, and returns the game as it then stands.
func (d *demo) takeTurn(ctx context.Context, game admin.Summary) (admin.Summary, error) {
	p := d.players[slices.IndexFunc(d.players, func(p *localclub.Player) bool { return game.Awaits(p.Role) })]
	// The plain bot answers at once, and is sure to start a fight.
	seat := store.SeatRef{Game: d.game, Role: p.Role}
	advice, err := control.Advise(d.club.Endpoint, moderator.AdviceRequest{Seat: seat, Skill: engine.Plain})
	if err != nil {
		return game, err
	}
	d.show(game, p, advice.Orders)
	raw, err := p.Reply(ctx, strings.Join(advice.Orders, "\n"))
	if err != nil {
		return game, err
	}
	if err := d.save("from", p, raw); err != nil {
		return game, err
	}
	if err := d.receive(ctx, p); err != nil {
		return game, err
	}
	after, err := control.Show(d.club.Endpoint, store.SeatRef{Game: d.game})
	if err != nil {
		return game, err
	}
	// Sealed orders get only a receipt, until the last are in.
	if game.Sealed && after.Turn == game.Turn && !after.Over {
		return after, nil
	}
	return after, d.collect(ctx, p)
}

func (d *demo) show(game admin.Summary, p *localclub.Player, orders []string) {
	turn := cmp.Or(game.Phase, fmt.Sprint("Turn ", game.Turn))
	if !game.Sealed {
		d.say("\n%s. %s replies:\n  > %s", turn, p.Address, strings.Join(orders, "\n  > "))
		return
	}
	if turn != d.turn {
		d.say("\n%s. The players reply:", turn)
	}
	d.turn = turn
	d.say("  %s > %s", p.Role, strings.Join(orders, ", "))
}

func (d *demo) save(direction string, p *localclub.Player, raw []byte) error {
	d.saved++
	return atomicfile.WriteFile(filepath.Join(d.folder, fmt.Sprintf("%03d-%s-%s.eml", d.saved, direction, p.Role)), raw, 0o600)
}

var listedItem = regexp.MustCompile(`(?m)^- .*(\n  \S.*)*`)

var heading = regexp.MustCompile(`(?m)^[A-Z ]+$`)

// listedItems returns the items of a letter's first list.
func listedItems(letter []byte) (items []string) {
	for _, section := range heading.Split(message.Unpack(message.Arrival{Raw: letter}, message.DefaultLimits()).Text, -1) {
		if items == nil {
			items = listedItem.FindAllString(section, -1)
		}
	}
	for i, item := range items {
		items[i] = strings.Join(strings.Fields(item)[1:], " ")
	}
	return items
}
