package gametx

import (
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Event is something that happened to a game, of which somebody may need to be told. The types in this file are all that there are.
type Event interface{ isEvent() }

// Reported is the start of the game, a step, or its end.
type Reported struct {
	Seats    []engine.Role
	Watchers []store.MemberID
	// News is true if there is a step to tell of, and Ended if the game is over.
	News, Ended bool
}

// PositionShown is for one reader who is to be sent the position: a seat or, if Watcher is set, an observer.
type PositionShown struct {
	Seat    engine.Role
	Watcher store.MemberID
	// News is true if there has been a step to tell of.
	News bool
}

// OrdersCalled calls on some roles for their orders. The game's clock stands still until their letters have gone.
type OrdersCalled struct{ Roles []engine.Role }

// PressDelivered is one piece of press for one reader. Grey press has no From.
type PressDelivered struct {
	From, Reader engine.Role
	Press        engine.Press
}

// Declared is one seat's resignation, or its offer or refusal of a draw.
type Declared struct {
	From    engine.Role
	Readers []engine.Role
	Kind    engine.ActKind
}

// KeyIssued is a new reply key for a seat.
type KeyIssued struct{ Role engine.Role }

// Stopped puts the game on hold.
type Stopped struct{ Cause store.HoldCause }

// Arrived is the coming of a running game from another host, to a moderator at some address.
type Arrived struct{ Moderator string }

// Restored is the game's return from a backup that was made at some time.
type Restored struct{ AsOf time.Time }

func (Reported) isEvent() {}

func (PositionShown) isEvent() {}

func (OrdersCalled) isEvent() {}

func (PressDelivered) isEvent() {}

func (Declared) isEvent() {}

func (KeyIssued) isEvent() {}

func (Stopped) isEvent() {}

func (Arrived) isEvent() {}

func (Restored) isEvent() {}

func (g *Game) emit(event Event) { g.Events = append(g.Events, event) }
