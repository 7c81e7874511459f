package diplomacy

import (
	"bytes"
	"cmp"
	"fmt"
	"strings"

	"github.com/pelletier/go-toml/v2"

	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/tomlfile"
)

var scenarioKeys = strings.Fields("board phase last_year units centres dislodged unit retreats")

// readScenario takes TOML, or one phase as Adjudicate takes it. It also returns the file as it was decoded.
// If the file names no board it is for the one given or, with none, for the standard one.
func readScenario(file []byte, b *board.Board) (*game, positionFile, error) {
	b = cmp.Or(b, board.Standard())
	if bytes.HasPrefix(bytes.TrimSpace(file), []byte("{")) {
		var q phaseRequest
		if err := decodeRequest(file, &q); err != nil {
			return nil, positionFile{}, err
		}
		var first error
		g := q.game(b, keepFirst(&first))
		return g, q.positionFile, first
	}
	var s positionFile
	f, err := tomlfile.Read(file, &s, scenarioKeys)
	if err != nil {
		return nil, positionFile{}, err
	}
	if s.Board != "" {
		b, err = readBoard([]byte(s.Board))
	}
	if err != nil {
		f.Fault(tomlfile.Path{"board"}, "in the board: %v", err)
	}
	if s.Board == "" || !s.isOpening() {
		f.Require("phase")
		f.Require("units")
	}
	if err := f.Err(); err != nil {
		return nil, positionFile{}, err
	}
	g := s.game(b, f.Fault)
	return g, s, f.Err()
}

// isOpening reports whether a file leaves the position as its board gives it.
func (s positionFile) isOpening() bool {
	return s.Phase == "" && s.Units == nil && s.Centres == nil && s.Dislodged == nil
}

func (s positionFile) game(b *board.Board, report reportFunc) *game {
	g := &game{terms: terms{lexicon: newLexicon(b), lastYear: s.LastYear}, phase: b.FirstPhase, pos: openingPosition(b), decoders: decodersFor(b)}
	if !s.isOpening() {
		g.phase, g.pos = s.read(g.lexicon, report)
		s.checkPlayable(g, report)
	}
	if err := g.canEndIn(g.lastYear); g.lastYear != 0 && err != nil {
		report(tomlfile.Path{"last_year"}, "%v", err)
	}
	return g
}

// checkPlayable fills in who holds what a position leaves unsaid, and reports one from which no game could go on.
func (s positionFile) checkPlayable(g *game, report reportFunc) {
	b := g.pos.board
	// Until the first Fall has ended the owners go without saying. Later, a guess would change the game.
	if s.Centres == nil && (g.phase+1).Year() > b.FirstYear() {
		report(tomlfile.Path{"centres"}, "centres is missing, and is needed to say who owns them in %s", g.phase)
	}
	for _, p := range b.Provinces {
		if s.Centres == nil || !p.Centre() {
			g.pos.give(p, p.FirstHolder())
		}
	}
	g.pos.takeLand()
	owners := 0
	for _, power := range b.Powers {
		if centres := g.pos.countCentres(power); centres >= b.CentresToWin {
			report(tomlfile.Path{"centres", string(power.Role())}, "%s has %d centres, and so has won already", power, centres)
		} else if centres > 0 {
			owners++
		}
	}
	if owners < 2 || g.pos.unitsOf(nil) == nil && b.Units != nil {
		report(tomlfile.Path{"centres"}, "a game needs some units, and at least two powers that own a centre")
	}
}

func (g *game) canEndIn(year int) error {
	if first := max(1, (g.phase + 1).Year()); year < first || year > board.LatestYear {
		return fmt.Errorf("the last year must be from %d to %d, not %d", first, board.LatestYear, year)
	}
	return nil
}

func until(scenario []byte, year int) ([]byte, error) {
	g, s, err := readScenario(scenario, nil)
	if err != nil {
		return nil, err
	}
	if err := g.canEndIn(year); err != nil {
		return nil, err
	}
	s.LastYear = year
	return toml.Marshal(s)
}
