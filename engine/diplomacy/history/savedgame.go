package history

import (
	"cmp"
	"crypto/sha256"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"time"

	"github.com/induna/induna/engine/diplomacy/board"
)

// savedGame is as much as is read of diplomacy/diplomacy's JSON. Its press is left behind.
type savedGame struct {
	ID     loose        `json:"id"`
	Map    string       `json:"map"`
	Phases []savedPhase `json:"phases"`
	// Outcome has the last phase, and then the powers that won or drew.
	Outcome []string `json:"outcome"`
}

type savedPhase struct {
	Name  string `json:"name"`
	State struct {
		// Timestamp is in microseconds.
		Timestamp float64             `json:"timestamp"`
		Note      string              `json:"note"`
		Units     map[string][]string `json:"units"`
		Centers   map[string][]string `json:"centers"`
	} `json:"state"`
	Orders map[string][]string `json:"orders"`
}

// Completed names the last phase of a game that is over.
const Completed = "COMPLETED"

func readSavedGame(raw []byte, given *board.Board) (Text, error) {
	var saved savedGame
	if err := json.Unmarshal(raw, &saved); err != nil {
		return Text{}, err
	}
	if len(saved.Phases) == 0 {
		return Text{}, errors.New("the game has no phases")
	}
	n, err := boardFor(cmp.Or(saved.Map, "standard"), given)
	if err != nil {
		return Text{}, valueError{saved.Map, err}
	}
	t := Text{Game: Game{Source: SavedGame, Board: n.saved}, Name: string(saved.ID), Key: "saved " + string(saved.ID)}
	for _, p := range saved.Phases {
		if err := t.addSavedPhase(n, p); err != nil {
			return Text{}, fmt.Errorf("in the phase %.20s, %w", p.Name, err)
		}
	}
	// What the last phase has ordered was never played, and may be a secret still.
	t.Phases[len(t.Phases)-1].Orders = nil
	t.At, _ = t.Dates()
	if saved.ID == "" {
		t.tidy()
		t.Key = fmt.Sprintf("saved %.8x", sha256.Sum256(fmt.Append(nil, t.Phases[0].Orders)))
	}
	if last := saved.Phases[len(saved.Phases)-1]; last.Name == Completed {
		t.endSavedGame(n, saved.Outcome, last.State.Note)
	}
	return t, nil
}

func (g *Game) addSavedPhase(n *names, saved savedPhase) error {
	p := Phase{Orders: ByPower[Order]{}}
	if saved.State.Timestamp > 0 {
		p.At = time.UnixMicro(int64(saved.State.Timestamp)).UTC().Truncate(time.Second)
	}
	var err error
	p.Before, err = savedPosition(n, saved.State.Units)
	if err != nil {
		return err
	}
	p.Phase, err = g.savedPhaseOf(n, saved.Name, p.Before)
	if err != nil || p.Phase == 0 {
		return err
	}
	if err := eachSaved(n, saved.Orders, p.Orders, func(text string) (o Order, err error) {
		if err := o.UnmarshalText([]byte(text)); err != nil {
			return o, err
		}
		return o, n.settle(&o)
	}); err != nil {
		return err
	}
	if last := len(g.Phases) - 1; last >= 0 {
		g.Phases[last].Played = true
		g.Phases[last].Next = p.Phase
	}
	g.Phases = append(g.Phases, p)
	if saved.State.Centers == nil {
		return nil
	}
	owners := ByPower[string]{}
	g.setYear(OwnersYear(p.Phase), Year{Owners: owners})
	return eachSaved(n, saved.State.Centers, owners, n.centre)
}

// savedPhaseOf returns the phase that has a name. It is 0 for the end of a game that was drawn before its last orders were played.
func (g *Game) savedPhaseOf(n *names, name string, position *Position) (board.Phase, error) {
	var previous Phase
	if len(g.Phases) > 0 {
		previous = g.Phases[len(g.Phases)-1]
	}
	if name == Completed && previous.Phase != 0 {
		if reflect.DeepEqual(previous.Before, position) {
			return 0, nil
		}
		if previous.Phase.Stage() == board.Moves && len(position.Dislodged) == 0 {
			return previous.Phase + 2, nil
		}
		return previous.Phase + 1, nil
	}
	var p board.Phase
	if err := p.UnmarshalText([]byte(name)); err != nil {
		return 0, valueError{name, err}
	}
	if p <= previous.Phase || p < n.board.FirstPhase {
		return 0, valueError{name, errors.New("the phases are out of order")}
	}
	return p, nil
}

// eachSaved reads the items of a table by power.
func eachSaved[T any](n *names, table map[string][]string, into ByPower[T], read func(string) (T, error)) error {
	for name, items := range table {
		for _, text := range items {
			power, err := n.power(name)
			if err != nil {
				return valueError{name, err}
			}
			item, err := read(text)
			if err != nil {
				return valueError{text, err}
			}
			into[power] = append(into[power], item)
		}
	}
	return nil
}

func savedPosition(n *names, units map[string][]string) (*Position, error) {
	if units == nil {
		return nil, errors.New("the state has no units")
	}
	all := ByPower[string]{}
	err := eachSaved(n, units, all, func(text string) (string, error) {
		starless, dislodged := strings.CutPrefix(text, "*")
		kind, place, _ := strings.Cut(strings.ToUpper(starless), " ")
		unit, err := n.unit(kind, place)
		if dislodged {
			unit = "*" + unit
		}
		return unit, err
	})
	sortLists(all)
	position := &Position{Units: ByPower[string]{}, Dislodged: ByPower[string]{}}
	for power, units := range all {
		for _, unit := range units {
			if starless, dislodged := strings.CutPrefix(unit, "*"); dislodged {
				position.Dislodged[power] = append(position.Dislodged[power], starless)
			} else {
				position.Units[power] = append(position.Units[power], unit)
			}
		}
	}
	return position, err
}

// endSavedGame takes the winners from the outcome or, failing that, from a note such as "Victory by: ENG, FRA".
func (g *Game) endSavedGame(n *names, outcome []string, note string) {
	_, last := g.Dates()
	g.Ending = &Ending{How: Drawn, At: last}
	var named []string
	if _, list, found := strings.Cut(note, "Victory by:"); found {
		named = strings.Split(list, ",")
	}
	if len(outcome) > 0 {
		named = outcome[1:]
	}
	for _, name := range named {
		power, err := n.power(name)
		found := err == nil
		if !found {
			power, found = n.powerStarting(name)
		}
		if found {
			g.Ending.Powers = append(g.Ending.Powers, power)
		}
	}
	switch {
	case len(outcome) == 1:
		g.Ending.How = Terminated
	case len(g.Ending.Powers) == 1:
		g.Ending.How = Won
	}
}
