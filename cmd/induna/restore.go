package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"time"

	"github.com/induna/induna/cmd/internal/daemon"
	"github.com/induna/induna/engine/spelling"
)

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
	open := openNamed
	if r.File == "" {
		if made, err = settings.Backups.Made(); made == nil {
			return errors.Join(fmt.Errorf("there is no backup in %s; name one", settings.Backups.Folder), err)
		}
		r.File, open = settings.Backups.File(made[len(made)-1]), os.Open
	}
	backup, err := open(r.File)
	if err != nil {
		return fmt.Errorf("reading the backup: %w", err)
	}
	defer backup.Close() //nolint:errcheck // It was only read.
	done, err := daemon.Restore(ctx, settings, backup, r.Force)
	if err != nil && len(made) > 1 {
		return fmt.Errorf("%w\nthe backup before it is %s", err, settings.Backups.File(made[len(made)-2]))
	} else if err != nil {
		return err
	}
	fmt.Printf("Restored %s: %s, as of %s.\n", r.File, spelling.Count(done.Games, "game"), done.AsOf.In(settings.Zone).Format(timeLayout))
	if done.Aside != "" {
		fmt.Printf("The database that it replaces is kept as %s.\n", done.Aside)
	}
	fmt.Println("A backup does not hold the club's settings or templates, so those are as they were.")
	switch {
	case !done.Running:
		fmt.Printf("Now run \"%s\". It brings the games up to date from the logbook and the mailbox, and tells their players.\n", c.command("serve"))
	case !done.CaughtUp:
		fmt.Println("The daemon is still bringing the games up to date. Its log will say when it has.")
	default:
		fmt.Printf("The daemon has brought the games up to date. \"%s\" shows any that are on hold.\n", c.command("game list"))
	}
	return nil
}
