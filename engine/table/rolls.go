package table

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

const (
	// These are for one letter.
	mostThrown, mostRolls = 5000, 200
	// A seat's older rolls are kept only in the journal.
	mostRecent, mostSecrets = 20, 100
)

// Roll is one throw of some dice. A secret one has no outcome, except for its owner.
type Roll struct {
	Number  int    `json:"number"`
	Dice    Dice   `json:"dice"`
	Purpose string `json:"purpose,omitempty"`
	Secret  bool   `json:"secret,omitempty"`
	// Repeats is the roll that this rolls again: all of it, or only the dice in Redone, counted from 1.
	Repeats int   `json:"repeats,omitempty"`
	Redone  []int `json:"redone,omitempty"`

	// Throws are the dice as they fell: all of them, and then each lot that was rolled again. Faces are how they were left.
	Throws [][]int `json:"throws,omitempty"`
	Faces  []int   `json:"faces,omitempty"`
	Total  int     `json:"total"`
	// Cell is what the total gives on the dice's Chart.
	Cell string `json:"cell,omitempty"`

	Pledge engine.Pledge `json:"pledge,omitzero"`
}

func (r Roll) known(own bool) Roll {
	r.Pledge = engine.Pledge{}
	if own {
		return r
	}
	return Roll{Number: r.Number, Dice: r.Dice, Purpose: r.Purpose, Secret: true}
}

// diceOrders carries out one letter's ROLL, REROLL and PROVE of a roll.
type diceOrders struct {
	play *play
	me   *Seat
	box  *Box
	// rolls and thrown are counted against mostRolls and mostThrown.
	rolls, thrown int
}

func (o *diceOrders) roll(w *words) (string, error) {
	r, repeats, err := rollParser{box: o.box, strict: o.play.strict, remark: o.play.remark}.readRoll(w)
	if err != nil {
		return "", err
	}
	if err := o.spendRolls(repeats, r.Dice.Count); err != nil {
		return "", err
	}
	note := "ROLL "
	if r.Secret {
		note += "SECRET "
	}
	if repeats > 1 {
		note += fmt.Sprint(repeats, " x ")
	}
	for range repeats {
		o.makeRoll(r)
	}
	return note + r.Dice.String(), nil
}

// spendRolls counts some rolls, each of so many dice, against the letter's limits.
func (o *diceOrders) spendRolls(rolls, dice int) error {
	switch {
	case rolls < 1 || o.rolls+rolls > mostRolls:
		return wrong("A letter can make from 1 to %d rolls.", mostRolls)
	case o.thrown+rolls*dice > mostThrown:
		return wrong("A letter can roll %d dice in all.", mostThrown)
	}
	o.rolls += rolls
	o.thrown += rolls * dice
	return nil
}

// makeRoll numbers a roll and makes it.
func (o *diceOrders) makeRoll(r Roll) {
	o.play.Rolled++
	r.Number = o.play.Rolled
	o.play.remark = ""
	label := fmt.Sprint("roll ", r.Number)
	switch {
	case o.play.isDryRun():
	case r.Secret:
		r.throw(o.play.dice.Secret(label))
		r.Pledge = o.play.dice.Pledge(label, nil)
	default:
		r.throw(o.play.dice)
	}
	if chart := o.box.chart(r.Dice.Chart); chart != nil {
		r.Cell = chart.lookUp(r.Total, r.Dice.Column)
	}
	if !r.Secret {
		o.play.announce(Act{Deed: rolled, Sight: Sight{Roll: &r}})
		o.me.Recent = o.me.Recent[max(0, len(o.me.Recent)+1-mostRecent):]
		o.me.Recent = append(o.me.Recent, Roll{Number: r.Number, Dice: r.Dice, Faces: r.Faces})
		return
	}
	private := glimpse(Sight{Roll: new(r.known(true))}, o.me.Role)
	o.play.announce(Act{Deed: rolled, Sight: Sight{Roll: new(r.known(false))}, Glimpses: private})
	o.me.Secrets = append(o.me.Secrets, r)
	if len(o.me.Secrets) > mostSecrets {
		o.play.tellWriter("Only your last %d secret rolls can be proved in play, so roll %d will wait for the end of the game.",
			mostSecrets, o.me.Secrets[0].Number)
		o.me.Secrets = o.me.Secrets[1:]
	}
}

// throw rolls the dice, and then together all that are to be rolled again, as a player would.
func (r *Roll) throw(dice engine.Dice) {
	d := r.Dice
	due := r.Redone
	faces := make([]int, d.Count)
	copy(faces, r.Faces)
	if due == nil {
		for n := range d.Count {
			due = append(due, n+1)
		}
	}
	for first := true; len(due) > 0; first = false {
		var throw, next []int
		for _, n := range due {
			face := dice.Roll(d.Sides)
			throw = append(throw, face)
			if first || !d.Explode.Set() {
				faces[n-1] = 0
			}
			faces[n-1] += face
			if d.Explode.has(face) || d.Again.has(face) && (first || !d.Once) {
				next = append(next, n)
			}
		}
		r.Throws = append(r.Throws, throw)
		due = next
	}
	r.Faces = faces
	r.Total = d.total(faces)
}

func (o *diceOrders) reroll(w *words) (string, error) {
	w.take("ROLL")
	number, ok := w.number()
	first := find(o.me.Recent, func(r Roll) bool { return r.Number == number })
	switch {
	case !ok:
		return "", w.errUsage("REROLL 7, or REROLL 7 DICE 1 and 3, where 7 is the number of a roll")
	case first == nil:
		return "", wrong("Roll %d is not among your last %d open rolls, or has been rolled again already.", number, mostRecent)
	}
	r := Roll{Dice: first.Dice, Repeats: number, Faces: first.Faces, Purpose: o.play.remark}
	note := fmt.Sprint("REROLL ", number)
	if w.take("DICE", "DIE") {
		r.Redone, ok = w.numbers(r.Dice.Count)
		if !ok {
			return "", wrong("After DICE, say which by their places from the left: 1 to %d.", r.Dice.Count)
		}
		note += " DICE " + spelling.List(r.Redone, "and")
	}
	if err := checkRemarkModifiers(r.Dice, o.play.remark); o.play.strict && err != nil {
		return "", err
	}
	// A dry run counts the roll against the letter's limits even if the order is then refused.
	overLimit := o.spendRolls(1, r.Dice.Count)
	if err := cmp.Or(w.expectEnd(), overLimit); err != nil {
		return "", err
	}
	o.me.Recent = slices.DeleteFunc(o.me.Recent, func(r Roll) bool { return r.Number == number })
	o.makeRoll(r)
	return note, nil
}

// proveRolls shows secret rolls to all, with their proofs.
func (o *diceOrders) proveRolls(w *words) (string, error) {
	w.take("ROLL", "ROLLS")
	numbers, ok := w.numbers(o.play.Rolled)
	for _, n := range numbers {
		ok = ok && find(o.me.Secrets, func(r Roll) bool { return r.Number == n }) != nil
	}
	if own := namesOf(o.me.Secrets, func(r Roll) string { return fmt.Sprint(r.Number) }); len(own) == 0 {
		return "", wrong("You have no secret roll that is still to be proved.")
	} else if !ok {
		return "", wrong("Give the number of a secret roll of yours that is still to be proved: %s.", spelling.List(own, "or"))
	}
	chosen := func(r Roll) bool { return slices.Contains(numbers, r.Number) }
	for _, r := range o.me.Secrets {
		if !chosen(r) {
			continue
		}
		o.play.announce(Act{Deed: proved, Count: r.Pledge.Step, Sight: Sight{Roll: new(r.known(true))}})
		if !o.play.isDryRun() {
			o.play.dice.Open(r.Pledge.Rolled(engine.Throw{Sides: r.Dice.Sides, Faces: slices.Concat(r.Throws...)}))
		}
	}
	o.me.Secrets = slices.DeleteFunc(o.me.Secrets, chosen)
	return "PROVE " + spelling.List(numbers, "and"), nil
}
