package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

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
	r.Pledge = (engine.Pledge{})
	if own {
		return r
	}
	return Roll{Number: r.Number, Dice: r.Dice, Purpose: r.Purpose, Secret: true}
}

var times = regexp.MustCompile(`(?i)^(\d+) ?(?:x|×|times) ?`)

func (p *play) roll(w *words) (string, error) {
	r, repeats, err := p.readRoll(w)
	if err == nil {
		err = p.afford(repeats, r.Dice.Count)
	}
	if err != nil {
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
		p.throw(r)
	}
	return note + r.Dice.String(), nil
}

func (p *play) readRoll(w *words) (r Roll, repeats int, err error) {
	secret := func() bool {
		found := w.take("SECRET", "SECRETLY", "IN SECRET")
		r.Secret = r.Secret || found
		return found
	}
	r.Secret = secret() || w.take("HIDDEN", "PRIVATE")
	repeats = 1
	if m := times.FindStringSubmatch(w.String()); m != nil {
		repeats = atoi(m[1])
		w.rest = strings.Fields(w.String()[len(m[0]):])
	}
	if rest := *w; rest.take("A") && diceWord.MatchString(rest.peek()) {
		*w = rest
	}
	if p.strict {
		separateModifiers(w)
	}
	if diceWord.MatchString(w.peek()) {
		err = r.Dice.readDice(w)
	} else if chart := p.box.chart(w.peek()); chart != nil {
		w.rest = append([]string{"ON"}, w.rest...)
	}
	for more := true; more && err == nil; {
		more = secret()
		if !more {
			more, err = p.readOption(&r.Dice, w)
		}
	}
	if err == nil && r.Dice.Count == 0 {
		err = p.noDice(w)
	}
	if err != nil {
		return r, 0, err
	}
	unread := w.String()
	r.Purpose, err = purpose(w, p.remark)
	err = cmp.Or(err, r.Dice.check(), p.checkLookUp(r.Dice))
	if err == nil && p.strict {
		err = cmp.Or(p.checkPurpose(unread), checkReckoning(r.Dice, p.remark))
	}
	return r, repeats, err
}

// readOption takes a modifier, a way to read the dice, or a table. It reports false if what comes next is the purpose.
func (p *play) readOption(d *Dice, w *words) (bool, error) {
	if p.strict {
		found, err := d.readModifier(w)
		if found || err != nil {
			return found, err
		}
	}
	before := *d
	found, err := d.readOption(w)
	if p.strict && d.overrides(before) && err == nil {
		return false, wrong("A roll can have each option once, and only one of BEST and WORST.")
	}
	if found || err != nil {
		return found, err
	}
	return p.readLookUp(d, w)
}

var spelledOut = regexp.MustCompile(`(?i)^(\d+) (?:dice|die|d ?(\d+))\b`)

func (p *play) noDice(w *words) error {
	if m := spelledOut.FindStringSubmatch(w.String()); m != nil {
		return suggest("ROLL "+m[1]+"d"+cmp.Or(m[2], "6")+w.String()[len(m[0]):], "Dice are written as one word: how many, a d, and their sides.")
	}
	if near, ok := spelling.Nearest(w.peek(), []string{"SECRET"}); ok {
		w.next()
		return suggest("ROLL "+near+" "+w.String(), "The dice must come first, after any SECRET.")
	}
	return w.lacks("ROLL 2d6+1 attack on Tobruk")
}

// lateOption would be passed over in a purpose. A secret roll might then be made in the open.
var lateOption = regexp.MustCompile(`\b(SECRET(LY)?|IN ORDER|(COUNT|REROLL|EXPLODE|COLUMN) \S*\d)\b|(?i)\bsecret(ly)?( roll| please)?\)?$|\(secret`)

var lateRepeat = regexp.MustCompile(`(?i)^(?:[x×] ?\d+|\d+ ?(?:[x×]|times)|twice|thrice)(?:$|[ ,])`)

// moreDice is false of D4, which is more likely a hex.
var moreDice = regexp.MustCompile(`^(?:\+ ?\d*[dD]|(?:and )?(?:\d+[dD]|d))\d+\b`)

const longestPurpose = 400

func purpose(w *words, remark string) (string, error) {
	first := w.peek()
	text := strings.TrimLeft(w.all(), "-–— ")
	_, nearSecret := spelling.Nearest(first, []string{"SECRET"})
	switch {
	case moreDice.MatchString(text):
		return "", errTwoKinds
	case lateRepeat.MatchString(text):
		return "", wrong("The number of rolls goes before the dice: ROLL 3 x d6. If it is part of the purpose, put a colon before that.")
	case lateOption.MatchString(text) || nearSecret && first == strings.ToUpper(first):
		return "", wrong("%q may be an option, which must come straight after the dice. If it is part of the purpose, put a colon before that.", cmp.Or(lateOption.FindString(text), first))
	case text != "" && remark != "":
		text += ": "
	}
	text += remark
	if len([]rune(text)) > longestPurpose {
		return "", wrong("A purpose has up to %d characters. More can go in a MOVE.", longestPurpose)
	}
	return text, nil
}

func (p *play) afford(rolls, dice int) error {
	switch {
	case rolls < 1 || p.rolls+rolls > mostRolls:
		return wrong("A letter can make from 1 to %d rolls.", mostRolls)
	case p.thrown+rolls*dice > mostThrown:
		return wrong("A letter can roll %d dice in all.", mostThrown)
	}
	p.rolls = p.rolls + rolls
	p.thrown = p.thrown + rolls*dice
	return nil
}

// throw numbers a roll and makes it.
func (p *play) throw(r Roll) {
	p.Rolled++
	r.Number = p.Rolled
	p.remark = ""
	label := fmt.Sprint("roll ", r.Number)
	switch {
	case p.trial():
	case r.Secret:
		r.fall(p.dice.Secret(label))
		r.Pledge = p.dice.Pledge(label, nil)
	default:
		r.fall(p.dice)
	}
	if chart := p.box.chart(r.Dice.Chart); chart != nil {
		r.Cell = chart.lookUp(r.Total, r.Dice.Column)
	}
	if !r.Secret {
		p.tell(Act{Deed: rolled, Sight: Sight{Roll: &r}})
		p.me.Recent = append(p.me.Recent[max(0, len(p.me.Recent)+1-mostRecent):], Roll{Number: r.Number, Dice: r.Dice, Faces: r.Faces})
		return
	}
	p.tell(Act{Deed: rolled, Sight: Sight{Roll: new(r.known(false))}, Glimpses: glimpse(Sight{Roll: new(r.known(true))}, p.me.Role)})
	p.me.Secrets = append(p.me.Secrets, r)
	if len(p.me.Secrets) > mostSecrets {
		p.note("Only your last %d secret rolls can be proved in play, so roll %d will wait for the end of the game.", mostSecrets, p.me.Secrets[0].Number)
		p.me.Secrets = p.me.Secrets[1:]
	}
}

// fall rolls the dice, and then together all that are to be rolled again, as a player would.
func (r *Roll) fall(dice engine.Dice) {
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

func (p *play) reroll(w *words) (string, error) {
	w.take("ROLL")
	number, ok := w.number()
	first := find(p.me.Recent, func(r Roll) bool { return r.Number == number })
	switch {
	case !ok:
		return "", w.lacks("REROLL 7, or REROLL 7 DICE 1 and 3, where 7 is the number of a roll")
	case first == nil:
		return "", wrong("Roll %d is not among your last %d open rolls, or has been rolled again already.", number, mostRecent)
	}
	r := Roll{Dice: first.Dice, Repeats: number, Faces: first.Faces, Purpose: p.remark}
	note := fmt.Sprint("REROLL ", number)
	if w.take("DICE", "DIE") {
		r.Redone, ok = w.numbers(r.Dice.Count)
		if !ok {
			return "", wrong("After DICE, say which by their places from the left: 1 to %d.", r.Dice.Count)
		}
		note += " DICE " + spelling.List(r.Redone, "and")
	}
	if err := checkReckoning(r.Dice, p.remark); p.strict && err != nil {
		return "", err
	}
	if err := cmp.Or(w.end(), p.afford(1, r.Dice.Count)); err != nil {
		return "", err
	}
	p.me.Recent = slices.DeleteFunc(p.me.Recent, func(r Roll) bool { return r.Number == number })
	p.throw(r)
	return note, nil
}

func (p *play) prove(w *words) (string, error) {
	rest := *w
	rest.take("ROLL", "ROLLS")
	if _, ok := rest.numbers(min(p.Rolled+mostRolls, tooMany)); !ok && !w.empty() && len(p.Decks) > 0 {
		return p.proveCards(w)
	}
	w.take("ROLL", "ROLLS")
	numbers, ok := w.numbers(p.Rolled)
	for _, n := range numbers {
		ok = ok && find(p.me.Secrets, func(r Roll) bool { return r.Number == n }) != nil
	}
	if own := named(p.me.Secrets, func(r Roll) string { return fmt.Sprint(r.Number) }); len(own) == 0 {
		return "", wrong("You have no secret roll that is still to be proved.")
	} else if !ok {
		return "", wrong("Give the number of a secret roll of yours that is still to be proved: %s.", spelling.List(own, "or"))
	}
	p.me.Secrets = slices.DeleteFunc(p.me.Secrets, func(r Roll) bool {
		if !slices.Contains(numbers, r.Number) {
			return false
		}
		p.tell(Act{Deed: proved, Count: r.Pledge.Step, Sight: Sight{Roll: new(r.known(true))}})
		if !p.trial() {
			p.dice.Open(r.Pledge.Rolled(engine.Throw{Sides: r.Dice.Sides, Faces: slices.Concat(r.Throws...)}))
		}
		return true
	})
	return "PROVE " + spelling.List(numbers, "and"), nil
}
