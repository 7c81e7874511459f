package main

import (
	"fmt"
	"os"
	"text/tabwriter"

	"github.com/induna/induna/cmd/internal/control"
	"github.com/induna/induna/cmd/internal/moderator"
)

type playerCommand struct {
	List playerListCommand `cmd:"" help:"List everyone who has held a seat."`
	Name playerNameCommand `cmd:"" help:"Set the name that records and the archive give a player."`
}

type playerListCommand struct {
	JSON bool `help:"Print JSON."`
}

func (l playerListCommand) Run(c club) error {
	settings, err := c.founded()
	if err != nil {
		return err
	}
	return atDesk(settings, func(desk control.Desk, _ bool) error {
		people, err := control.People(desk, control.None{})
		if err != nil {
			return err
		} else if l.JSON {
			return printJSON(people)
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "ADDRESS\tNAME")
		for _, p := range people {
			fmt.Fprintf(table, "%s\t%s\n", p.Address, p.Name)
		}
		return table.Flush()
	})
}

type playerNameCommand struct {
	Address string `arg:"" help:"The player's address."`
	Name    string `arg:"" help:"The name to publish, in quotation marks; an empty one leaves a number."`
}

func (n playerNameCommand) Run(c club) error {
	settings, err := c.founded()
	if err != nil {
		return err
	}
	return atDesk(settings, func(desk control.Desk, _ bool) error {
		p, err := control.Rename(desk, moderator.Person(n))
		if err == nil {
			fmt.Printf("%s is now shown as %s.\n", p.Address, p.Name)
		}
		return err
	})
}
