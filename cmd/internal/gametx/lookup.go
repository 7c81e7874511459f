package gametx

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

type noSuchGameError struct{ name string }

func (e noSuchGameError) Error() string { return fmt.Sprintf("there is no game called %q", e.name) }

func (noSuchGameError) Unwrap() error { return store.ErrNotFound }

// Find returns a stored game. If there is none, the error says so and matches store.ErrNotFound.
func Find(tx *store.Tx, name string) (store.Game, error) {
	g, err := tx.Games().Get(name)
	if errors.Is(err, store.ErrNotFound) {
		return g, noSuchGameError{name}
	}
	return g, err
}

// FindSeat returns a role's seat, or an error that lists the game's roles.
func FindSeat(g *store.Game, role engine.Role) (*store.Seat, error) {
	seat := g.Seat(role)
	if seat == nil {
		return nil, fmt.Errorf("the game %s has no role %q; its roles are %s", g.Name, role, engine.JoinRoles(g.Ledger.Roles))
	}
	return seat, nil
}

// Holder returns the member in a seat. For a bot, or someone who played at another club, the member has no ID.
func Holder(tx *store.Tx, seat store.Seat) (store.Member, error) {
	if seat.Member == 0 {
		return store.Member{Name: seat.Name}, nil
	}
	member, err := tx.Members().Get(seat.Member)
	if err != nil {
		return member, fmt.Errorf("reading the player of %s: %w", seat.Role, err)
	}
	return member, nil
}

// OtherRoles lists all of a game's roles but one.
func OtherRoles(g store.Game, role engine.Role) []engine.Role {
	return slices.DeleteFunc(slices.Clone(g.Ledger.Roles), func(r engine.Role) bool { return r == role })
}

// BotsTurn reports whether a game is waiting for the bot to give a seat's orders.
func BotsTurn(g store.Game, seat store.Seat) bool {
	running := g.Hold == nil && !g.Clock.Halted
	return running && (seat.Bot() || seat.StandIn) && g.Status.Awaits(seat.Role)
}

// EverHeldByErased reports whether any holder of some seats, past or present, has been erased.
func EverHeldByErased(tx *store.Tx, seats ...store.Seat) bool {
	erased := func(t store.Tenure) bool { return tx.Members().IsErased(t.Member) }
	return slices.ContainsFunc(seats, func(seat store.Seat) bool { return slices.ContainsFunc(seat.Tenures(), erased) })
}
