package cli

import (
	"fmt"
	"reflect"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/terms"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
)

// manyPlayerFlags are the terms that only a game for three or more has a use for.
type manyPlayerFlags struct {
	Scoring      string   `placeholder:"SYSTEM" help:"Score the game when it ends: draw-size, squares, carnage, c-diplo, tribute, opentribute or manorcon."`
	RatedByScore bool     `help:"Count the result in the ratings, by its score and not only by who won."`
	PartialDraws bool     `aliases:"nodias" help:"Allow a draw that leaves out a survivor."`
	Standby      []string `placeholder:"ADDRESS" help:"Someone who is asked first if a seat falls empty. Give it once for each."`
	Team         []string `placeholder:"ROLE,ROLE" sep:"none" help:"At a table, seats that share their cards and counters, and win together. Give it once for each team."`
	Referee      string   `placeholder:"ADDRESS" help:"At a table, someone who sees everything and does not play. Their seat is called referee."`
}

func (f manyPlayerFlags) anyForMany() bool { return !reflect.ValueOf(f).IsZero() }

func (f manyPlayerFlags) readForMany(request *admin.NewGame) error {
	words := command.WordsOf(strings.Fields(f.Scoring)...)
	request.Scoring, _ = terms.TakeScoring(words)
	if !words.Empty() {
		return fmt.Errorf("--scoring must be %s", strings.ToLower(terms.ScoringNames))
	}
	request.ByScore = f.RatedByScore
	request.Rated = request.Rated || f.RatedByScore
	request.Standbys = f.Standby
	request.Options.PartialDraws = f.PartialDraws
	for _, list := range f.Team {
		var team []engine.Role
		for role := range strings.SplitSeq(strings.ToLower(list), ",") {
			team = append(team, engine.Role(strings.TrimSpace(role)))
		}
		request.Options.Teams = append(request.Options.Teams, team)
	}
	if f.Referee != "" {
		request.Options.Referee = "referee"
		request.Players = append(request.Players, admin.Player{Role: request.Options.Referee, Address: f.Referee})
	}
	return nil
}
