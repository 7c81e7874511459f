package diplomacy

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/diplomacy/history"
	"github.com/induna/induna/engine/spelling"
)

// recounting goes through an old game, phase by phase. It plays each by the rules so as to explain it, and then
// makes the position what the record says. recountphase.go has that comparison, and this file has what lies between phases.
type recounting struct {
	game  *history.Game
	board *board.Board
	// pos is the position before phase. A gap in the record can leave its units or its owners unknown.
	pos                     *position
	phase                   Phase
	unitsKnown, ownersKnown bool
	years                   []Tally

	// rest are the recorded phases that have yet to be reached.
	rest []history.Phase
	// remarks are for the next step, and shown is true once a step has had a position.
	remarks []string
	shown   bool
	visit   func(engine.OldStep)
	// phases has each that was played from a known position.
	phases                 []recountedPhase
	played, disputed, gaps int
}

// recountedPhase is one, with the position that it was played from.
type recountedPhase struct {
	Played
	before *position
	at     time.Time
}

// recount returns how things stand at the end. Any visit is given each step.
func (g *oldGame) recount(visit func(engine.OldStep)) (*recounting, error) {
	r := &recounting{
		game: &g.Game, board: g.board, rest: g.Phases, visit: visit,
		pos: openingPosition(g.board), phase: cmp.Or(g.First, g.board.FirstPhase), unitsKnown: true, ownersKnown: true,
	}
	for len(r.rest) > 0 {
		recorded := r.rest[0]
		r.rest = r.rest[1:]
		if recorded.Phase < r.phase {
			continue
		}
		if err := r.take(recorded); err != nil {
			return nil, fmt.Errorf("in %s, %w", recorded.Phase, err)
		}
	}
	if err := r.passYears(board.LatestYear); err != nil {
		return nil, err
	}
	return r, nil
}

func (r *recounting) take(recorded history.Phase) error {
	afterGap := recorded.Phase > r.phase
	if afterGap {
		if err := r.crossGap(recorded.Phase); err != nil {
			return err
		}
	}
	if err := r.takePosition(recorded); err != nil {
		return err
	}
	if r.unitsKnown && (!r.shown || !recorded.Played && r.remarks != nil) {
		title := fmt.Sprint("Before ", r.phase)
		if r.gaps == 0 && r.played == 0 {
			title = "The start"
		}
		r.show(engine.OldStep{Title: title, At: cmp.Or(r.game.Started, recorded.At)}, nil)
	}
	switch {
	case !recorded.Played:
		return nil
	case r.unitsKnown:
		return r.play(recorded)
	}
	return r.list(recorded)
}

// crossGap goes on to a phase, past others that the record lacks.
func (r *recounting) crossGap(to Phase) error {
	from := r.phase
	if err := r.passYears(history.OwnersYear(to)); err != nil {
		return err
	}
	if history.OwnersYear(to) != history.OwnersYear(r.phase) {
		r.forgetOwners()
	}
	r.phase = to
	r.forgetUnits()
	r.gaps++
	if from == to-1 {
		r.remarks = append(r.remarks, fmt.Sprintf("The record lacks %s.", from))
	} else {
		r.remarks = append(r.remarks, fmt.Sprintf("The record lacks the orders from %s until %s.", from, to))
	}
	return nil
}

// passYears shows each year up to one, of which only the owners at its end are known.
func (r *recounting) passYears(last int) error {
	for _, year := range slices.Sorted(maps.Keys(r.game.Years)) {
		if year <= history.OwnersYear(r.phase) || year > last {
			continue
		}
		r.forgetUnits()
		r.forgetOwners()
		for r.phase.Year() < year || r.phase.Stage() != Adjustments {
			r.phase++
		}
		if _, err := r.closeYear(); err != nil {
			return err
		}
		if r.ownersKnown {
			r.show(engine.OldStep{Title: fmt.Sprint("The end of ", year)}, nil)
		}
	}
	return nil
}

func (r *recounting) forgetUnits() {
	for _, u := range r.pos.unitsOf(nil) {
		r.pos.remove(u)
	}
	r.pos.retreats = nil
	r.unitsKnown = false
}

func (r *recounting) forgetOwners() {
	clear(r.pos.holders)
	r.ownersKnown = false
}

// takePosition takes up any that the record states before a phase.
func (r *recounting) takePosition(recorded history.Phase) error {
	if r.played == 0 && r.gaps == 0 {
		if err := r.takeOwners(history.OwnersYear(r.phase)); err != nil {
			return err
		}
	}
	stated, err := r.statedBefore(recorded)
	if err != nil || stated == nil {
		return err
	}
	if differences := unitDifferences(stated, r.pos); r.unitsKnown && differences == "" {
		return nil
	} else if r.unitsKnown && r.played > 0 {
		r.remarks = append(r.remarks, "The position is not the one that the phase before left. "+differences)
	}
	r.pos = stated
	r.pos.takeLand()
	r.unitsKnown = true
	return nil
}

// takeOwners gives out the centres as the record has them at the end of a year, if it has them.
func (r *recounting) takeOwners(year int) error {
	owners := r.game.Years[year].Owners
	if owners == nil {
		return nil
	}
	for _, p := range r.board.Centres {
		r.pos.give(p, nil)
	}
	for role, codes := range owners {
		for _, code := range codes {
			power := r.board.Power(string(role))
			p := r.board.Place(code)
			if power == nil || !p.Centre() || r.pos.holder(p) != nil {
				return fmt.Errorf("%.40s cannot own %.20q at the end of %d", role, code, year)
			}
			r.pos.give(p, power)
		}
	}
	r.ownersKnown = true
	return nil
}

// closeYear counts the centres, and returns those that changed hands.
func (r *recounting) closeYear() (captures []Capture, err error) {
	year := r.phase.Year()
	before := r.pos.clone()
	judged := r.unitsKnown && r.ownersKnown
	if judged {
		r.pos.capture()
	} else {
		r.forgetOwners()
	}
	byRules := r.pos.clone()
	if err := r.takeOwners(year); err != nil {
		return nil, err
	}
	tally := Tally{Year: year}
	for _, power := range r.board.Powers {
		tally.Centres = append(tally.Centres, cmp.Or(r.pos.countCentres(power), r.game.Years[year].Counts[power.Role()]))
	}
	if r.ownersKnown || r.game.Years[year].Counts != nil {
		r.years = append(slices.Clip(r.years), tally)
	}
	if !judged {
		return nil, nil
	}
	for _, p := range r.board.Centres {
		if owner := r.pos.holder(p); owner != before.holder(p) && owner != nil {
			captures = append(captures, Capture{Centre: p, By: owner, From: before.holder(p)})
		}
	}
	if others := only(r.board.Centres, func(p *Place) bool { return r.pos.holder(p) != byRules.holder(p) }); others != nil {
		r.dispute(fmt.Sprintf("The record gives %s to other owners than Induna would.", spelling.List(others, "and")))
	}
	return captures, nil
}

// moveOn goes to the phase after one that was played, and past any in which there was nothing to do.
func (r *recounting) moveOn(next Phase) (captures []Capture, err error) {
	for {
		r.phase++
		if r.phase.Stage() == Adjustments {
			captures, err = r.closeYear()
			if err != nil {
				return nil, err
			}
		}
		if r.phase.Stage() == Moves || r.hasOrdersFor(r.phase) {
			return captures, nil
		}
		if r.phase >= next && !r.isIdle() {
			return captures, nil
		}
		r.skip()
	}
}

// hasOrdersFor reports whether the record's next phase is this one, and does anything that the rules would have to be told.
func (r *recounting) hasOrdersFor(phase Phase) bool {
	i := slices.IndexFunc(r.rest, func(p history.Phase) bool { return p.Phase >= phase })
	if i < 0 || r.rest[i].Phase != phase || !r.rest[i].Played {
		return false
	}
	for _, orders := range r.rest[i].Orders {
		for _, o := range orders {
			// webDiplomacy lists the disbanding of a unit that had nowhere to go.
			if o.Verb != history.Waive && (phase.Stage() == Adjustments || o.Verb != history.Disband) {
				return true
			}
		}
	}
	return false
}

// isIdle reports whether nobody is known to have anything to order in the phase.
func (r *recounting) isIdle() bool {
	if r.phase.Stage() == Retreats {
		return r.unitsKnown && r.pos.retreats == nil
	}
	return r.unitsKnown && r.ownersKnown && !slices.ContainsFunc(r.board.Powers, func(p *Power) bool { return r.pos.adjustmentsDue(p) != 0 })
}

// skip passes over a phase that was not played.
func (r *recounting) skip() {
	for _, retreat := range r.pos.retreats {
		r.dispute(fmt.Sprintf("Induna would have let %s retreat, and the record has no such phase.", describeUnit(retreat.Unit)))
	}
	r.pos.retreats = nil
	if r.phase.Stage() == Adjustments && r.unitsKnown && r.ownersKnown {
		r.pos.bringBackNeutrals()
	}
}

const disputeOpening = "Induna would have judged this otherwise, and the recorded result stands. "

// dispute notes a difference from the rules. Each step counts once.
func (r *recounting) dispute(how string) {
	if !slices.ContainsFunc(r.remarks, func(remark string) bool { return strings.HasPrefix(remark, disputeOpening) }) {
		r.disputed++
		how = disputeOpening + how
	}
	r.remarks = append(r.remarks, how)
}

// list shows the orders of a phase whose position is not known.
func (r *recounting) list(recorded history.Phase) error {
	step := engine.OldStep{Title: recorded.Phase.String(), At: recorded.At, Played: true}
	orders, err := r.ordersOf(recorded)
	if err != nil {
		return err
	}
	for _, o := range orders {
		line := fmt.Sprint(o.Unit.Power, ": ", o.Order)
		if o.recorded.Marks != nil {
			line += " (" + strings.Join(o.recorded.Marks, ", ") + ")"
		}
		step.Lines = append(step.Lines, line)
	}
	r.played++
	if _, err := r.moveOn(recorded.Next); err != nil {
		return err
	}
	step.Remarks = slices.Concat(r.remarks, []string{"The position is not known here, so there is no map."})
	r.remarks = nil
	if r.visit != nil {
		r.visit(step)
	}
	return nil
}

// show completes a step with the position as it now stands.
func (r *recounting) show(step engine.OldStep, played []Played) {
	step.Remarks = r.remarks
	r.remarks = nil
	r.shown = r.shown || r.unitsKnown
	if r.visit == nil {
		return
	}
	s := &state{Revision: engine.NewRevision(version), terms: &terms{}, pos: r.pos, Phase: r.phase, Played: played, Years: r.years}
	s.OrderSets = make([]orderSet, len(r.board.Powers)+2)
	v := s.View(engine.Umpire).(*View)
	v.UnitsUnknown = !r.unitsKnown
	v.OwnersUnknown = !r.ownersKnown
	if v.UnitsUnknown || v.OwnersUnknown {
		v.dropAdjustments()
	}
	for i := range v.Standings {
		v.Standings[i].Eliminated = v.Standings[i].Eliminated && r.ownersKnown
	}
	step.View = v
	r.visit(step)
}
