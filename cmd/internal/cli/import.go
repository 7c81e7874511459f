package cli

import (
	"fmt"
	"os"

	"github.com/induna/induna/cmd/internal/host/control"
)

type importCommand struct {
	File string `arg:"" help:"A finished game's record, or a running game's private one."`
	Name string `help:"Another name for the game, if its own is taken."`
}

func (i importCommand) Run(c club) error {
	file, err := os.Open(i.File)
	if err != nil {
		return fmt.Errorf("reading the record: %w", err)
	}
	defer file.Close() //nolint:errcheck // It was only read.
	if info, err := file.Stat(); err == nil && info.IsDir() {
		return fmt.Errorf("%s is a folder; name the record's file", i.File)
	}
	settings, err := c.load()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, running bool) error {
		game, err := control.Import(endpoint, i.Name, control.Pipe{From: file})
		switch {
		case err != nil:
			return fmt.Errorf("%s was not imported: %w", i.File, err)
		case game.Already:
			fmt.Printf("The club has this game already, as %s. Nothing was changed.\n", game.Name)
			return nil
		}
		fmt.Printf("Imported %s, which verifies: %s.\n", game.Name, describeState(game.Summary, settings.Zone))
		if !game.Over {
			fmt.Println("Its players are sent a fresh report, with this moderator's address.")
			if !running {
				c.printHint("It will go when the moderator is running. Start it with: `induna serve`")
			}
			warnOfUnreachable(settings, running, game.Players)
		}
		return nil
	})
}
