package notify

import (
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/catalog"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// KnownTo lists what a role may know of a game. It is all that templates get.
func KnownTo(g *gametx.Game, role engine.Role) templates.Game {
	known := outline(g.Game, role)
	known.Rules = g.About.Name
	known.Title = g.FullTitle()
	known.View = g.Match.State.View(role)
	known.Hints = g.Event.Kind == store.PracticeGame && !g.About.NoBot
	known.Audit = g.Match.Audit(role)
	if role != engine.Public && !known.Out {
		known.Draw = g.Match.Draw
	}
	return known
}

// outline is what can be said of a game without its rules.
func outline(g store.Game, role engine.Role) templates.Game {
	known := templates.Game{
		Name: g.Name, Title: g.Rules, Role: role, Others: gametx.OtherRoles(g, role),
		Status: g.Status.KnownTo(role), Out: g.Ledger.Out(role),
		Manners: catalog.ShownManners(g.Terms.Manners), Timing: templates.Timing(g.Terms.Timing),
		Vacant: g.Vacant(),
		Halted: g.Clock.Halted && !g.Status.Over(),
	}
	if g.Hold != nil {
		known.Hold = new(holdOf(g))
	}
	if known.Hold != nil || known.Halted {
		known.Status.WaitingFor = nil
	}
	if seat := g.Seat(role); seat != nil {
		known.Leaving = seat.Resigning
		if known.Out {
			known.Offer = seat.Vacancy
		}
	}
	for _, seat := range g.Seats {
		if seat.Role != role && seat.Bot() && !g.Masked() {
			known.Bots = append(known.Bots, seat.Role)
		}
	}
	return known
}

// SetTimes gives a letter its game's deadline and, once that has passed, the end of the grace period.
func SetTimes(g *templates.Game, times clock.Times, now time.Time) {
	g.Deadline = times.Deadline
	g.Resumes = times.Resumes
	g.Final = time.Time{}
	if !now.Before(times.Deadline) {
		g.Final = times.Final
	}
}

func holdOf(g store.Game) templates.Hold {
	return templates.Hold{
		Cause: string(g.Hold.Cause), Step: g.Ledger.Proof.Step, Reached: g.Hold.Reached,
		Address: g.Hold.Address, Awaited: g.Status.WaitingFor,
	}
}

// Stopped describes a game that is on hold, for its master.
func Stopped(g store.Game) templates.Stopped { return templates.Stopped{Name: g.Name, Hold: holdOf(g)} }

// FilesIn lists the files that come with some press.
func FilesIn(press []templates.Press) []engine.File {
	var files []engine.File
	for _, p := range press {
		files = append(files, p.Files...)
	}
	return files
}
