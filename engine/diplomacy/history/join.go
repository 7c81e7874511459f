package history

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strings"
	"time"
)

// replayWindow is how soon after a phase its master may have had it played again. Two results for one phase
// that are further apart than this are from two games with one name.
const replayWindow = 90 * 24 * time.Hour

// Join returns two parts of a game together. It reports false if they contradict each other, and so are of two games.
// The result does not depend on which is joined to which.
func (g Game) Join(other Game) (Game, bool) {
	if g.Source != other.Source || differ(g.Judge, other.Judge) || differ(g.First, other.First) || farApart(g.Started, other.Started) {
		return Game{}, false
	}
	if g.Board != other.Board && !g.Guessed && !other.Guessed {
		return Game{}, false
	}
	joined := Game{
		Source: g.Source, Judge: cmp.Or(g.Judge, other.Judge), First: cmp.Or(g.First, other.First),
		Board: g.Board, Guessed: g.Guessed && other.Guessed, Started: earlier(g.Started, other.Started),
	}
	// The standard board is the first that is guessed, so any other guess had a reason.
	if g.Guessed && (!other.Guessed || g.Board == "standard") {
		joined.Board = other.Board
	}
	replayed, ok := joined.joinPhases(g.Phases, other.Phases)
	ok = ok && joined.joinYears(g, other, replayed) && joined.joinEndings(g.Ending, other.Ending)
	return joined, ok
}

func differ[T comparable](a, b T) bool {
	var unknown T
	return a != unknown && b != unknown && a != b
}

func farApart(a, b time.Time) bool {
	return !a.IsZero() && !b.IsZero() && a.Sub(b).Abs() > replayWindow
}

// earlier returns the first of two times that is known.
func earlier(a, b time.Time) time.Time {
	if a.IsZero() || !b.IsZero() && b.Before(a) {
		return b
	}
	return a
}

// joinPhases also reports whether any phase was played twice.
func (g *Game) joinPhases(a, b []Phase) (replayed, ok bool) {
	all := slices.Concat(a, b)
	slices.SortStableFunc(all, func(x, y Phase) int { return cmp.Compare(x.Phase, y.Phase) })
	for _, p := range all {
		last := len(g.Phases) - 1
		if last < 0 || g.Phases[last].Phase != p.Phase {
			g.Phases = append(g.Phases, p)
			continue
		}
		kept := &g.Phases[last]
		switch {
		case !kept.Played || !p.Played:
			kept.addPosition(p)
		case reflect.DeepEqual(kept.Orders, p.Orders):
			kept.At = earlier(kept.At, p.At)
			kept.Next = max(kept.Next, p.Next)
			kept.Before = cmp.Or(kept.Before, p.Before)
		case g.Source != Judge || kept.At.IsZero() || p.At.IsZero() || kept.At.Equal(p.At) || farApart(kept.At, p.At):
			return false, false
		default:
			replayed = true
			if p.At.After(kept.At) {
				*kept = p
			}
		}
	}
	return replayed, true
}

// addPosition joins two accounts of a phase, of which at least one has only its position.
func (p *Phase) addPosition(other Phase) {
	before := cmp.Or(p.Before, other.Before)
	switch {
	case other.Played:
		*p = other
	case !p.Played:
		p.At = earlier(p.At, other.At)
	}
	p.Before = before
}

// joinYears takes the later word on a year only if a phase was played twice.
func (g *Game) joinYears(a, b Game, replayed bool) bool {
	if b.lastDated().Before(a.lastDated()) {
		a, b = b, a
	}
	g.Years = maps.Clone(a.Years)
	for number, year := range b.Years {
		known := g.Years[number]
		if known.Owners != nil && year.Owners != nil && !reflect.DeepEqual(known.Owners, year.Owners) && !replayed {
			return false
		}
		if known.Owners == nil || year.Owners != nil {
			g.setYear(number, year)
		}
	}
	return true
}

// lastDated is the latest time that the game has.
func (g Game) lastDated() time.Time {
	last := g.Started
	for _, p := range g.Phases {
		if p.At.After(last) {
			last = p.At
		}
	}
	if g.Ending != nil && g.Ending.At.After(last) {
		return g.Ending.At
	}
	return last
}

// Dates returns when the game began and when it was last played, as far as those are known.
func (g Game) Dates() (first, last time.Time) {
	last = g.lastDated()
	first = earlier(g.Started, last)
	for _, p := range g.Phases {
		first = earlier(first, p.At)
	}
	return first, last
}

// joinEndings prefers a result to a termination, which is how the Judge lists any game that ended by a vote.
func (g *Game) joinEndings(a, b *Ending) bool {
	switch {
	case a == nil || b == nil:
		g.Ending = cmp.Or(a, b)
	case a.How == Terminated && b.How != Terminated:
		g.Ending = b
	case b.How == Terminated && a.How != Terminated:
		g.Ending = a
	case a.Powers != nil && b.Powers != nil && !slices.Equal(a.Powers, b.Powers):
		return false
	default:
		g.Ending = &Ending{How: min(a.How, b.How), Powers: a.Powers, Through: max(a.Through, b.Through), At: earlier(a.At, b.At)}
		if a.Powers == nil {
			g.Ending.Powers = b.Powers
		}
	}
	return true
}

// tidy puts a game's lists in one order, so that two readings of it can be compared.
func (g *Game) tidy() {
	for _, p := range g.Phases {
		for role, orders := range p.Orders {
			// Builds and removals are taken as listed.
			if p.Phase.Season() != "Winter" {
				slices.SortStableFunc(orders, func(a, b Order) int { return strings.Compare(a.At, b.At) })
			}
			if len(orders) == 0 {
				delete(p.Orders, role)
			}
		}
		if p.Before != nil {
			sortLists(p.Before.Units)
			sortLists(p.Before.Dislodged)
		}
	}
	for i, p := range g.Phases {
		if len(p.Orders) == 0 {
			g.Phases[i].Orders = nil
		}
	}
	for _, year := range g.Years {
		sortLists(year.Owners)
	}
	if g.Ending != nil {
		slices.Sort(g.Ending.Powers)
	}
}

func sortLists(table ByPower[string]) {
	for role, list := range table {
		slices.Sort(list)
		if len(list) == 0 {
			delete(table, role)
		}
	}
}
