package gametx

import (
	"slices"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// ReportTo has a role sent the position.
func (g *Game) ReportTo(role engine.Role) {
	g.emit(PositionShown{Seat: role, News: g.Match.Proof.Step > 0})
}

// ShowTo has an observer sent the public view.
func (g *Game) ShowTo(id store.MemberID) {
	g.emit(PositionShown{Watcher: id, News: g.Match.Proof.Step > 0})
}

// CallForOrders has a letter sent to each role that is awaited, and makes the clock wait until those have gone.
func (g *Game) CallForOrders() { g.emit(OrdersCalled{Roles: slices.Clone(g.Status.WaitingFor)}) }

// Declare tells the other seats of one's resignation, or its word on a draw.
func (g *Game) Declare(from engine.Role, kind engine.ActKind) {
	g.emit(Declared{From: from, Kind: kind, Readers: g.listeners(OtherRoles(g.Game, from))})
}

// listeners are those of some roles who still want the game's letters.
func (g *Game) listeners(roles []engine.Role) []engine.Role {
	return slices.DeleteFunc(slices.Clone(roles), func(role engine.Role) bool { return g.Seat(role).Quiet })
}

// beginWait starts the clock afresh, and reports to all.
func (g *Game) beginWait(news bool) {
	clock.Restart(&g.Game, g.games.now)
	g.CallForOrders()
	g.reportToAll(news)
}

func (g *Game) reportToAll(news bool) {
	report := Reported{News: news, Ended: g.Status.Over()}
	// Bots that are left to themselves play faster than anyone could read, so people hear only of the end.
	attended := slices.ContainsFunc(g.Seats, func(seat store.Seat) bool { return !seat.Bot() && !g.Match.Out(seat.Role) })
	for i := range g.Seats {
		seat := &g.Seats[i]
		seat.StandIn = false
		// A take-back can bring a player back.
		if !g.Match.Out(seat.Role) {
			seat.Quiet = false
		}
		if !seat.Quiet || report.Ended {
			report.Seats = append(report.Seats, seat.Role)
		}
		if !attended && !seat.Bot() && !report.Ended {
			seat.Quiet = true
		}
	}
	if attended || report.Ended {
		report.Watchers = slices.Clone(g.Watchers)
	}
	g.emit(report)
}
