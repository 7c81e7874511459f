package diplomacy

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/tomlfile"
)

// phaseRequest is one phase to be adjudicated.
type phaseRequest struct {
	positionFile
	Orders map[string][]string `json:"orders"`
}

// phaseReply is the units afterwards. One that had nowhere to retreat is in neither list.
type phaseReply struct {
	Units     map[engine.Role][]string `json:"units"`
	Dislodged map[engine.Role][]string `json:"dislodged"`
}

// Adjudicator plays single phases on one board, with no game. It is safe for concurrent use.
type Adjudicator struct {
	lexicon *lexicon
	// written has each unit as a reply gives it, by its kind and the Index of its place.
	written [Fleet + 1][]string
}

// NewAdjudicator returns one for a board's file, or the name of a built-in board.
func NewAdjudicator(boardFile []byte) (*Adjudicator, error) {
	b, err := readBoard(boardFile)
	if err != nil {
		return nil, err
	}
	return adjudicatorFor(b), nil
}

func adjudicatorFor(b *board.Board) *Adjudicator {
	a := &Adjudicator{lexicon: newLexicon(b)}
	for _, kind := range []Kind{Army, Fleet} {
		a.written[kind] = make([]string, len(b.Places)+1)
		for _, p := range b.Places {
			a.written[kind][p.Index()] = kind.String() + " " + p.Code()
		}
	}
	return a
}

// Adjudicate plays one phase, given as a JSON object, and returns another with the units afterwards.
// An illegal order is no error, but one that cannot be read is. docs/games/diplomacy/adjudicating.md has both forms.
func (a *Adjudicator) Adjudicate(phase []byte) ([]byte, error) {
	stage, pos, orders, err := a.readRequest(phase)
	if err != nil {
		return nil, err
	}
	pos.play(stage, orders)
	var dislodged []Unit
	for _, retreat := range pos.retreats {
		dislodged = append(dislodged, retreat.Unit)
	}
	return json.Marshal(phaseReply{Units: a.byPower(pos.unitsOf(nil)), Dislodged: a.byPower(dislodged)})
}

func (a *Adjudicator) byPower(units []Unit) map[engine.Role][]string {
	const usualMost = 8
	table := map[engine.Role][]string{}
	for _, u := range units {
		role := u.Power.Role()
		table[role] = append(slices.Grow(table[role], usualMost-len(table[role])%usualMost), a.written[u.Kind][u.At.Index()])
	}
	for _, list := range table {
		slices.Sort(list)
	}
	return table
}

func (a *Adjudicator) readRequest(line []byte) (stage Stage, pos *position, orders []Order, err error) {
	var q phaseRequest
	if err := decodeRequest(line, &q); err != nil {
		return "", nil, nil, err
	}
	report := keepFirst(&err)
	phase, pos := q.read(a.lexicon, report)
	if err != nil {
		return "", nil, nil, err
	}
	if phase.Stage() == Adjustments && q.Centres == nil {
		return "", nil, nil, errors.New("centres is missing, and a winter needs it")
	}
	orders = make([]Order, 0, len(a.lexicon.board.Centres))
	eachItem(a.lexicon, q.Orders, "orders", report, func(power *Power, text string, at item) {
		plain := plainText{board: a.lexicon.board, rest: text}
		given := []Order{plain.order()}
		if !plain.whole() {
			given = a.readTyped(text, at)
		}
		for _, o := range given {
			o.Unit.Power = power
			orders = append(orders, o)
		}
	})
	return phase.Stage(), pos, orders, err
}

func (a *Adjudicator) readTyped(text string, at item) (orders []Order) {
	for _, one := range a.lexicon.eachSupport(text) {
		w := a.lexicon.split(one, false)
		o := w.order().Order
		if w.expectEnd(at) {
			orders = append(orders, o)
		}
	}
	return orders
}

// keepFirst returns a reportFunc that keeps the first mistake, under the name of the field at fault.
func keepFirst(first *error) reportFunc {
	return func(at tomlfile.Path, format string, args ...any) {
		if *first == nil {
			*first = fmt.Errorf("%s: %s", at, fmt.Sprintf(format, args...))
		}
	}
}

func decodeRequest(line []byte, q *phaseRequest) error {
	err := json.Unmarshal(line, q)
	mismatch, wrongType := errors.AsType[*json.UnmarshalTypeError](err)
	switch {
	case wrongType && mismatch.Field != "":
		// The decoder puts the name of an embedded struct in the path, where the writer has no such field.
		field := strings.TrimPrefix(mismatch.Field, reflect.TypeFor[positionFile]().Name()+".")
		return fmt.Errorf("%s cannot hold this %s", field, mismatch.Value)
	case wrongType:
		return fmt.Errorf("a phase must be a JSON object, and not this %s", mismatch.Value)
	case err != nil:
		return fmt.Errorf("this is not JSON: %w", err)
	case q.Phase == "":
		return errors.New("phase is missing")
	case q.Units == nil:
		return errors.New("units is missing")
	}
	return nil
}
