package diplomacy

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// reader reads one letter's lines into a copy of a power's orderSet.
type reader struct {
	powerOrders
	active []*Power
	// version1 is true if the lines must be read as that version of the rules read them.
	version1 bool
	// partialDraws is true if a draw may leave out a survivor.
	partialDraws bool
	// fromHeld is true if the lines were held for this phase, so that only some were ever meant to apply.
	fromHeld bool

	// later is the phase that the lines are for, if it is not this one, and held has them.
	later Phase
	held  []string
	// named is true under a PHASE, and badPhase under one that is wrong.
	named, badPhase bool
	branches        []branch

	// entered are this letter's valid orders for this phase, and above is the line before, if it was an order.
	entered []Order
	above   string
	// ordered is true once any order has been taken, and decides once anything has been said about this phase.
	ordered, decides, unready bool
}

func newReader(po powerOrders, active []*Power) *reader {
	return &reader{powerOrders: po, active: active}
}

func (r *reader) split(line string, brackets bool) *words {
	if r.version1 {
		return r.lexicon.splitAsVersion1(line, brackets)
	}
	return r.lexicon.split(line, brackets)
}

func accepted(format string, args ...any) engine.Line {
	return engine.Line{Verdict: engine.Accepted, Note: fmt.Sprintf(format, args...)}
}

func wrong(suggestion, format string, args ...any) engine.Line {
	return engine.Line{Verdict: engine.Wrong, Note: fmt.Sprintf(format, args...), Suggestion: suggestion}
}

func (r *reader) read(lines []string) (reading engine.Reading) {
	for _, text := range lines {
		line := r.line(text)
		line.Text = text
		reading.Lines = append(reading.Lines, line)
		r.unready = r.unready || line.Verdict == engine.Wrong
	}
	r.closePhase()
	r.HasMistake = r.unready || r.HasMistake && !r.ordered
	reading.Decides = r.decides
	return reading
}

func (r *reader) line(text string) engine.Line {
	w := r.split(text, false)
	above := r.above
	r.above = ""
	// The Judge's results put the power before each order, and players copy them.
	power := r.power
	if head, rest, colon := strings.Cut(text, ":"); colon && strings.TrimSpace(rest) != "" {
		if phase, named, ok := r.heading(head); ok && (phase == 0 || phase == cmp.Or(r.later, r.phase)) {
			power = cmp.Or(named, power)
			w = r.split(strings.TrimSpace(rest), false)
		}
	}
	line, known := r.command(w)
	switch {
	case known && r.power == nil && line.Verdict != engine.Query:
		return wrong("", "Only a power can give orders.")
	case known:
		return line
	case w.looksLikeOrder():
		r.above = w.line
	case above != "" && w.continues():
		r.noteAttempt()
		return wrong(rejoined(above, w), "This seems to be the end of the order above it, which was read without it. Write each order on one line.")
	case w.trailingOrder() != "":
		r.noteAttempt()
		return wrong(w.trailingOrder(), "This ends like an order, but has other words before it. If it is one, give it a line of its own.")
	default:
		return engine.Line{}
	}
	r.noteAttempt()
	switch {
	case r.power == nil:
		return wrong("", "Only a power can give orders.")
	case power != r.power:
		return wrong("", "You play %s, and can give no orders for %s.", r.power, power)
	case r.badPhase:
		return wrong("", "This is left out, since the PHASE above it is wrong.")
	case slices.ContainsFunc(r.branches, func(b branch) bool { return b.broken }):
		return wrong("", "This is left out, since the condition above it is wrong.")
	}
	line = r.order(w)
	r.ordered = r.ordered || line.Verdict == engine.Accepted
	if line.Verdict == engine.Wrong && line.Suggestion == "" {
		line.Suggestion = r.correction(w)
	}
	if spelling.Fold(line.Suggestion) == spelling.Fold(text) {
		line.Suggestion = ""
	}
	return line
}

// noteAttempt notes that a line was meant as an order, whether or not it is right.
func (r *reader) noteAttempt() {
	r.decides = r.decides || r.later == 0 && !r.badPhase
}

func (r *reader) order(w *words) engine.Line {
	o := w.order()
	// In a winter, a unit alone can mean only one thing.
	if due := r.pos.adjustmentsDue(r.power); o.bare && r.later == 0 && r.phase.Stage() == Adjustments && due != 0 {
		o.Verb = Build
		w.mistake = ""
		if due < 0 {
			o.Verb = Disband
		}
	}
	switch {
	case w.mistake != "" && o.bare && cmp.Or(r.later, r.phase).Stage() == Moves:
		return wrong(o.String(), "%s", w.mistake)
	case w.mistake != "":
		return wrong("", "%s", w.mistake)
	case r.later != 0:
		return r.hold(o)
	case !r.applies():
		return accepted("%s (not used, as its condition does not hold)", o.Order)
	}
	valid, line := r.checkOrder(o)
	if reason := misdescribed(o, valid); !r.version1 && line.Verdict == engine.Accepted && reason != "" {
		return wrong(valid.String(), "%s", reason)
	}
	// Held orders may list more than can be used, best first.
	surplus := r.surplus(valid)
	if r.fromHeld && (surplus || line.Verdict == engine.Wrong && r.isMoot(o.Order)) {
		return accepted("")
	}
	if surplus && line.Verdict == engine.Accepted {
		return wrong("", "You have only %s, and this letter has given enough above.", r.dueInWords())
	}
	if line.Verdict == engine.Accepted {
		r.enter(valid)
		r.entered = append(r.entered, valid)
	}
	return line
}

// surplus reports whether this letter has already used up the builds or removals.
func (r *reader) surplus(o Order) bool {
	if r.phase.Stage() != Adjustments {
		return false
	}
	po := r.powerOrders
	po.Orders = nil
	for _, earlier := range r.entered {
		po.enter(earlier)
	}
	return len(po.Orders) >= r.ordersNeeded() && !slices.ContainsFunc(po.Orders, o.replaces)
}

// isMoot reports whether a held order is for something that did not come to pass.
func (r *reader) isMoot(o Order) bool {
	_, f := r.validate(o)
	return f == noneDue || r.phase.Stage() == Retreats && (f == noUnit || f == foreignUnit)
}

// correction returns the one valid order, if there is just one, that a line would be with another
// province in place of one that it names.
func (r *reader) correction(w *words) (mended string) {
	const mostMentions = 8
	for _, m := range w.mentions[:min(mostMentions, len(w.mentions))] {
		for _, other := range m.others {
			again := r.split(w.line[:m.from]+other.String()+w.line[m.to:], false)
			o := again.order()
			valid, line := r.checkOrder(o)
			if r.later != 0 {
				valid = o.Order
				line = r.checkAhead(o)
			}
			if again.mistake != "" || line.Verdict != engine.Accepted {
				continue
			} else if mended != "" && mended != valid.String() {
				return ""
			}
			mended = valid.String()
		}
	}
	return mended
}

// overruled warns of units that one letter gave different orders.
func (r *reader) overruled() (remarks []string) {
	for _, o := range r.entered {
		i := slices.IndexFunc(r.Orders, func(last Order) bool { return last.Unit.At.Province() == o.Unit.At.Province() })
		if i >= 0 && r.Orders[i] != o {
			remarks = append(remarks, fmt.Sprintf("Warning: %s does not count, since %s comes after it.", o, r.Orders[i]))
		}
	}
	return remarks
}
