package diplomacy

import "github.com/induna/induna/engine/diplomacy/board"

// question is the outcome of a piece's order or, if it is ofPath, whether its convoy gets through.
type question struct {
	*piece
	ofPath bool
}

// inquiry is some open questions, and all that they depend on.
type inquiry struct {
	questions       []question
	outcomes, paths board.Set
}

// breakDeadlock is for when every open question depends on another. It finds a cycle that depends on nothing
// outside itself. If convoys are in it, their armies stay and have no effect, which is Szykman's rule. If not, it
// is a ring of moves, and they all succeed.
func (rs *resolver) breakDeadlock() {
	cycle := inquire(rs.undecided[0])
	for _, x := range rs.undecided[1:] {
		if !cycle.outcomes.Has(x.Unit.At) {
			continue
		}
		// Whatever a cycle depends on is in it, so none of its questions depends on fewer.
		if inner := inquire(x); len(inner.questions) < len(cycle.questions) {
			cycle = inner
		}
	}
	isRing := cycle.paths == board.Set{}
	for _, q := range cycle.questions {
		if isRing {
			q.outcome = yes
		} else if q.ofPath {
			q.path = no
			q.lost = paradox
		}
	}
}

// inquire gathers all that a piece's outcome depends on.
func inquire(x *piece) *inquiry {
	in := &inquiry{}
	in.askOutcome(x)
	for i := 0; i < len(in.questions); i++ {
		switch q := in.questions[i]; {
		case q.ofPath:
			for fleet := q.carriers; fleet != nil; fleet = fleet.next {
				in.askOutcomes(fleet.attackers)
			}
		case q.Verb == Support:
			in.askAboutSupport(q.piece)
		default:
			in.askAboutMove(q.piece)
		}
	}
	return in
}

func (in *inquiry) askOutcome(x *piece) {
	if x.outcome == open && !in.outcomes.Has(x.Unit.At) {
		in.outcomes.Add(x.Unit.At)
		in.questions = append(in.questions, question{piece: x})
	}
}

// askOutcomes is for a whole list of pieces.
func (in *inquiry) askOutcomes(first *piece) {
	for x := first; x != nil; x = x.next {
		in.askOutcome(x)
	}
}

func (in *inquiry) askPath(x *piece) {
	if x.path == open && !in.paths.Has(x.Unit.At) {
		in.paths.Add(x.Unit.At)
		in.questions = append(in.questions, question{piece: x, ofPath: true})
	}
}

func (in *inquiry) askAboutSupport(x *piece) {
	for a := x.attackers; a != nil; a = a.next {
		switch {
		case a.cuts(x) != open:
		case a == x.target:
			in.askOutcome(a)
		default:
			in.askPath(a)
		}
	}
}

func (in *inquiry) askAboutMove(x *piece) {
	holder := x.target
	for mover := holder.attackers; mover != nil; mover = mover.next {
		in.askOutcomes(mover.supporters)
		in.askPath(mover)
	}
	if !holder.does(Move) || x.meetsHeadOn() {
		in.askOutcomes(holder.supporters)
	} else {
		in.askOutcome(holder)
	}
}
