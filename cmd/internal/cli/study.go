package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"
	"text/tabwriter"

	"github.com/induna/induna/cmd/internal/cli/study"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

type studyCommand struct {
	Players []string `arg:"" optional:"" name:"role=player" sep:"none" help:"Who plays a role: idle, random, plain, quick or full. A role left out gets full."`
	Rules   string   `default:"${first}" help:"The game to play: ${own_rules}."`
	ScenarioFlag
	boardFlag
	Fog      bool `help:"In Diplomacy, play in fog."`
	LastYear int  `placeholder:"YEAR" help:"End each game after this year, in a game that has years."`
	Games    int  `default:"100" help:"How many games to play."`
	Seed     int  `default:"1" help:"The first game's seed; each later game adds one."`
	JSON     bool `help:"Print JSON."`
}

func (s studyCommand) Run(ctx context.Context, program Program) error {
	rules, err := program.Rules.Find(s.Rules)
	if err != nil {
		return err
	}
	about := rules.About()
	if about.NoBot {
		return fmt.Errorf("the bot cannot play under the rules %s, so there is nothing to study", about.Name)
	}
	plan := study.Study{Games: s.Games, Seed: s.Seed, Progress: s.progress}
	game := gametx.Plan{Setup: engine.Setup{Version: about.Version, Options: engine.Options{Fog: s.Fog}}}
	game.About = about
	game.Setup.Scenario, err = s.onBoard(about, s.ScenarioFlag)
	if err != nil {
		return err
	}
	if err := game.UseBoard(); err != nil {
		return InFile(s.Scenario, err)
	}
	if err := game.Customise(s.LastYear, ""); err != nil {
		return err
	}
	about = game.About
	game.Setup.Roles = about.SampleRoles()
	plan.Players, err = s.players(about)
	if err != nil {
		return err
	}
	plan.Game, err = rules.Open(game.Setup)
	if err != nil {
		return fmt.Errorf("%s: %w", s.Scenario, err)
	}
	found, err := plan.Run(ctx)
	if err != nil {
		return err
	}
	if s.JSON {
		return PrintJSON(found)
	}
	return printFindings(found, plan.Players, about.SampleRoles())
}

func printFindings(found study.Findings, players map[engine.Role]study.Player, roles []engine.Role) error {
	share := func(n int) string { return fmt.Sprintf("%d (%.1f%%)", n, 100*float64(n)/float64(found.Games)) }
	table := tabwriter.NewWriter(os.Stdout, 0, 0, 2, ' ', 0)
	fmt.Fprintln(table, "ROLE\tPLAYER\tWINS\tSECONDS A LETTER\tLONGEST")
	for _, role := range roles {
		t := found.Thinking[role]
		fmt.Fprintf(table, "%s\t%s\t%s\t%.2f\t%.2f\n",
			role, players[role], share(found.Wins[role]), t.Seconds/float64(max(1, t.Letters)), t.Longest)
	}
	fmt.Fprintf(table, "\nGames: %d. Drawn: %s. With no battle: %s.\nOn average: %.1f battles, ending on turn %.1f.\n", found.Games,
		share(found.Draws), share(found.Bloodless),
		float64(found.Battles)/float64(found.Games), float64(found.Turns)/float64(found.Games))
	return table.Flush()
}

func (s studyCommand) players(about engine.About) (map[engine.Role]study.Player, error) {
	if s.Games < 1 {
		return nil, errors.New("--games must be 1 or more")
	}
	players := map[engine.Role]study.Player{}
	for _, role := range about.SampleRoles() {
		players[role] = study.Player(engine.Full)
	}
	for _, seat := range s.Players {
		role, player, _ := strings.Cut(strings.ToLower(seat), "=")
		if players[engine.Role(role)] == "" || !slices.Contains(study.Players(), study.Player(player)) {
			return nil, fmt.Errorf("%q must be %s, an equals sign, and %s",
				seat, spelling.List(about.SampleRoles(), "or"), spelling.List(study.Players(), "or"))
		}
		players[engine.Role(role)] = study.Player(player)
	}
	return players, nil
}

func (s studyCommand) progress(done int) {
	const every = 20
	if done%every == 0 && done < s.Games {
		fmt.Fprintf(os.Stderr, "%d of %d games played\n", done, s.Games)
	}
}
