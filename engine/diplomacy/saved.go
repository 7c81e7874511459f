package diplomacy

import (
	"encoding/json"
	"fmt"

	jsonv2 "github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

// savedState is a state with its position as lists. Places are saved as their codes, and powers as their roles.
type savedState struct {
	*state
	Units  []Unit            `json:"units"`
	Owners map[string]*Power `json:"owners"`
	// Land has the other provinces that are no longer held as they were at the start.
	Land     map[string]*Power `json:"land,omitempty"`
	Retreats []Retreat         `json:"retreats,omitempty"`
}

func (s *state) Save() ([]byte, error) {
	whole := savedState{state: s, Units: s.pos.unitsOf(nil), Owners: map[string]*Power{}, Land: map[string]*Power{}, Retreats: s.pos.retreats}
	for _, p := range s.pos.board.Provinces {
		switch holder := s.pos.holder(p); {
		case p.Centre() && holder != nil:
			whole.Owners[p.Code()] = holder
		case !p.Centre() && holder != p.FirstHolder():
			whole.Land[p.Code()] = holder
		}
	}
	return json.Marshal(whole)
}

func (g *game) Restore(saved []byte) (engine.State, error) {
	b := g.pos.board
	s := &state{Revision: engine.NewRevision(g.version), terms: &g.terms, pos: emptyPosition(b)}
	whole := savedState{state: s}
	if err := jsonv2.Unmarshal(saved, &whole, jsonv2.WithUnmarshalers(g.decoders)); err != nil {
		return nil, fmt.Errorf("reading a saved game of Diplomacy: %w", err)
	}
	if len(s.OrderSets) != len(b.Powers)+1 {
		return nil, fmt.Errorf("reading a saved game of Diplomacy: it is not for %d powers", len(b.Powers))
	}
	for _, u := range whole.Units {
		s.pos.put(u)
	}
	for _, p := range b.Provinces {
		holder, changed := whole.Land[p.Code()]
		if p.Centre() {
			holder = whole.Owners[p.Code()]
		} else if !changed {
			holder = p.FirstHolder()
		}
		s.pos.give(p, holder)
	}
	s.pos.retreats = whole.Retreats
	return s, nil
}

// decodersFor turns the codes and roles in a saved state into a board's own places and powers.
func decodersFor(b *board.Board) *jsonv2.Unmarshalers {
	return jsonv2.JoinUnmarshalers(decoderOf("place", b.Place), decoderOf("power", b.Power))
}

func decoderOf[T any](what string, find func(string) *T) *jsonv2.Unmarshalers {
	return jsonv2.UnmarshalFromFunc(func(decoder *jsontext.Decoder, into **T) error {
		token, err := decoder.ReadToken()
		if err != nil || token.Kind() == 'n' {
			return err
		}
		*into = find(token.String())
		if *into == nil {
			return fmt.Errorf("the board has no %s %q", what, token)
		}
		return nil
	})
}
