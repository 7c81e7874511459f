package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"
	"text/tabwriter"

	"github.com/induna/induna/cmd/internal/club/roster"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/cmd/internal/system/datadir"
	"github.com/induna/induna/engine/spelling"
)

type memberCommand struct {
	List   memberListCommand   `cmd:"" help:"List the members, with their addresses."`
	Name   memberNameCommand   `cmd:"" help:"Set the name that records and the archive give a member, who is told."`
	Import memberImportCommand `cmd:"" help:"Add members and their ratings from a CSV or vCard file."`
	Merge  memberMergeCommand  `cmd:"" help:"Tie an old name to a member, or join two entries for one person."`
}

type memberListCommand struct {
	JSON bool `help:"Print JSON."`
}

func (l memberListCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		people, err := control.People(endpoint, control.None{})
		if err != nil {
			return err
		}
		if l.JSON {
			return PrintJSON(people)
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		fmt.Fprintln(table, "NUMBER\tADDRESS\tNAME\tMEMBERSHIP")
		for _, p := range people {
			fmt.Fprintf(table, "%d\t%s\t%s\t%s\n", p.Number, p.Address, p.Name, p.Membership)
		}
		return table.Flush()
	})
}

type memberNameCommand struct {
	Address string `arg:"" help:"The member's address or, for a past member, their name."`
	Name    string `arg:"" help:"The name to publish, in quotation marks; an empty one leaves a number."`
}

func (n memberNameCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		p, err := control.Rename(endpoint, admin.Person{Address: n.Address, Name: n.Name})
		if err == nil {
			fmt.Printf("%s is now shown as %s.\n", cmp.Or(p.Address, n.Address), p.Name)
		}
		return err
	})
}

type memberImportCommand struct {
	File     string `arg:"" help:"An address book's export, or a CSV file with a column headed email, and any of name, rating, games, deviation, game and zone."`
	Encoding string `placeholder:"NAME" help:"The file's encoding, such as windows-1252, if it is not UTF-8 or UTF-16."`
	Quiet    bool   `help:"Send no welcome to the new members."`
	Past     bool   `help:"Take a line with a name and no address for a past member's."`
	Scale    string `placeholder:"SCALE" help:"The ratings' scale: area, or START:POINTS, where START counts as 1500 here and so many POINTS as one."`
}

func (i memberImportCommand) Run(c club) error {
	settings, err := c.load()
	if err != nil {
		return err
	}
	scale, err := roster.ParseScale(i.Scale)
	if err != nil {
		return fmt.Errorf("--scale: %w", err)
	}
	options := roster.Options{Quiet: i.Quiet, Past: i.Past, Scale: scale}
	file, err := datadir.AsCaller(func() ([]byte, error) { return os.ReadFile(i.File) })
	if err != nil {
		return fmt.Errorf("reading the roster: %w", err)
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		result, err := control.ImportRoster(endpoint, admin.Roster{File: file, Encoding: i.Encoding, Options: options})
		if err != nil {
			return fmt.Errorf("%s: %s\nnothing was imported", i.File, strings.ReplaceAll(err.Error(), "\n", "\n"+i.File+": "))
		}
		fmt.Printf("Members added: %d, and known already: %d. Ratings taken: %d.\n", result.Added, result.Known, result.Rated)
		if result.Past > 0 {
			fmt.Printf("Past members added, who get no mail: %d.\n", result.Past)
		}
		if i.Scale != "" {
			fmt.Printf("Each rating R was taken as %s.\n", scale)
		}
		if result.Added > 0 && !i.Quiet {
			fmt.Println("Their welcomes go as the day's budget of letters allows, which can take some days.")
		}
		if result.Kept > 0 {
			fmt.Printf("Ratings passed over, since their members have one here: %d.\n", result.Kept)
		}
		if len(result.Addressless) > 0 {
			fmt.Printf("Lines passed over, since their contacts have no mail address: %s.\n",
				spelling.List(result.Addressless, "and"))
		}
		if len(result.Unread) > 0 {
			fmt.Printf("Columns that were not read: %q.\n", result.Unread)
		}
		return nil
	})
}

type memberMergeCommand struct {
	From string `arg:"" help:"The entry that is to go: a whole name, an address, or 'Player 7'."`
	Into string `arg:"" help:"The member who is to have its games."`
}

func (m memberMergeCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		p, err := control.Merge(endpoint, admin.Merger{From: m.From, Into: m.Into})
		if err == nil {
			fmt.Printf("The games of %s are now those of %s (Player %d), and the ratings have been worked out again.\n", m.From, p.Name, p.Number)
		}
		return err
	})
}
