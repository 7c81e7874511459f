package cli

import (
	"io"

	"github.com/induna/induna/cmd/internal/club/spreadsheet"
	"github.com/induna/induna/cmd/internal/host/control"
	"github.com/induna/induna/cmd/internal/moderator/admin"
)

type resultsCommand struct {
	Output string `short:"o" placeholder:"FILE" help:"Where to write; by default, standard output."`
}

func (r resultsCommand) Run(c club) error {
	settings, err := c.loadExisting()
	if err != nil {
		return err
	}
	return writeOutput(settings, r.Output, publicMode, func(w io.Writer) error {
		return withEndpoint(settings, func(endpoint control.Endpoint, _ bool) error {
			games, err := control.Results(endpoint, control.None{})
			if err != nil {
				return err
			}
			return spreadsheet.Write(w, resultsRows(games))
		})
	})
}

// resultsRows has one for each player of each game, in a form that induna import reads.
func resultsRows(games []admin.GameResult) [][]string {
	rows := [][]string{{"name", "date", "game", "event", "player", "side", "outcome"}}
	for _, g := range games {
		for _, p := range g.Players {
			outcome := "lost"
			switch {
			case g.Void:
				outcome = "no result"
			case p.Won:
				outcome = "won"
			case p.Drew:
				outcome = "drew"
			}
			rows = append(rows, []string{g.Name, g.Date, g.Title, g.Event, p.Name, string(p.Role), outcome})
		}
	}
	return rows
}
