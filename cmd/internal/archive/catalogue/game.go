package catalogue

import (
	"cmp"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// ending is how a game ended, or why it has not. The search's script knows these words.
type ending string

const (
	decided    ending = "won"
	drawn      ending = "drawn"
	void       ending = "void"
	playing    ending = "playing"
	unfinished ending = "unfinished"
)

// game is a listing, with what follows from it. It never changes.
type game struct {
	templates.Listing
	ending ending
	// date places it in its lists: its start while it is in play, and then its end. Its year is 0 if that is not known.
	date    time.Time
	year    int
	sortKey string
	// These are the weights of its entry in the search, and of its line on a page.
	rowWeight, pageWeight int
}

func newGame(l templates.Listing) *game {
	g := &game{Listing: l, date: l.Last, sortKey: sortKey(l.Name)}
	if l.InPlay() || l.Last.IsZero() {
		g.date = l.Started
	}
	if !g.date.IsZero() {
		g.year = g.date.Year()
	}
	if g.hasOutsideEvent() {
		g.EventPage = eventList(l.Event) + ".html"
	}
	g.ending = g.findEnding()
	row := g.searchRow()
	g.rowWeight = weighRow(row)
	// These are about the lengths of the markup, for the game and for each field of its row.
	const perGame, perField = 200, 45
	g.pageWeight = g.rowWeight + perGame + perField*len(row)
	return g
}

func eventList(name string) string { return pathFor("events", name) }

// hasOutsideEvent reports whether a game was played for something that is not one of the club's own tournaments.
func (g *game) hasOutsideEvent() bool {
	return g.Event != "" && (g.EventPage == "" || g.EventPage == eventList(g.Event)+".html")
}

func (g *game) findEnding() ending {
	result := g.Status.Result
	anyone := func(f fate) bool {
		return slices.ContainsFunc(g.Players, func(s templates.Seated) bool { return g.fateOf(s) == f })
	}
	switch {
	case g.InPlay():
		return playing
	case result == nil:
		return unfinished
	case result.Void:
		return void
	case len(result.Winners) > 0 || anyone(won):
		return decided
	case len(result.Drawn) > 0 || anyone(drew):
		return drawn
	}
	return void
}

// counts reports whether a game has a result that counts in any totals.
func (g *game) counts() bool { return !g.Moved && (g.ending == decided || g.ending == drawn) }

// fateOf is that of whoever finished the game in a seat.
func (g *game) fateOf(seat templates.Seated) fate {
	among := func(roles []engine.Role) bool { return seat.Role != "" && slices.Contains(roles, seat.Role) }
	switch {
	case seat.Won || among(g.Status.Result.Winners):
		return won
	case seat.Drew || among(g.Status.Result.Drawn):
		return drew
	}
	return lost
}

// brief is all of a running game's listing that stays the same from move to move.
func (g *game) brief() templates.Listing {
	l := g.Listing
	l.Status = engine.Status{}
	l.Last = time.Time{}
	l.Resumed = nil
	l.Openings = nil
	return l
}

func oldestFirst(a, b *game) int {
	if by := a.date.Compare(b.date); by != 0 {
		return by
	}
	return cmp.Compare(a.sortKey, b.sortKey)
}

// newGameShelf returns one that starts with the oldest, so that a new game changes only its last page.
func newGameShelf() shelf[game] {
	return shelf[game]{order: oldestFirst, weight: func(g *game) int { return g.pageWeight }}
}

func listings(games []*game) (all []templates.Listing) {
	for _, g := range games {
		all = append(all, g.Listing)
	}
	return all
}
