package cli

import (
	"context"
	"fmt"
	"os"
	"time"

	"github.com/induna/induna/cmd/internal/host/recovery"
	"github.com/induna/induna/cmd/internal/system/shell"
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
		made, err = settings.Backups.Made()
		if made == nil && err != nil {
			return fmt.Errorf("there is no backup in %s; name one\n%w", settings.Backups.Folder, err)
		}
		if made == nil {
			return fmt.Errorf("there is no backup in %s; name one", settings.Backups.Folder)
		}
		r.File = settings.Backups.File(made[len(made)-1])
		open = os.Open
	}
	backup, err := open(r.File)
	if err != nil {
		return fmt.Errorf("reading the backup: %w", err)
	}
	defer backup.Close() //nolint:errcheck // It was only read.
	done, err := recovery.Restore(ctx, settings, backup, r.Force)
	if err != nil && len(made) > 1 {
		earlier := settings.Backups.File(made[len(made)-2])
		return shell.Advise(fmt.Errorf("%w\nto restore the backup before it, run", err), c.command("restore "+shell.Path(earlier)))
	} else if err != nil {
		return err
	}
	when := func(t time.Time) string { return t.In(settings.Zone).Format(timeLayout) }
	fmt.Printf("Restored %s: %s, as of %s.\n", r.File, spelling.Count(done.Games, "game"), when(done.AsOf))
	if gap := done.Gap; gap != nil {
		fmt.Printf("This backup is older than the logbook and the letters that the club has kept. "+
			"What happened from %s to %s is MISSING: "+
			"moves, new games, members and results. "+
			"Each game that may have moved in that time is put on hold, so that nothing is rolled twice. "+
			"If you have a newer backup, restore that instead.\n", when(gap.From), when(gap.Until))
	}
	if done.Aside != "" {
		fmt.Printf("The database that it replaces is kept as %s.\n", done.Aside)
	}
	fmt.Println("A backup does not hold the club's settings or templates, so those are as they were.")
	switch {
	case !done.Running:
		c.printHint("To bring the games up to date from the logbook and the mailbox, and tell their players, now run: " +
			"`induna serve`")
	case !done.CaughtUp:
		fmt.Println("The daemon is still bringing the games up to date. Its log will say when it has.")
	default:
		c.printHint("The daemon has brought the games up to date. To see any that are on hold, run: `induna game list`")
	}
	return nil
}
