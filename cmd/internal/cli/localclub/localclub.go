// Package localclub runs a club on the built-in post office, with players who are
// its mail clients. The demo and package apptest play through it, so every letter
// goes by SMTP and IMAP and through the real daemon, and none leaves the machine.
package localclub

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"sync"

	"github.com/induna/induna/cmd/internal/host/config"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/cmd/internal/host/localmail"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/postoffice"
)

// Club is a running one.
type Club struct {
	Endpoint control.Endpoint
	Office   localmail.Login

	// players counts the goroutines that watch mailboxes.
	players sync.WaitGroup
}

// Run calls play with a club whose settings have no mail account. It uses the club's
// daemon if one is running, and otherwise runs one until play returns. The context that
// play is given ends when it returns, and the players' mail programs stop with it.
func Run(ctx context.Context, settings config.Config, log slog.Handler, play func(context.Context, *Club) error) (err error) {
	serving, stopDaemon := context.WithCancel(ctx)
	defer stopDaemon()
	ready := make(chan struct{})
	stopped := make(chan error, 1)
	go func() { stopped <- daemon.Run(serving, settings, log, sync.OnceFunc(func() { close(ready) })) }()
	select {
	case <-ready:
		defer func() {
			stopDaemon()
			err = errors.Join(err, <-stopped)
		}()
	case err := <-stopped:
		if !errors.Is(err, daemon.ErrRunning) {
			return err
		}
	}
	office, err := localmail.FindLogin(settings.Data)
	if err != nil {
		return fmt.Errorf("the demo needs the built-in post office: %w", err)
	}
	return instance.Use(settings, func(endpoint control.Endpoint, _ bool) error {
		club := &Club{Endpoint: endpoint, Office: office}
		defer club.players.Wait()
		playing, stopPlayers := context.WithCancel(ctx)
		defer stopPlayers()
		return play(playing, club)
	})
}

// Start begins a game on its sample scenario, with a new player in each of some roles. The context must be the one that Run gave.
func (c *Club) Start(ctx context.Context, name string, about engine.About, roles []engine.Role) (admin.Summary, []*Player, error) {
	request := admin.NewGame{Name: name, Rules: about.Name, ScenarioName: about.Showcase, Scenario: about.Sample()}
	var players []*Player
	for _, role := range roles {
		p := c.NewPlayer(ctx, name, role)
		players = append(players, p)
		request.Players = append(request.Players, admin.Player{Role: role, Address: p.Address})
	}
	game, err := control.Start(c.Endpoint, request)
	return game, players, err
}

// NewPlayer starts the mail program of a role in a game. The context must be the one that Run gave.
func (c *Club) NewPlayer(ctx context.Context, name string, role engine.Role) *Player {
	address := fmt.Sprintf("%s.%s@%s", role, name, postoffice.Domain)
	p := &Player{
		Role: role, Address: address, account: c.Office.Account(address), moderator: c.Office.Address,
		letters: make(chan []byte), lost: make(chan error, 1),
	}
	c.players.Go(func() { p.watch(ctx) })
	return p
}
