package diplomacy

import (
	"regexp"
	"slices"
	"strings"
)

var (
	holdWords    = strings.Fields("h hold holds holding stand stands stay stays xxx")
	moveWords    = strings.Fields("- m move moves moving to into attacks")
	retreatWords = strings.Fields("r retreat retreats")
	supportWords = strings.Fields("s sup supp supt support supports supporting")
	convoyWords  = strings.Fields("c conv convoy convoys convoying t transport transports")
	disbandWords = strings.Fields("d disband disbands disbanded remove removes destroy otb")
	buildWords   = strings.Fields("b build builds")
	armyWords    = []string{"a", "army"}
	fleetWords   = []string{"f", "fleet"}

	actionWords = slices.Concat(holdWords, moveWords, retreatWords, supportWords, convoyWords, disbandWords, buildWords)
	keywords    = slices.Concat(actionWords, armyWords, fleetWords, strings.Fields("via by and or not no then in at the"))
)

// typedOrder is an order as it was typed, before it is held against a position.
type typedOrder struct {
	Order
	// route has the seas that a convoyed army is to cross, if they were given.
	route []*Place
	// retreating is true if it said that it is a retreat.
	retreating bool
	// byLand is true if it said that a move is not by convoy.
	byLand bool
	// bare is true if it named a unit and no more.
	bare bool
}

// order reads the rest of the line as one. If it is not, the words have a mistake.
func (w *words) order() (o typedOrder) {
	switch {
	case w.take("waive", "waives", "waived"), !w.version1 && w.take("wait", "postpone"):
		w.take("a", "one", "the")
		w.take("build")
		o.Verb = Waive
	case w.take(buildWords...):
		o.Verb = Build
		o.Unit = w.unit()
	case w.take(disbandWords...), !w.hasMove() && w.take("r"):
		o.Verb = Disband
		o.Unit = w.unit()
	default:
		o.retreating = w.take(retreatWords...)
		w.take("move")
		holds := w.take("hold")
		o.Unit = w.unit()
		if !holds {
			w.action(&o)
		}
	}
	w.skip("please", "thanks")
	if !w.done() {
		w.fail("%q is not understood after %s.", w.rest(), o.Order)
	}
	// A unit alone can be an order in a winter, so its mistake may yet be forgiven.
	if o.bare && w.stray != "" {
		o.bare = false
		w.mistake = ""
	}
	w.failAtStraySign()
	return o
}

// hasMove tells "R A Bur - Par", a retreat, from "R A Bur", a removal.
func (w *words) hasMove() bool {
	rest := w.from(1)
	rest.unit()
	return !rest.done()
}

func (w *words) unit() (u Unit) {
	w.skip("my", "the", "an")
	if w.is("a") && slices.Contains([]string{"army", "fleet"}, w.peek(1)) {
		w.take("a")
	}
	w.takeUnitOfNoKind()
	if power := w.powerNext(); power != nil && len(w.tokens) > 1 {
		u.Power = power
		w.tokens = w.tokens[1:]
	}
	if w.take(armyWords...) {
		u.Kind = Army
	} else if w.take(fleetWords...) {
		u.Kind = Fleet
	}
	w.take("from")
	u.At = w.place()
	return u
}

// takeUnitOfNoKind passes over the word in webDiplomacy's "Destroy the unit at Paris".
func (w *words) takeUnitOfNoKind() bool {
	if w.version1 {
		return false
	}
	if w.is("a") && w.peek(1) == "unit" {
		w.take("a")
	}
	return w.take("unit")
}

func (w *words) action(o *typedOrder) {
	if slices.Contains(slices.Concat(holdWords, supportWords, convoyWords, disbandWords), w.peek(1)) {
		w.take(moveSign, "to")
	}
	switch {
	case w.take(holdWords...):
	case w.take(supportWords...):
		o.Verb = Support
		w.aid(o)
	case w.take(convoyWords...):
		o.Verb = Convoy
		w.aid(o)
		if o.To == nil {
			w.fail("A convoy must say where the army is going.")
		}
	case w.take(disbandWords...), w.offTheBoard():
		o.Verb = Disband
	case w.take(buildWords...):
		o.Verb = Build
	case w.done():
		o.bare = w.mistake == ""
		w.fail("This does not say what the unit is to do.")
	default:
		o.retreating = w.take(retreatWords...) || o.retreating
		if !w.skip(moveWords...) && !w.atPlace() {
			w.fail("%q is not an order. HELP lists them.", w.rest())
		}
		o.Verb = Move
		w.readDestination(o)
	}
}

var offTheBoard = regexp.MustCompile(`^(R|RETREATS?)?(OTB|OFF(THE)?BOARD)$`)

func (w *words) offTheBoard() bool {
	off := offTheBoard.MatchString(w.joined())
	if off {
		w.tokens = nil
	}
	return off
}

func (w *words) aid(o *typedOrder) {
	if !w.version1 && w.destinationFirst(o) {
		return
	}
	o.Aided = w.unit()
	if slices.Contains(holdWords, w.peek(1)) {
		w.take("to", "in", moveSign)
	}
	if !w.take(holdWords...) && (w.skip(moveWords...) || w.atPlace()) {
		w.readDestination(o)
		o.route = nil
		o.ByConvoy = false
	}
}

// readDestination reads a destination, with any seas before it or after "via".
func (w *words) readDestination(o *typedOrder) {
	for o.To = w.place(); w.mistake == "" && w.skip(moveSign, "to"); o.To = w.place() {
		o.route = append(o.route, o.To)
	}
	if !w.version1 && o.route == nil && w.is("via", "by") && w.peek(1) == "land" {
		w.tokens = w.tokens[2:]
		o.byLand = true
		return
	}
	via := w.take("via", "by")
	o.ByConvoy = w.take("convoy", "convoyed", "c", "sea") || via || o.route != nil
	if via && o.route == nil {
		for w.mistake == "" && w.atPlace() {
			o.route = append(o.route, w.place())
			w.skip(moveSign, "and")
		}
	}
	for _, sea := range o.route {
		if w.mistake == "" && !sea.Province().Convoys() {
			w.fail("A unit moves one province at a time. Only the seas of a convoy can stand between where it is and where it goes.")
		}
	}
}
