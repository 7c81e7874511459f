package diplomacy

import "github.com/induna/induna/engine"

// phaseEvent is a phase as the journal keeps it. It has none of the reasons, so that they can be bettered.
type phaseEvent struct {
	Phase    Phase       `json:"phase"`
	Orders   []orderLine `json:"orders,omitempty"`
	Captures []Capture   `json:"captures,omitempty"`
	hidden   bool
}

type orderLine struct {
	Power   *Power   `json:"power"`
	Order   string   `json:"order"`
	Default bool     `json:"default,omitempty"`
	Marks   []string `json:"marks,omitempty"`
}

func (phaseEvent) Kind() string               { return "phase" }
func (e phaseEvent) Witnesses() []engine.Role { return witnessesIf(e.hidden) }

// witnessesIf keeps an event from everyone until the game is over, if it is played in fog.
func witnessesIf(hidden bool) []engine.Role {
	if hidden {
		return []engine.Role{engine.Umpire}
	}
	return nil
}

func chronicle(played Played, hidden bool) phaseEvent {
	event := phaseEvent{Phase: played.Phase, Captures: played.Captures, hidden: hidden}
	for _, r := range played.Results {
		event.Orders = append(event.Orders, orderLine{Power: r.Unit.Power, Order: r.String(), Default: r.Default, Marks: r.Marks()})
	}
	return event
}
