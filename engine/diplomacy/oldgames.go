package diplomacy

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/diplomacy/history"
	"github.com/induna/induna/engine/spelling"
)

// historian brings in old games, which package history reads.
type historian struct{}

// oldGame is one, on its board.
type oldGame struct {
	history.Game
	board *board.Board
}

func (historian) Find(text string, boardFile []byte) (all []engine.Found, err error) {
	var given *board.Board
	if boardFile != nil {
		given, err = readBoard(boardFile)
		if err != nil {
			return nil, err
		}
	}
	texts, err := history.Find(text, given)
	if err != nil {
		return nil, err
	}
	for _, t := range texts {
		g := &oldGame{Game: t.Game, board: given}
		if given == nil {
			g.board = board.BuiltIn(t.Board)
		}
		all = append(all, engine.Found{Key: t.Key, Name: t.Name, At: t.At, History: g, Players: t.Players, Remarks: t.Remarks})
	}
	return all, nil
}

func (historian) Restore(saved []byte) (engine.History, error) {
	var g oldGame
	if err := json.Unmarshal(saved, &g.Game); err != nil {
		return nil, fmt.Errorf("reading an old game of Diplomacy: %w", err)
	}
	var err error
	g.board, err = readBoard([]byte(g.Board))
	if err != nil {
		return nil, fmt.Errorf("reading the board of an old game: %w", err)
	}
	return &g, nil
}

func (g *oldGame) Save() ([]byte, error) { return json.Marshal(g.Game) }

func (g *oldGame) Join(other engine.History) (engine.History, bool) {
	part, ok := other.(*oldGame)
	if !ok {
		return nil, false
	}
	whole, ok := g.Game.Join(part.Game)
	joined := &oldGame{Game: whole, board: g.board}
	if whole.Board != g.Board {
		joined.board = part.board
	}
	// A part whose board was guessed may not fit the other's.
	if ok && g.Board != part.Board {
		_, err := joined.recount(nil)
		ok = err == nil
	}
	return joined, ok
}

func (g *oldGame) Outline() (engine.Outline, error) {
	r, err := g.recount(nil)
	if err != nil {
		return engine.Outline{}, err
	}
	outline := engine.Outline{
		Source: string(g.Source), Board: describeBoard(g.board), Played: r.played, Disputed: r.disputed, Gaps: r.gaps,
		Status: engine.Status{Turn: r.played + 1, Phase: r.phase.String(), Result: r.result()},
	}
	if !outline.Board.BuiltIn && outline.Board.ID != "" {
		outline.Board.Opening, err = toml.Marshal(positionFile{Board: string(g.board.Text())})
	}
	outline.Started, outline.Last = g.Dates()
	return outline, err
}

func (g *oldGame) Steps(visit func(engine.OldStep) error) error {
	var steps []engine.OldStep
	r, err := g.recount(func(step engine.OldStep) { steps = append(steps, step) })
	if err != nil {
		return err
	}
	if last := len(steps) - 1; last >= 0 && steps[last].View != nil && r.reachedEnd() {
		steps[last].View.(*View).end()
	}
	for _, step := range steps {
		if err := visit(step); err != nil {
			return err
		}
	}
	return nil
}

// end makes the view that of a game which is over, in which nothing more is due.
func (v *View) end() {
	v.Over = true
	v.dropAdjustments()
}

func (v *View) dropAdjustments() {
	for i := range v.Standings {
		v.Standings[i].Builds = 0
		v.Standings[i].Removals = 0
	}
}

func (g *oldGame) Scenario() ([]byte, error) {
	r, err := g.recount(nil)
	switch {
	case err != nil:
		return nil, err
	case !r.unitsKnown:
		return nil, fmt.Errorf("its units before %s are not known; import the last results or the Judge's LIST first", r.phase)
	case !r.ownersKnown:
		return nil, errors.New("the owners of its centres are not known; import the last Fall's results, or the Judge's LIST or SUMMARY, first")
	}
	s := positionFile{Phase: r.phase.String(), Units: map[string][]string{}, Centres: map[string][]string{}, Dislodged: map[string][]dislodgedEntry{}}
	if g.board != board.Standard() {
		s.Board = string(g.board.Text())
	}
	for _, u := range r.pos.unitsOf(nil) {
		s.Units[string(u.Power.Role())] = append(s.Units[string(u.Power.Role())], u.String())
	}
	for _, p := range g.board.Centres {
		if role := string(r.pos.holder(p).Role()); role != "" {
			s.Centres[role] = append(s.Centres[role], p.Code())
		}
	}
	for _, retreat := range r.pos.retreats {
		role := string(retreat.Unit.Power.Role())
		s.Dislodged[role] = append(s.Dislodged[role], dislodgedEntry{Unit: retreat.Unit.String(), Retreats: codesOf(retreat.To)})
	}
	return toml.Marshal(s)
}

func codesOf(places []*Place) []string {
	codes := make([]string, len(places))
	for i, p := range places {
		codes[i] = p.Code()
	}
	return codes
}

// result is how the source says that the game ended or, if it does not, any win by the board's own rule.
func (r *recounting) result() *engine.Result {
	leader, most := r.leader()
	hasWon := leader != nil && most >= r.board.CentresToWin
	ending := r.game.Ending
	switch {
	case hasWon && (ending == nil || ending.Powers == nil):
		ending = &history.Ending{How: history.Won}
	case ending == nil:
		return nil
	}
	powers := only(r.board.Powers, func(p *Power) bool { return slices.Contains(ending.Powers, p.Role()) })
	if powers == nil && ending.How == history.Drawn {
		powers = only(r.board.Powers, func(p *Power) bool { return len(r.years) == 0 || r.years[len(r.years)-1].Centres[p.Index()-1] > 0 })
	} else if powers == nil && leader != nil {
		powers = []*Power{leader}
	}
	named := spelling.List(powers, "and")
	switch {
	case ending.How == history.Terminated || powers == nil:
		return &engine.Result{Void: true, Summary: "The game was ended with no result."}
	case ending.How == history.Drawn:
		return &engine.Result{Drawn: board.Roles(powers), Summary: named + " drew."}
	case ending.How == history.Conceded:
		return &engine.Result{Winners: board.Roles(powers), Summary: named + " won, by the concession of the other powers."}
	case hasWon && leader == powers[0]:
		year := r.years[len(r.years)-1].Year
		return &engine.Result{Winners: board.Roles(powers), Summary: fmt.Sprintf("%s won with %d centres, in the year %d.", named, most, year)}
	}
	return &engine.Result{Winners: board.Roles(powers), Summary: named + " won."}
}

// leader is the one power that had most centres when they were last counted, if one did.
func (r *recounting) leader() (leader *Power, most int) {
	if len(r.years) == 0 {
		return nil, 0
	}
	counts := r.years[len(r.years)-1].Centres
	most = slices.Max(counts)
	if leaders := only(r.board.Powers, func(p *Power) bool { return counts[p.Index()-1] == most }); len(leaders) == 1 {
		leader = leaders[0]
	}
	return leader, most
}

// reachedEnd reports whether the game is over, and no phase of it is known to have come after the last step.
func (r *recounting) reachedEnd() bool {
	return r.result() != nil && (r.game.Ending == nil || r.game.Ending.Through < r.phase)
}

// Figures gives each power's centres at the end of each year.
func (v *View) Figures() (string, []engine.Figures) {
	var years []engine.Figures
	for _, tally := range v.Years {
		years = append(years, engine.Figures{When: tally.Year, Roles: board.Roles(tally.Powers), Counts: tally.Centres})
	}
	return "centres", years
}

// Openings gives each power's first moves, if those were the last step and were made from the board's own start.
func (v *View) Openings() map[engine.Role]string {
	if len(v.Played) == 0 || v.Played[0].Phase != v.Board.FirstPhase || v.Board.FirstPhase.Stage() != Moves {
		return nil
	}
	orders := map[*Power][]string{}
	ordered := map[*Power]bool{}
	for _, r := range v.Played[0].Results {
		if !slices.Contains(v.Board.Units, r.Unit) {
			return nil
		}
		orders[r.Unit.Power] = append(orders[r.Unit.Power], r.String())
		ordered[r.Unit.Power] = ordered[r.Unit.Power] || !r.Default
	}
	openings := map[engine.Role]string{}
	for power, given := range orders {
		if ordered[power] {
			slices.Sort(given)
			openings[power.Role()] = strings.Join(given, ", ")
		}
	}
	return openings
}
