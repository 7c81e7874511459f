package cli

import (
	"context"
	"errors"
	"fmt"
	"os"

	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/host/instance"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store/atomicfile"
)

type checkCommand struct {
	File string `arg:"" optional:"" help:"A backup to check, in place of the club's database."`
}

func (k checkCommand) Run(ctx context.Context, c club) error {
	if k.File == "" {
		return checkClub(ctx, c)
	}
	return k.checkBackup(ctx, c)
}

func checkClub(ctx context.Context, c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		if err := checkDatabase(ctx, endpoint, "The club's database"); err != nil {
			return err
		}
		unreadable, err := control.CheckLogbook(endpoint, control.None{})
		if unreadable > 0 {
			fmt.Fprintf(os.Stderr, "Warning: %s of the logbook cannot be read. "+
				"A backup made from now on does not need what is there now.\n",
				spelling.Count(unreadable, "page"))
		}
		return err
	})
}

func (k checkCommand) checkBackup(ctx context.Context, c club) error {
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
	return instance.UseCopy(settings, backup, scratch, func(club *control.Club) error { return checkDatabase(ctx, club, k.File) })
}

// checkDatabase goes on past a game that is wrong, so that one run names them all.
func checkDatabase(ctx context.Context, endpoint control.Endpoint, what string) error {
	if _, err := control.CheckStore(endpoint, control.None{}); err != nil {
		return err
	}
	games, err := control.List(endpoint, control.None{})
	if err != nil {
		return err
	}
	var faults []error
	old := 0
	report := progress("Replaying")
	for i, game := range games {
		if ctx.Err() != nil {
			return ctx.Err()
		}
		if _, err := control.CheckGame(endpoint, game.Name); err != nil {
			faults = append(faults, fmt.Errorf("the game %s: %w", game.Name, err))
		}
		report(i+1, len(games))
		if game.Imported != nil {
			old++
		}
		if game.Hold != nil {
			fmt.Printf("The game %s is %s.\n", game.Name, describeHold(game))
		}
	}
	if _, err := control.CheckRatings(endpoint, control.None{}); err != nil {
		faults = append(faults, err)
	}
	if faults != nil {
		return errors.Join(faults...)
	}
	fmt.Printf("%s is sound: every page and checksum is right. Games that verify and replay to their stored positions: %d.\n",
		what, len(games)-old)
	if old > 0 {
		fmt.Printf("Old games that can be read, and are only recorded: %d.\n", old)
	}
	return nil
}
