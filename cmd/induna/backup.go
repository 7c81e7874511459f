package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"time"

	"github.com/induna/induna/cmd/internal/control"
	"github.com/induna/induna/cmd/internal/daemon"
	"github.com/induna/induna/engine/spelling"
)

type backupCommand struct {
	Output string `short:"o" required:"" placeholder:"FILE" help:"Where to write the copy, which holds every secret of the club."`
}

func (b backupCommand) Run(c club) error {
	settings, err := c.founded()
	if err != nil {
		return err
	}
	err = writeOutput(settings, b.Output, secretMode, func(w io.Writer) error { return daemon.Backup(settings, w) })
	if err == nil && b.Output != "-" {
		fmt.Printf("Wrote %s, and checked it. It holds every game's secrets, so keep it private.\n", b.Output)
	}
	return err
}

type restoreCommand struct {
	File  string `arg:"" optional:"" help:"The backup; by default, the newest that the daemon made."`
	Force bool   `help:"Restore it even though it is another club's."`
}

func (r restoreCommand) Run(ctx context.Context, c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	var made []time.Time
	if r.File == "" {
		if made, err = settings.Backups.Made(); made == nil {
			return errors.Join(fmt.Errorf("there is no backup in %s; name one", settings.Backups.Folder), err)
		}
		r.File = settings.Backups.File(made[len(made)-1])
	}
	done, err := daemon.Restore(ctx, settings, r.File, r.Force)
	if err != nil && len(made) > 1 {
		return fmt.Errorf("%w\nthe backup before it is %s", err, settings.Backups.File(made[len(made)-2]))
	} else if err != nil {
		return err
	}
	fmt.Printf("Restored %s: %s, as of %s.\n", r.File, spelling.Count(done.Games, "game"), done.AsOf.In(settings.Zone).Format(timeLayout))
	if done.Aside != "" {
		fmt.Printf("The database that it replaces is kept as %s.\n", done.Aside)
	}
	switch {
	case !done.Running:
		fmt.Printf("Now run \"induna serve%s\". It brings the games up to date from the logbook and the mailbox, and tells their players.\n", c.again())
	case !done.CaughtUp:
		fmt.Println("The daemon is still bringing the games up to date. Its log will say when it has.")
	default:
		fmt.Printf("The daemon has brought the games up to date. \"induna game list%s\" shows any that are on hold.\n", c.again())
	}
	return nil
}

type checkCommand struct {
	File string `arg:"" optional:"" help:"A backup to check, in place of the club's database."`
}

func (k checkCommand) Run(ctx context.Context, c club) error {
	if k.File == "" {
		settings, err := c.founded()
		if err != nil {
			return err
		}
		return atDesk(settings, func(desk control.Desk, _ bool) error {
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
	settings, err := c.load()
	if err != nil {
		return err
	}
	scratch, err := os.MkdirTemp("", "induna-check-")
	if err != nil {
		return err
	}
	defer os.RemoveAll(scratch) //nolint:errcheck // It holds only a copy.
	return daemon.AtCopy(settings, k.File, scratch, func(club *control.Club) error { return check(ctx, club, k.File) })
}

func check(ctx context.Context, desk control.Desk, what string) error {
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
		if report(i+1, len(games)); game.Hold != nil {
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
