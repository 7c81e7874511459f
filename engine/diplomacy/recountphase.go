package diplomacy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/diplomacy/history"
	"github.com/induna/induna/engine/spelling"
)

// oldOrder is one from an old game's record.
type oldOrder struct {
	Order
	recorded history.Order
}

var (
	oldKinds = map[string]Kind{"A": Army, "F": Fleet}
	oldVerbs = map[history.Verb]Verb{
		history.Hold: Hold, history.Move: Move, history.Support: Support, history.Convoy: Convoy,
		history.Disband: Disband, history.Build: Build, history.Waive: Waive,
	}
)

func (r *recounting) ordersOf(recorded history.Phase) (orders []oldOrder, err error) {
	for _, role := range slices.Sorted(maps.Keys(recorded.Orders)) {
		power := r.board.Power(string(role))
		for _, given := range recorded.Orders[role] {
			o := Order{
				Unit: Unit{Power: power, Kind: oldKinds[given.Kind], At: r.board.Place(given.At)}, Verb: oldVerbs[given.Verb], ByConvoy: given.ByConvoy,
				Aided: Unit{Kind: oldKinds[given.AidedKind], At: r.board.Place(given.Aided)}, To: r.board.Place(given.To),
			}
			if power == nil || o.Unit.At.Code() != given.At || o.Aided.At.Code() != given.Aided || o.To.Code() != given.To {
				return nil, fmt.Errorf("%.40s cannot order %.80q on the board %s", role, given, r.board.Title)
			}
			orders = append(orders, oldOrder{Order: o, recorded: given})
		}
	}
	return orders, nil
}

// statedBefore returns the position that the record gives before a phase, or nil. Its owners are those of the present one.
func (r *recounting) statedBefore(recorded history.Phase) (*position, error) {
	stated := recorded.Before
	if recorded.Listed {
		stated = &history.Position{Units: history.ByPower[string]{}}
		for role, orders := range recorded.Orders {
			for _, o := range orders {
				stated.Units[role] = append(stated.Units[role], o.Kind+" "+o.At)
			}
		}
	}
	if stated == nil {
		return nil, nil //nolint:nilnil // Most sources state only some positions.
	}
	pos := emptyPosition(r.board)
	copy(pos.holders, r.pos.holders)
	units, errUnits := r.unitsIn(stated.Units)
	dislodged, errDislodged := r.unitsIn(stated.Dislodged)
	if err := cmp.Or(errUnits, errDislodged); err != nil {
		return nil, err
	}
	for _, u := range units {
		if err := pos.putAlone(u); err != nil {
			return nil, err
		}
	}
	for _, u := range dislodged {
		pos.allowRetreat(u, board.Set{})
	}
	return pos, nil
}

func (r *recounting) unitsIn(table history.ByPower[string]) (units []Unit, err error) {
	for _, role := range slices.Sorted(maps.Keys(table)) {
		for _, text := range table[role] {
			kind, code, _ := strings.Cut(text, " ")
			u := Unit{Power: r.board.Power(string(role)), Kind: oldKinds[kind], At: r.board.Place(code)}
			if u.Power == nil || !u.At.Admits(u.Kind) {
				return nil, fmt.Errorf("%.40s cannot have the unit %.40q on the board %s", role, text, r.board.Title)
			}
			units = append(units, u)
		}
	}
	return units, nil
}

func (pos *position) putAlone(u Unit) error {
	switch {
	case !u.At.Admits(u.Kind):
		return fmt.Errorf("the record leaves %s in %s, where none can stand", withArticle(u.Kind), u.At.Name())
	case pos.occupied.Has(u.At):
		return fmt.Errorf("the record leaves two units in %s", u.At.Province().Name())
	}
	pos.put(u)
	return nil
}

// allowRetreat gives a dislodged unit every empty neighbour that is not barred, and reports whether it has any.
func (pos *position) allowRetreat(u Unit, barred board.Set) bool {
	free := only(u.At.Neighbours(u.Kind), func(to *Place) bool { return !pos.occupied.Has(to) && !barred.Has(to) })
	if free != nil {
		pos.retreats = append(pos.retreats, Retreat{Unit: u, To: free})
	}
	return free != nil
}

func describeUnit(u Unit) string {
	return fmt.Sprintf("the %s %s in %s", u.Power.Possessive(), u.Kind.Noun(), u.At.Name())
}

// unitDifferences is a sentence, or nothing if two positions have the same units standing.
func unitDifferences(recorded, judged *position) string {
	lacking := func(has, other *position) (units []string) {
		for _, u := range has.unitsOf(nil) {
			if other.unitAt(u.At) != u {
				units = append(units, describeUnit(u))
			}
		}
		return units
	}
	extra := spelling.List(lacking(recorded, judged), "and")
	missing := spelling.List(lacking(judged, recorded), "and")
	switch {
	case extra != "" && missing != "":
		return fmt.Sprintf("The record has %s, where Induna would have %s.", extra, missing)
	case extra != "":
		return fmt.Sprintf("The record has %s, which Induna would not.", extra)
	case missing != "":
		return fmt.Sprintf("The record lacks %s.", missing)
	}
	return ""
}

// play plays a phase from a known position, and shows it.
func (r *recounting) play(recorded history.Phase) error {
	orders, err := r.ordersOf(recorded)
	if err != nil {
		return err
	}
	p := phaseOnRecord{before: r.pos, stage: r.phase.Stage(), orders: orders}
	p.judge()
	after, err := r.recordedOutcome(recorded, &p)
	if err != nil {
		return err
	}
	r.pos = p.judged
	if differences := unitDifferences(after, p.judged); differences != "" {
		p.overrule(after)
		r.pos = after
		if r.ownersKnown || p.stage != Adjustments {
			r.dispute(differences)
		}
	}
	r.pos.takeLand()
	played := Played{Phase: r.phase, Results: p.results}
	slices.SortStableFunc(played.Results, func(a, b Result) int { return a.Unit.Power.Index() - b.Unit.Power.Index() })
	r.played++
	played.Captures, err = r.moveOn(recorded.Next)
	if err != nil {
		return err
	}
	r.phases = append(r.phases, recountedPhase{Played: played, before: p.before, at: recorded.At})
	r.show(engine.OldStep{Title: played.Phase.String(), At: recorded.At, Played: true}, []Played{played})
	return nil
}

// recordedOutcome returns the position that the record's marks give or, without marks, that it states next.
func (r *recounting) recordedOutcome(recorded history.Phase, p *phaseOnRecord) (*position, error) {
	if recorded.Marked {
		return p.byMarks()
	}
	if len(r.rest) == 0 || r.rest[0].Before == nil || r.rest[0].Phase != recorded.Next {
		return p.judged, nil
	}
	// Neutral armies come back in a winter, even if it is not recorded.
	if r.board.NeutralsReturn && history.OwnersYear(recorded.Next) != history.OwnersYear(r.phase) && recorded.Next.Stage() == Moves {
		return p.judged, nil
	}
	return r.statedBefore(r.rest[0])
}

// phaseOnRecord is a phase as the rules judge it, which is then made to agree with the record.
type phaseOnRecord struct {
	stage          Stage
	orders         []oldOrder
	before, judged *position
	results        []Result
}

func (p *phaseOnRecord) judge() {
	var given []Order
	for _, o := range p.orders {
		// Which unit is removed for want of an order is for the record to say.
		if !o.recorded.Has(history.Unordered) || p.stage == Adjustments {
			given = append(given, o.Order)
		}
	}
	p.judged = p.before.clone()
	p.results = p.judged.play(p.stage, given)
	for i, result := range p.results {
		if o, found := p.orderFor(result.Unit); found && o.recorded.Has(history.Unordered) {
			p.results[i].Default = true
		}
	}
}

// orderFor returns the last that was recorded for a unit.
func (p *phaseOnRecord) orderFor(u Unit) (oldOrder, bool) {
	for _, o := range slices.Backward(p.orders) {
		if u.Exists() && o.Unit.Power == u.Power && o.Unit.At.Province() == u.At.Province() {
			return o, true
		}
	}
	return oldOrder{}, false
}

// arrival is the unit of a move where it ends, on the coast that it must mean.
func arrival(u Unit, to *Place) Unit {
	if settled, f := destination(u, to, noFerry); f == noFault {
		to = settled
	} else if u.Kind == Army {
		to = to.Province()
	}
	return Unit{Power: u.Power, Kind: u.Kind, At: to}
}

// byMarks returns the position in which every order that is not marked as failing has been carried out.
func (p *phaseOnRecord) byMarks() (*position, error) {
	after := p.before.clone()
	after.retreats = nil
	var arrivals []Unit
	for _, o := range p.orders {
		standing := p.before.unitAt(o.Unit.At)
		switch {
		case o.recorded.Failed(), o.Verb != Move && o.Verb != Build && (o.Verb != Disband || p.stage != Adjustments):
		case o.Verb == Build:
			arrivals = append(arrivals, o.Unit)
		case p.stage == Retreats:
			retreat, _ := p.before.retreatFrom(o.Unit.At)
			arrivals = append(arrivals, arrival(cmp.Or(retreat.Unit, o.Unit), o.To))
		case standing.Power != o.Unit.Power:
			return nil, fmt.Errorf("%s has no unit in %s to order", o.Unit.Power, o.Unit.At.Name())
		default:
			after.remove(standing)
			if o.Verb == Move {
				arrivals = append(arrivals, arrival(standing, o.To))
			}
		}
	}
	for _, u := range arrivals {
		if dislodged := after.unitAt(u.At); p.stage == Moves && dislodged.Exists() {
			after.remove(dislodged)
		}
	}
	for _, u := range arrivals {
		if err := after.putAlone(u); err != nil {
			return nil, err
		}
	}
	if p.stage == Adjustments {
		after.bringBackNeutrals()
	}
	return after, nil
}

// overrule makes the results tell of a position that the rules did not reach.
func (p *phaseOnRecord) overrule(after *position) {
	if p.stage == Moves {
		p.overruleMoves(after)
		return
	}
	p.results = nil
	for _, o := range p.orders {
		result := Result{Order: o.Order, Default: o.recorded.Has(history.Unordered)}
		stands := func(at *Place) bool { return after.unitAt(at).Power == o.Unit.Power }
		if o.Verb == Move && !stands(o.To) || o.Verb == Build && !stands(o.Unit.At) || o.Verb == Disband && stands(o.Unit.At) {
			result.Cause = overruled
			result.Destroyed = o.Verb == Move
		}
		if o.Verb == Disband && p.stage == Adjustments && p.before.unitAt(o.Unit.At).Exists() {
			result.Unit = p.before.unitAt(o.Unit.At)
		}
		p.results = append(p.results, result)
	}
}

func (p *phaseOnRecord) overruleMoves(after *position) {
	var contested board.Set
	entered := map[*Place]Result{}
	for i := range p.results {
		result := &p.results[i]
		if failed := p.failedOnRecord(*result, after); failed != result.Failed() {
			*result = Result{Order: result.Order, Default: result.Default}
			if failed {
				result.Cause = overruled
			}
		}
		switch {
		case result.Verb != Move:
		case !result.Failed():
			entered[result.To.Province()] = *result
		case result.Cause == standoff || result.Cause == overruled:
			contested.Add(result.To)
		}
	}
	after.retreats = nil
	for i := range p.results {
		result := &p.results[i]
		attack, attacked := entered[result.Unit.At.Province()]
		result.Dislodger = nil
		result.Destroyed = false
		if !attacked || result.Verb == Move && !result.Failed() {
			continue
		}
		barred := contested
		if !attack.ByConvoy {
			barred.Add(attack.Unit.At)
		}
		result.Dislodger = attack.Unit.At.Province()
		result.Destroyed = !after.allowRetreat(result.Unit, barred)
	}
}

// failedOnRecord goes by an order's marks if it has any, and otherwise by where its unit ended.
func (p *phaseOnRecord) failedOnRecord(result Result, after *position) bool {
	if o, found := p.orderFor(result.Unit); found && o.recorded.Failed() {
		return true
	}
	if result.Verb != Move {
		return result.Failed()
	}
	isIn := func(at *Place) bool {
		u := after.unitAt(at)
		return u.Power == result.Unit.Power && u.Kind == result.Unit.Kind
	}
	return !isIn(result.To) || result.Failed() && isIn(result.Unit.At) && p.before.unitAt(result.To).Power == result.Unit.Power
}
