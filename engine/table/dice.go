package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"
)

const mostDice, mostSides, mostModifier = 1000, 1_000_000, 1_000_000

// Dice are what to roll, and how to read it.
type Dice struct {
	Count int `json:"count"`
	Sides int `json:"sides"`
	// D66 reads two dice as tens and units. InOrder gives the faces no total.
	D66      bool `json:"d66,omitempty"`
	InOrder  bool `json:"in_order,omitempty"`
	Modifier int  `json:"modifier,omitempty"`
	// Hits are the faces to count, once the modifier has been added to each.
	Hits Span `json:"hits,omitzero"`
	// Faces in Again are rolled again, Once or until they are not. Those that Explode are too, and are added.
	Again   Span `json:"again,omitzero"`
	Once    bool `json:"once,omitempty"`
	Explode Span `json:"explode,omitzero"`
	// Keep is how many of the highest count or, if it is negative, of the lowest.
	Keep int `json:"keep,omitempty"`
	// Chart, if any, is where the total is looked up.
	Chart  string `json:"table,omitempty"`
	Column string `json:"column,omitempty"`
}

// String is the dice as they would be ordered.
func (d Dice) String() string {
	text := fmt.Sprintf("%dd%d", d.Count, d.Sides)
	if d.D66 {
		text = "d66"
	}
	add := func(given bool, format string, args ...any) {
		if given {
			text += fmt.Sprintf(format, args...)
		}
	}
	add(d.Modifier != 0, "%+d", d.Modifier)
	add(d.InOrder, " IN ORDER")
	add(d.Again.Set(), " REROLL %s", d.Again)
	add(d.Once, " ONCE")
	add(d.Explode.Set(), " EXPLODE %s", d.Explode)
	add(d.Keep > 0, " BEST %d", d.Keep)
	add(d.Keep < 0, " WORST %d", -d.Keep)
	add(d.Hits.Set(), " COUNT %s", d.Hits)
	add(d.Chart != "", " ON %s", d.Chart)
	add(d.Column != "", " COLUMN %s", d.Column)
	return text
}

var (
	diceWord = regexp.MustCompile(`(?i)^(\d*)d(\d+|%)([-+–<>≥≤].*)?$`)
	// A modifier ends its word, so the odds in "d6 - 3-1 on Tobruk" are none.
	spacedModifier = regexp.MustCompile(`^([-+–]) ?(\d+),?(?: |$)`)
	dashed         = regexp.MustCompile(`^[-–] \d+ \p{Ll}`)
	modifiers      = regexp.MustCompile(`^[-+–]\d+`)
)

// readDice takes NdM, with any modifiers and count that are joined to it.
func (d *Dice) readDice(w *words) error {
	m := diceWord.FindStringSubmatch(w.next())
	d.Count = atoi(cmp.Or(m[1], "1"))
	d.Sides = atoi(strings.Replace(m[2], "%", "100", 1))
	d.D66 = d.Sides == 66
	switch {
	case d.D66 && d.Count != 1:
		return suggest(fmt.Sprintf("ROLL %d x d66", d.Count), "A d66 is two dice read as tens and units, so each is a roll of its own.")
	case d.D66:
		d.Count = 2
		d.Sides = 6
	case d.Count < 1 || d.Count > mostDice:
		return wrong("A roll has from 1 to %d dice.", mostDice)
	case d.Sides < 2 || d.Sides > mostSides:
		return wrong("A die has from 2 to %d sides.", mostSides)
	}
	rest := m[3]
	for term := modifiers.FindString(rest); term != ""; term = modifiers.FindString(rest) {
		rest = rest[len(term):]
		if !d.modify(term) {
			return errModifier
		}
	}
	if rest != "" && strings.ContainsAny(rest[:1], "dD") {
		return errTwoKinds
	} else if rest != "" {
		w.rest = append([]string{rest}, w.rest...)
	}
	return nil
}

var (
	errModifier       = wrong("A modifier is from -%d to +%d.", mostModifier, mostModifier)
	errModifierOrDash = wrong("This could be a modifier or a dash. Join a modifier to the dice, as d6-2, and put a colon before a purpose that starts with a number.")
	errTwoKinds       = wrong("A roll has one kind of dice. Give each its own ROLL, and put a colon before a purpose that starts like dice.")
)

func (d *Dice) modify(term string) bool {
	d.Modifier += atoi(strings.Replace(term, "–", "-", 1))
	return max(d.Modifier, -d.Modifier) <= mostModifier
}

// readOption reads one option, and reports false if what comes next is the roll's purpose.
func (d *Dice) readOption(w *words) (bool, error) {
	if signed := (words{rest: w.rest[:min(2, len(w.rest))]}); signed.String() != "" {
		if m := spacedModifier.FindStringSubmatch(signed.String()); m != nil {
			if dashed.MatchString(w.String()) && !strings.EqualFold(w.rest[2], "for") {
				return false, errModifierOrDash
			}
			w.rest = w.rest[len(strings.Fields(m[0])):]
			if !d.modify(m[1] + m[2]) {
				return false, errModifier
			}
			return true, nil
		}
	}
	before := *d
	rest := *w
	inCapitals := w.peek() == strings.ToUpper(w.peek())
	var ok bool
	var example string
	switch {
	case rest.take("IN ORDER"):
		d.InOrder = true
		ok = true
	case strings.IndexAny(rest.peek(), "<>≥≤") == 0:
		d.Hits, ok = rest.span()
		example = "COUNT 5+"
	case rest.take("COUNT", "COUNTING", "HITS", "SUCCESSES"):
		rest.take("ON")
		d.Hits, ok = rest.span()
		example = "COUNT 5+, COUNT 2- or COUNT 8-10"
	case rest.take("RE ROLL", "RE ROLLING"):
		d.Again, ok = rest.span()
		d.Once = ok && rest.take("ONCE")
		example = "REROLL 6 or REROLL 1-2 ONCE"
	case rest.take("EXPLODE", "EXPLODING"):
		d.Explode, ok = rest.span()
		example = "EXPLODE 6"
	case rest.take("BEST", "HIGHEST", "KEEP HIGHEST"):
		d.Keep, ok = rest.number()
		ok = ok && d.Keep > 0
		example = "BEST 2"
	case rest.take("WORST", "LOWEST", "KEEP LOWEST"):
		d.Keep, ok = rest.number()
		ok = ok && d.Keep > 0
		d.Keep = -d.Keep
		example = "WORST 2"
	default:
		return false, nil
	}
	if ok {
		*w = rest
		return true, nil
	} else if inCapitals {
		return false, wrong("After %s a number is needed, as in %s. If it is part of the purpose, put a colon before that.",
			w.peek(), example)
	}
	// A purpose that starts like an option must not undo one that was given.
	*d = before
	return false, nil
}

// faces counts those of a die that are in a span.
func (d Dice) faces(s Span) int { return max(0, min(s.To, d.Sides)-max(s.From, 1)+1) }

func (d Dice) check() error {
	endless := func(s Span) bool { return s.Set() && d.faces(s) > d.Sides/2 }
	picksFaces := d.Hits.Set() || d.Explode.Set() || d.Keep != 0
	needsTotal := d.Modifier != 0 && !d.Hits.Set() || d.Keep != 0 || d.Chart != ""
	switch {
	case d.Again.Set() && d.faces(d.Again) == 0, d.Explode.Set() && d.faces(d.Explode) == 0:
		return wrong("The faces to be rolled again are not on a die of %d sides.", d.Sides)
	case endless(d.Again) && !d.Once, endless(d.Explode):
		return wrong("No more than half of a die's faces can be rolled again, unless it is only ONCE.")
	case d.Again.Set() && d.Explode.Set():
		return wrong("A roll can have REROLL or EXPLODE, but not both.")
	case max(d.Keep, -d.Keep) > d.Count:
		return wrong("There are only %d dice to keep.", d.Count)
	case d.D66 && (picksFaces || d.InOrder):
		return wrong("A d66 is read as tens and units, and in no other way.")
	case d.InOrder && needsTotal:
		return wrong("Dice that are read IN ORDER have no total, so they take no modifier, BEST, WORST or table.")
	}
	return nil
}

// total is the sum, or the count of hits. A d66's modifier moves it along 11 to 66, so that 16 and one is 21.
func (d Dice) total(faces []int) (total int) {
	if d.D66 {
		place := min(35, max(0, (faces[0]-1)*6+faces[1]-1+d.Modifier))
		return (place/6+1)*10 + place%6 + 1
	}
	faces = slices.Sorted(slices.Values(faces))
	if d.Keep > 0 {
		faces = faces[len(faces)-d.Keep:]
	} else if d.Keep < 0 {
		faces = faces[:-d.Keep]
	}
	for _, face := range faces {
		if !d.Hits.Set() {
			total += face
		} else if d.Hits.has(face + d.Modifier) {
			total++
		}
	}
	if d.Hits.Set() {
		return total
	}
	return total + d.Modifier
}
