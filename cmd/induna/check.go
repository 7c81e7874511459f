package main

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/daemon"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store/atomicfile"
)

type checkCommand struct {
	File string `arg:"" optional:"" help:"A backup to check, in place of the club's database."`
}

func (k checkCommand) Run(ctx context.Context, c club) error {
	if k.File == "" {
		settings, err := c.founded()
		if err != nil {
			return err
		}
		return atDesk(settings, func(desk control.Endpoint, _ bool) error {
			if err := check(ctx, desk, "The club's database"); err != nil {
				return err
			}
			spoilt, err := control.CheckLogbook(desk, control.None{})
			if spoilt > 0 {
				fmt.Fprintf(os.Stderr, "Warning: %s of the logbook cannot be read. A backup made from now on does not need what is there now.\n", spelling.Count(spoilt, "page"))
			}
			return err
		})
	}
	settings, err := c.loadOrDefaults()
	if err != nil {
		return err
	}
	backup, err := openNamed(k.File)
	if err != nil {
		return fmt.Errorf("reading the backup: %w", err)
	}
	defer backup.Close() //nolint:errcheck // It was only read.
	scratch, removeScratch, err := atomicfile.Scratch(os.TempDir())
	if err != nil {
		return err
	}
	defer removeScratch()
	return daemon.AtCopy(settings, backup, scratch, func(club *control.Club) error { return check(ctx, club, k.File) })
}

func check(ctx context.Context, desk control.Endpoint, what string) error {
	if _, err := control.CheckStore(desk, control.None{}); err != nil {
		return err
	}
	games, err := control.List(desk, control.None{})
	report := progress("Replaying")
	for i, game := range games {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if _, fault := control.CheckGame(desk, game.Name); fault != nil {
			err = errors.Join(err, fmt.Errorf("the game %s: %w", game.Name, fault))
		}
		report(i+1, len(games))
		if game.Hold != nil {
			fmt.Printf("The game %s is %s.\n", game.Name, holding(game))
		}
	}
	if _, fault := control.CheckRatings(desk, control.None{}); fault != nil {
		err = errors.Join(err, fault)
	}
	if err == nil {
		fmt.Printf("%s is sound: every page and checksum is right. Games that verify and replay to their stored positions: %d.\n", what, len(games))
	}
	return err
}
