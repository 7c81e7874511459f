package diplomacy

import (
	"slices"
	"sync"

	"github.com/induna/induna/engine/diplomacy/board"
)

// verdict is the answer to a question that may depend on others.
type verdict uint8

const (
	open verdict = iota
	yes
	no
)

// piece is a unit with its order, while a movement phase is worked out. An empty province that is moved into has a piece with no unit.
type piece struct {
	Order
	ordered, illegal bool
	// outcome says whether its move succeeds or its support is given, and path whether its move reaches the target at all.
	outcome, path verdict
	// lost is why an army has no path, or a support or convoy helps nobody.
	lost Cause
	// target is the piece whose province it moves into or that it gives support in, or the army that it convoys.
	target *piece
	// These start lists of the pieces that move into its province, and that support or convoy its order. A piece is in one list at most.
	attackers, supporters, carriers *piece
	next                            *piece
}

func (x *piece) does(verb Verb) bool { return x.Verb == verb && !x.illegal }

// province is where a piece with a unit starts.
func (x *piece) province() *Place { return x.Unit.At.Province() }

// resolver works out one movement phase, at a cost that follows the number of units and not the size of the board.
type resolver struct {
	// units has a piece for each, in the board's order. The pieces of empty provinces follow them in the same array.
	units, pieces []piece
	// numbers has, by the Index of a province, where its piece is, from 1.
	numbers [board.MostProvinces + 1]uint16
	// undecided has the pieces whose outcome is open, and atSea those whose path is.
	undecided, atSea []*piece
}

var resolvers = sync.Pool{New: func() any { return new(resolver) }}

// move plays a movement phase. The last order for a unit counts, and one that cannot be valid is a hold.
func (pos *position) move(orders []Order) []Result {
	rs := resolvers.Get().(*resolver)
	defer resolvers.Put(rs)
	rs.takeOrders(pos, orders)
	rs.resolve()
	results := make([]Result, len(rs.units))
	for i := range rs.units {
		rs.units[i].report(&results[i])
	}
	rs.moveUnits(pos, results)
	return results
}

// reset makes room for some units and as many empty provinces, so that no piece is moved in memory.
func (rs *resolver) reset(units int) {
	rs.pieces = slices.Grow(rs.pieces[:0], 2*units)
	rs.numbers = [len(rs.numbers)]uint16{}
	rs.undecided = rs.undecided[:0]
	rs.atSea = rs.atSea[:0]
}

// add gives a province a piece.
func (rs *resolver) add(province *Place) *piece {
	rs.pieces = append(rs.pieces, piece{})
	rs.numbers[province.Index()] = uint16(len(rs.pieces))
	return &rs.pieces[len(rs.pieces)-1]
}

// pieceIn returns that of a place's province, or nil.
func (rs *resolver) pieceIn(p *Place) *piece {
	if n := rs.numbers[p.Province().Index()]; n != 0 {
		return &rs.pieces[n-1]
	}
	return nil
}

func (rs *resolver) takeOrders(pos *position, orders []Order) {
	units := 0
	for range pos.occupied.Indexes() {
		units++
	}
	rs.reset(units)
	for i := range pos.occupied.Indexes() {
		rs.add(pos.units[i].At.Province()).Unit = pos.units[i]
	}
	rs.units = rs.pieces
	for _, o := range orders {
		fault := pos.validateMove(&o)
		if fault == noUnit || fault == foreignUnit {
			continue
		}
		if x := rs.pieceIn(o.Unit.At); fault == noFault || !x.ordered {
			x.Order = o
			x.ordered = true
			x.illegal = fault != noFault
		}
	}
}

// takeValidOrders is for one order to each unit, none of which needs checking.
func (rs *resolver) takeValidOrders(orders []Order) {
	rs.reset(len(orders))
	for i := range orders {
		rs.add(orders[i].Unit.At.Province()).Order = orders[i]
	}
	rs.units = rs.pieces
}

// resolve decides every question.
func (rs *resolver) resolve() {
	rs.match()
	for len(rs.undecided)+len(rs.atSea) > 0 {
		if !rs.advance() {
			rs.breakDeadlock()
		}
	}
}

// match joins each move to its target, and each support and convoy to the order that it is for. It then decides how each army travels.
func (rs *resolver) match() {
	// Going backwards leaves every list in the board's order.
	for i := len(rs.units) - 1; i >= 0; i-- {
		x := &rs.units[i]
		if x.does(Support) || x.does(Convoy) {
			rs.matchAid(x)
		}
		if !x.does(Move) {
			continue
		}
		x.target = rs.pieceIn(x.To)
		if x.target == nil {
			x.target = rs.add(x.To.Province())
		}
		x.next = x.target.attackers
		x.target.attackers = x
	}
	for i := range rs.units {
		switch x := &rs.units[i]; {
		case x.does(Move):
			rs.chooseRoute(x)
			rs.undecided = append(rs.undecided, x)
		case x.does(Support) && x.lost == "":
			x.target = rs.pieceIn(x.Aided.At)
			if x.To != nil {
				x.target = x.target.target
			}
			rs.undecided = append(rs.undecided, x)
		}
	}
}

func (rs *resolver) matchAid(x *piece) {
	aided := rs.pieceIn(x.Aided.At)
	// A support that names no coast fits either. DATC 6.B.9.
	fits := aided.does(Move) && (x.To == aided.To || x.To == aided.To.Province())
	if x.To == nil {
		fits = !aided.does(Move)
	}
	switch {
	case !fits:
		x.lost = unmatched
	case x.Verb == Convoy:
		x.target = aided
		x.next = aided.carriers
		aided.carriers = x
	default:
		x.next = aided.supporters
		aided.supporters = x
	}
}

// chooseRoute sends an army to a neighbouring province by sea only if its own power meant it to go so. DATC 6.G.
func (rs *resolver) chooseRoute(x *piece) {
	overland := x.Unit.At.Adjoins(x.Unit.Kind, x.To)
	routed := x.carriers != nil && x.carriedBy(func(*piece) bool { return true })
	for fleet := x.carriers; fleet != nil; fleet = fleet.next {
		x.ByConvoy = x.ByConvoy || fleet.Unit.Power == x.Unit.Power
	}
	x.ByConvoy = !overland || routed && x.ByConvoy
	switch {
	case !x.ByConvoy:
		x.path = yes
	case !routed:
		x.path = no
		x.lost = stranded
	default:
		rs.atSea = append(rs.atSea, x)
	}
}

// carriedBy reports whether some of an army's carriers make a whole route.
func (x *piece) carriedBy(counts func(fleet *piece) bool) bool {
	var fleets board.Set
	for fleet := x.carriers; fleet != nil; fleet = fleet.next {
		if counts(fleet) {
			fleets.Add(fleet.Unit.At)
		}
	}
	return canConvoy(fleets.Has, x.Unit.At, x.To)
}

// advance decides whatever no longer depends on an open question, and reports whether there was anything.
func (rs *resolver) advance() bool {
	before := len(rs.atSea) + len(rs.undecided)
	sailing := rs.atSea[:0]
	for _, x := range rs.atSea {
		if x.path == open {
			x.path = x.convoyHolds()
		}
		if x.path == open {
			sailing = append(sailing, x)
		}
	}
	rs.atSea = sailing
	waiting := rs.undecided[:0]
	for _, x := range rs.undecided {
		if x.outcome == open {
			x.outcome = x.decide()
		}
		if x.outcome == open {
			waiting = append(waiting, x)
		}
	}
	rs.undecided = waiting
	return len(rs.atSea)+len(rs.undecided) < before
}

func (x *piece) decide() verdict {
	if x.Verb == Support {
		return x.supportGiven()
	}
	return x.moveSucceeds()
}

// entered says whether any move into a piece's province succeeds.
func (x *piece) entered() verdict {
	v := no
	for a := x.attackers; a != nil; a = a.next {
		if a.outcome == yes {
			return yes
		}
		if a.outcome == open {
			v = open
		}
	}
	return v
}

// convoyHolds needs only one route to be left whole. DATC 6.F.9.
func (x *piece) convoyHolds() verdict {
	switch {
	case x.carriedBy(func(fleet *piece) bool { return fleet.entered() == no }):
		return yes
	case x.carriedBy(func(fleet *piece) bool { return fleet.entered() != yes }):
		return open
	}
	x.lost = broken
	return no
}

// cuts says whether an attack cuts a support. One from where the support is given must dislodge it.
func (x *piece) cuts(support *piece) verdict {
	switch {
	case x.Unit.Power == support.Unit.Power:
		return no
	case x == support.target:
		return x.outcome
	default:
		return x.path
	}
}

func (x *piece) supportGiven() verdict {
	given := yes
	for a := x.attackers; a != nil; a = a.next {
		switch a.cuts(x) {
		case yes:
			return no
		case open:
			given = open
		default:
		}
	}
	return given
}

func (x *piece) moveSucceeds() verdict {
	// Most moves are alone into an empty province.
	if !x.target.Unit.Exists() && x.target.attackers == x && x.next == nil {
		return x.path
	}
	attack := x.attack()
	against := x.resistance()
	for rival := x.target.attackers; rival != nil; rival = rival.next {
		if rival != x {
			prevent := rival.prevention()
			against = span{max(against.least, prevent.least), max(against.most, prevent.most)}
		}
	}
	switch {
	case attack.least > against.most:
		return yes
	case attack.most <= against.least:
		return no
	}
	return open
}
