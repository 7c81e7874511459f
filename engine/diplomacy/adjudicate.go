package diplomacy

import (
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/induna/induna/engine/tomlfile"
)

// phaseRequest is one phase to be adjudicated.
type phaseRequest struct {
	positionFile
	Orders map[string][]string `json:"orders"`
}

// phaseReply is the units afterwards. One that had nowhere to retreat is in neither list.
type phaseReply struct {
	Units     map[Power][]string `json:"units"`
	Dislodged map[Power][]string `json:"dislodged"`
}

// Adjudicate plays one phase, given as a JSON object, and returns another with the units afterwards.
// An illegal order is no error, but one that cannot be read is. docs/games/diplomacy/adjudicating.md has both forms.
func Adjudicate(phase []byte) ([]byte, error) {
	stage, pos, orders, err := readRequest(phase)
	if err != nil {
		return nil, err
	}
	pos.play(stage, orders)
	a := phaseReply{Units: map[Power][]string{}, Dislodged: map[Power][]string{}}
	list := func(table map[Power][]string, u Unit) {
		table[u.Power] = append(table[u.Power], u.Kind.String()+" "+board[u.At].code)
		slices.Sort(table[u.Power])
	}
	for _, u := range pos.unitsOf(0) {
		list(a.Units, u)
	}
	for _, retreat := range pos.retreats {
		list(a.Dislodged, retreat.Unit)
	}
	return json.Marshal(a)
}

func readRequest(line []byte) (stage Stage, pos position, orders []Order, err error) {
	var q phaseRequest
	if err := decodeRequest(line, &q); err != nil {
		return "", pos, nil, err
	}
	report := keepFirst(&err)
	phase, pos := q.read(report)
	if err != nil {
		return "", pos, nil, err
	}
	if phase.Stage() == Adjustments && q.Centres == nil {
		return "", pos, nil, errors.New("centres is missing, and a winter needs it")
	}
	eachItem(q.Orders, "orders", report, func(power Power, text string, at tomlfile.Path) {
		for _, one := range eachSupport(text) {
			w := split(one, false)
			o := w.order().Order
			if w.expectEnd(at, report) {
				o.Unit.Power = power
				orders = append(orders, o)
			}
		}
	})
	return phase.Stage(), pos, orders, err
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
