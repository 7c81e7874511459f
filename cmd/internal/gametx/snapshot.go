package gametx

import (
	"bytes"
	"encoding/json"
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// snapshot is what is needed to tell how a game's arrangements have changed. They are compared as JSON,
// so that a field which is added later is compared too.
type snapshot struct {
	// logged is the part that a restore needs, and passing the rest.
	logged, passing []byte
	over, held      bool
}

// passing is the part of a game's arrangements that only follows its letters to and fro. A restore sends
// everyone a new report and gives them their whole time again, so the logbook need not hear when this changes.
type passing struct {
	Clock store.Clock
	Seats []passingSeat
}

type passingSeat struct {
	Playing, Owed bool
	MissedInARow  int
	Untold        []store.HostAccess
}

func snapshotOf(g store.Game) *snapshot {
	logged := g.Arrangements
	rest := passing{Clock: g.Clock}

	logged.Clock.Serial = 0
	logged.Clock.Roles = nil
	logged.Clock.Unsent = nil
	logged.Clock.Debts = nil
	logged.Clock.Delays = nil
	logged.Clock.LastDebt = 0
	logged.Clock.Reminded = time.Time{}
	logged.Clock.Warned = time.Time{}
	logged.Clock.Stay = time.Time{}

	logged.Seats = slices.Clone(g.Seats)
	for i := range logged.Seats {
		seat := &logged.Seats[i]
		rest.Seats = append(rest.Seats, passingSeat{Playing: seat.Playing, Owed: seat.Owed, MissedInARow: seat.MissedInARow, Untold: seat.Untold})
		seat.Playing = false
		seat.Owed = false
		seat.MissedInARow = 0
		seat.Untold = nil
	}

	s := &snapshot{over: g.Status.Over(), held: g.Hold != nil}
	// Whatever cannot be encoded here cannot be stored either, and fails there.
	s.logged, _ = json.Marshal(logged)
	s.passing, _ = json.Marshal(rest)
	return s
}

// change is how much of a game a transaction has altered.
type change int

const (
	unchanged change = iota
	// changedInPassing is stored, but the logbook is not told.
	changedInPassing
	changedForGood
)

func (s saver) change() change {
	g := s.game
	if g.asLoaded == nil || len(g.acts) > 0 || len(g.pressKept) > 0 {
		return changedForGood
	}
	now := snapshotOf(g.Game)
	switch {
	case !bytes.Equal(now.logged, g.asLoaded.logged):
		return changedForGood
	case !bytes.Equal(now.passing, g.asLoaded.passing):
		return changedInPassing
	}
	return unchanged
}

// justFoundBehind reports whether this transaction has put the game on hold because a restore failed.
func (s saver) justFoundBehind() bool {
	g := s.game
	return g.Hold != nil && !g.Moved() && g.asLoaded != nil && !g.asLoaded.held
}
