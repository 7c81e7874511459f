package cli

import (
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

type importsCommand struct {
	List   importsListCommand   `cmd:"" help:"List the imports of old games, with their numbers."`
	Remove importsRemoveCommand `cmd:"" help:"Take out all that one import added."`
}

type importsListCommand struct {
	JSON bool `help:"Print JSON."`
}

func (l importsListCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		all, err := control.Imports(endpoint, control.None{})
		switch {
		case err != nil:
			return err
		case l.JSON:
			return PrintJSON(all)
		case len(all) == 0:
			fmt.Println("No old games have been imported.")
			return nil
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "IMPORT\tWHEN\tGAMES\tFROM")
		for _, i := range all {
			fmt.Fprintf(table, "%d\t%s\t%d\t%s\n", i.Number, i.At.In(settings.Zone).Format(timeLayout), len(i.Games), i.Files)
		}
		return table.Flush()
	})
}

type importsRemoveCommand struct {
	Number       int  `arg:"" help:"The import's number."`
	WithComments bool `help:"Let any comments and statements on its games go with them."`
}

func (r importsRemoveCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		removed, err := control.RemoveImport(endpoint, oldgames.Removal{Number: r.Number, WithComments: r.WithComments})
		if err == nil {
			fmt.Printf("Removed import %d. Games that have gone: %d, and that keep what other imports gave: %d. Past members who have gone: %d.\n",
				r.Number, removed.Games, removed.Reduced, removed.People)
		}
		return err
	})
}

func describeOldState(game admin.Summary) string {
	switch {
	case game.Imported.ContinuedAs != "":
		return "imported, and taken up as " + game.Imported.ContinuedAs
	case !game.Over:
		return "imported, unfinished"
	}
	return "imported, " + describeResult(*game.Result)
}

func printOldGame(game admin.Summary) {
	fmt.Printf("%s (%s): %s.\n", game.Name, strings.TrimSuffix(game.Rules+": "+game.Title, ": "), describeOldState(game))
	fmt.Printf("It was imported from %s, and is only recorded: nothing in it can be proved.\n", game.Imported.Source)
	if players := describePlayers(game); players != "" {
		fmt.Printf("Players: %s.\n", players)
	}
	if game.Over {
		fmt.Println(game.Result.Summary)
	}
	if game.Position != "" {
		fmt.Print("\n", game.Position)
	}
}
