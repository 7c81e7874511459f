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
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/induna/induna/cmd/internal/cli/shell"
	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/postoffice"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/atomicfile"
)

// Run plays one game in a data folder, through its daemon if one is running and
// through one of its own if not.
func Run(ctx context.Context, c config.Config, about engine.About, out, logs io.Writer) (err error) {
	if c.Mail != nil {
		return errors.New("the demo uses only the built-in post office, and this club has a mail account; leave out --data and --config")
	}
	ctx, cancel := context.WithCancel(ctx)
	defer cancel()
	ready := make(chan struct{})
	stopped := make(chan error, 1)
	go func() {
		stopped <- daemon.Run(ctx, c, slog.NewTextHandler(logs, &slog.HandlerOptions{Level: slog.LevelWarn}), sync.OnceFunc(func() { close(ready) }))
	}()
	select {
	case <-ready:
		defer func() { cancel(); err = errors.Join(err, <-stopped) }()
	case err := <-stopped:
		if !errors.Is(err, daemon.ErrRunning) {
			return err
		}
	}
	office, err := daemon.FindPostOffice(c.Data)
	if err != nil {
		return fmt.Errorf("the demo needs the built-in post office: %w", err)
	}
	return daemon.AtDesk(c, func(desk control.Endpoint, _ bool) error {
		d := &demo{desk: desk, office: office, out: out, data: c.Data, commands: c.Commands}
		return d.play(ctx, about)
	})
}

type demo struct {
	desk     control.Endpoint
	office   daemon.PostOffice
	out      io.Writer
	data     string
	commands shell.Commands

	game, folder string
	// turn is the last that was named.
	turn    string
	players []*player
	saved   int
}

func (d *demo) say(format string, args ...any) { fmt.Fprintf(d.out, format+"\n", args...) }

func (d *demo) advise(why, command string) { d.say("\n%s\n%s%s", why, shell.Indent, command) }

func (d *demo) play(ctx context.Context, about engine.About) error {
	began := time.Now()
	ctx, cancel := context.WithCancel(ctx)
	defer func() {
		cancel()
		for _, p := range d.players {
			p.watching.Wait()
		}
	}()
	summary, err := d.start(ctx, about)
	if err != nil {
		return err
	}
	d.say("%s by email. The moderator is %s, with SMTP on %s and IMAP on %s.", about.Title, d.office.Address, d.office.SMTP, d.office.IMAP)
	for err = d.collect(ctx, nil); err == nil && !summary.Over; {
		summary, err = d.takeTurn(ctx, summary)
	}
	if err != nil {
		return err
	}
	d.say("\n%s\n%s", summary.Position, summary.Result.Summary)
	d.say("\n%d letters went by mail in %.1f seconds. Read them in any editor or mail program:\n  %s",
		d.saved, time.Since(began).Seconds(), d.folder)
	d.advise("To check the game from those letters, run:", "induna verify "+shell.Path(d.folder))
	d.advise("To replay the game in a browser, run:", d.commands.Line("archive -o site"))
	login := fmt.Sprintf("To read the letters over IMAP, as %s with the details in %s, run:", d.players[0].account.Address, daemon.PostOfficeFile)
	d.advise(login, d.commands.Line("serve"))
	return nil
}

func (d *demo) start(ctx context.Context, about engine.About) (moderator.Summary, error) {
	games, err := control.List(d.desk, control.None{})
	if err != nil {
		return moderator.Summary{}, err
	}
	d.game = "demo"
	for n := 2; slices.ContainsFunc(games, func(g moderator.Summary) bool { return strings.EqualFold(g.Name, d.game) }); n++ {
		d.game = fmt.Sprint("demo-", n)
	}
	d.folder = filepath.Join(d.data, "letters", d.game)
	if err := atomicfile.MkdirAll(d.folder, 0o700); err != nil {
		return moderator.Summary{}, err
	}
	request := moderator.NewGame{Name: d.game, Rules: about.Name, ScenarioName: about.Showcase, Scenario: about.Sample()}
	for _, role := range about.Cast() {
		address := fmt.Sprintf("%s.%s@%s", role, d.game, postoffice.Domain)
		request.Players = append(request.Players, moderator.Player{Role: role, Address: address})
		d.players = append(d.players, newPlayer(ctx, role, d.office.Account(address)))
	}
	return control.Start(d.desk, request)
}

func (d *demo) receive(ctx context.Context, p *player) error {
	if err := p.receive(ctx); err != nil {
		return err
	}
	return d.save("to", p, p.newest)
}

// collect waits for the report that each player gets after every step. The mover has had theirs.
func (d *demo) collect(ctx context.Context, mover *player) error {
	for _, p := range d.players {
		if p == mover {
			continue
		}
		if err := d.receive(ctx, p); err != nil {
			return err
		}
	}
	// A report sums up what happened in lines that start with a dash.
	for _, item := range d.players[0].listedItems() {
		d.say("    %s", item)
	}
	return nil
}

// takeTurn has one player reply, and returns the game as it then stands.
func (d *demo) takeTurn(ctx context.Context, game moderator.Summary) (moderator.Summary, error) {
	p := d.players[slices.IndexFunc(d.players, func(p *player) bool { return game.Awaits(p.role) })]
	// The plain bot answers at once, and is sure to start a fight.
	advice, err := control.Advise(d.desk, moderator.AdviceRequest{Seat: store.SeatRef{Game: d.game, Role: p.role}, Skill: engine.Plain})
	if err != nil {
		return game, err
	}
	d.show(game, p, advice.Orders)
	raw, err := p.reply(ctx, d.office.Address, advice.Orders)
	if err == nil {
		err = errors.Join(d.save("from", p, raw), d.receive(ctx, p))
	}
	if err != nil {
		return game, err
	}
	after, err := control.Show(d.desk, store.SeatRef{Game: d.game})
	// Sealed orders get only a receipt, until the last are in.
	if err == nil && (!game.Sealed || after.Turn != game.Turn || after.Over) {
		err = d.collect(ctx, p)
	}
	return after, err
}

func (d *demo) show(game moderator.Summary, p *player, orders []string) {
	turn := cmp.Or(game.Phase, fmt.Sprint("Turn ", game.Turn))
	if !game.Sealed {
		d.say("\n%s. %s replies:\n  > %s", turn, p.account.Address, strings.Join(orders, "\n  > "))
		return
	}
	if turn != d.turn {
		d.say("\n%s. The players reply:", turn)
	}
	d.turn = turn
	d.say("  %s > %s", p.role, strings.Join(orders, ", "))
}

func (d *demo) save(direction string, p *player, raw []byte) error {
	d.saved++
	return atomicfile.WriteFile(filepath.Join(d.folder, fmt.Sprintf("%03d-%s-%s.eml", d.saved, direction, p.role)), raw, 0o600)
}
