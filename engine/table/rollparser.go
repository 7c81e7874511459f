package table

import (
	"cmp"
	"regexp"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// rollParser reads a ROLL. It changes nothing and rolls nothing.
type rollParser struct {
	box *Box
	// strict and remark are as in a play.
	strict bool
	remark string
}

var times = regexp.MustCompile(`(?i)^(\d+) ?(?:x|×|times) ?`)

func (p rollParser) readRoll(w *words) (r Roll, repeats int, err error) {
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
		if err := r.Dice.readDice(w); err != nil {
			return Roll{}, 0, err
		}
	} else if p.box.chart(w.peek()) != nil {
		w.rest = append([]string{"ON"}, w.rest...)
	}
	for {
		if secret() {
			continue
		}
		found, err := p.readOption(&r.Dice, w)
		if err != nil {
			return Roll{}, 0, err
		}
		if !found {
			break
		}
	}
	if r.Dice.Count == 0 {
		return Roll{}, 0, p.errNoDice(w)
	}
	unread := w.String()
	r.Purpose, err = readPurpose(w, p.remark)
	if err != nil {
		return Roll{}, 0, err
	}
	if err := p.check(r.Dice, unread); err != nil {
		return Roll{}, 0, err
	}
	return r, repeats, nil
}

// check refuses dice that cannot be rolled as they were read, or whose purpose may be meant to change them.
func (p rollParser) check(d Dice, purpose string) error {
	if err := cmp.Or(d.check(), p.checkLookUp(d)); err != nil {
		return err
	}
	if !p.strict {
		return nil
	}
	return cmp.Or(p.checkPurpose(purpose), checkRemarkModifiers(d, p.remark))
}

// readOption takes a modifier, a way to read the dice, or a table. It reports false if what comes next is the purpose.
func (p rollParser) readOption(d *Dice, w *words) (bool, error) {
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

func (p rollParser) errNoDice(w *words) error {
	if m := spelledOut.FindStringSubmatch(w.String()); m != nil {
		return suggest("ROLL "+m[1]+"d"+cmp.Or(m[2], "6")+w.String()[len(m[0]):], "Dice are written as one word: how many, a d, and their sides.")
	}
	if near, ok := spelling.Nearest(w.peek(), []string{"SECRET"}); ok {
		w.next()
		return suggest("ROLL "+near+" "+w.String(), "The dice must come first, after any SECRET.")
	}
	return w.errUsage("ROLL 2d6+1 attack on Tobruk")
}

// lateOption matches an option that would be passed over in a purpose. A secret roll might then be made in the
// open.
var lateOption = regexp.MustCompile(`\b(SECRET(LY)?|IN ORDER|(COUNT|REROLL|EXPLODE|COLUMN) \S*\d)\b|(?i)\bsecret(ly)?( roll| please)?\)?$|\(secret`)

var lateRepeat = regexp.MustCompile(`(?i)^(?:[x×] ?\d+|\d+ ?(?:[x×]|times)|twice|thrice)(?:$|[ ,])`)

// moreDice matches a second kind of dice, but not D4, which is more likely a hex.
var moreDice = regexp.MustCompile(`^(?:\+ ?\d*[dD]|(?:and )?(?:\d+[dD]|d))\d+\b`)

const longestPurpose = 400

func readPurpose(w *words, remark string) (string, error) {
	first := w.peek()
	text := strings.TrimLeft(w.all(), "-–— ")
	_, nearSecret := spelling.Nearest(first, []string{"SECRET"})
	switch {
	case moreDice.MatchString(text):
		return "", errTwoKinds
	case lateRepeat.MatchString(text):
		return "", wrong("The number of rolls goes before the dice: ROLL 3 x d6. If it is part of the purpose, put a colon before that.")
	case lateOption.MatchString(text) || nearSecret && first == strings.ToUpper(first):
		return "", wrong("%q may be an option, which must come straight after the dice. If it is part of the purpose, put a colon before that.",
			cmp.Or(lateOption.FindString(text), first))
	case text != "" && remark != "":
		text += ": "
	}
	text += remark
	if len([]rune(text)) > longestPurpose {
		return "", wrong("A purpose has up to %d characters. More can go in a MOVE.", longestPurpose)
	}
	return text, nil
}
