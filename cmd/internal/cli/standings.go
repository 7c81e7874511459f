package cli

import (
	"cmp"
	"fmt"
	"os"
	"strconv"
	"text/tabwriter"

	"github.com/induna/induna/cmd/internal/club/spreadsheet"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/templates"
)

type standingsCommand struct {
	Recompute bool `help:"First work every rating out again from the results."`
	JSON      bool `xor:"form" help:"Print JSON."`
	CSV       bool `xor:"form" help:"Print CSV, for a spreadsheet."`
}

func (s standingsCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
		lists, err := control.Standings(endpoint, s.Recompute)
		switch {
		case err != nil:
			return err
		case s.JSON:
			return PrintJSON(lists)
		case s.CSV:
			return spreadsheet.Write(os.Stdout, standingsRows(lists))
		case len(lists) == 0:
			fmt.Println("No rated game has been finished yet.")
		}
		table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
		for i, list := range lists {
			if i > 0 {
				fmt.Fprintln(table)
			}
			fmt.Fprintf(table, "%s\nRANK\tWAS\tNAME\tRATING\tDEVIATION\tGAMES\tRELIABILITY\n", cmp.Or(list.Title, "Overall"))
			for _, p := range list.Players {
				fmt.Fprintln(table, standingLine(p))
			}
		}
		return table.Flush()
	})
}

func standingLine(p templates.Standing) string {
	rank := "-"
	was := "-"
	rating := fmt.Sprint(p.Value, "?")
	reliability := "-"
	if !p.Provisional {
		rank = fmt.Sprint(p.Rank)
		rating = fmt.Sprint(p.Value)
	}
	if p.Previous > 0 {
		was = fmt.Sprint(p.Previous)
	}
	if p.Reliability != nil {
		reliability = fmt.Sprint(*p.Reliability, "%")
	}
	return fmt.Sprintf("%s\t%s\t%s\t%s\t%d\t%d\t%s", rank, was, p.Name, rating, p.Deviation, p.Games, reliability)
}

// standingsRows has headings that induna member import reads too.
func standingsRows(lists []templates.Standings) [][]string {
	rows := [][]string{{"game", "rank", "name", "rating", "deviation", "games", "won", "drawn", "lost"}}
	for _, list := range lists {
		for _, p := range list.Players {
			row := []string{cmp.Or(list.Title, "Overall"), "", p.Name}
			if !p.Provisional {
				row[1] = strconv.Itoa(p.Rank)
			}
			for _, figure := range []int{p.Value, p.Deviation, p.Games, p.Won, p.Drawn, p.Lost} {
				row = append(row, strconv.Itoa(figure))
			}
			rows = append(rows, row)
		}
	}
	return rows
}
