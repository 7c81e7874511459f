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

// The rules in this file and in contact.go are those of R. J. Gutenkunst's "Desert Deception", The General 18-2.

// Stack is real units that have left the board, and the fakes that stand in for them. Pair 1 is 1a and 1b.
type Stack struct {
	Fakes     []string `json:"fakes"`
	Units     []string `json:"units"`
	Nation    string   `json:"nation,omitempty"`
	Undivided bool     `json:"undivided,omitempty"`
	// Written is true of the plain form, whose owner alone knows the Real fake. If that is only With
	// some units, its twin has the rest.
	Written bool     `json:"written,omitempty"`
	Real    string   `json:"real,omitempty"`
	With    []string `json:"with,omitempty"`
	// Chooser, if any, has yet to say whether the fake in Question is real.
	Chooser  engine.Role `json:"chooser,omitempty"`
	Question string      `json:"question,omitempty"`
	// unsettled is true if what became of it in this letter depends on dice or a secret.
	unsettled bool
}

func (s Stack) known(own bool) Stack {
	known := Stack{
		Fakes: s.Fakes, Units: s.Units, Nation: s.Nation, Undivided: s.Undivided,
		Written: s.Written, Chooser: s.Chooser, Question: s.Question,
	}
	if own {
		known.Real = s.Real
		known.With = s.With
	}
	return known
}

// Divisible reports whether the units may be parted between the fakes.
func (s Stack) Divisible() bool { return len(s.Fakes) == 2 && len(s.Units) > 1 && !s.Undivided }

// Others are the fakes but for one.
func (s Stack) Others(fake string) []string {
	return slices.DeleteFunc(slices.Clone(s.Fakes), func(other string) bool { return other == fake })
}

var fakeLabel = regexp.MustCompile(`^\d{1,2}[abAB]$`)

func (s *Seat) stack(fake string) *Stack {
	return find(s.Stacks, func(stack Stack) bool { return slices.Contains(stack.Fakes, fake) })
}

// release ends any wait for a role that has left the game.
func (s *Seat) release(gone engine.Role) {
	for i, stack := range s.Stacks {
		if stack.Chooser != engine.Public && s.Out {
			s.Stacks[i].Chooser = engine.Public
			s.Stacks[i].Question = ""
		} else if stack.Chooser == gone {
			s.Stacks[i].Chooser = s.Role
		}
	}
}

const (
	fakeExample = "FAKE 1 german FOR 21/5, 21/104. For four fakes, name two pairs. Any REAL or UNDIVIDED goes before FOR."
	mostUnits   = 30
)

var errNoFakes = wrong("This table's box has no fakes. The box desert-deception has.")

// fakeOrders carries out one letter's orders to make fakes and to find them out.
type fakeOrders struct {
	play *play
	me   *Seat
	box  *Box
}

func (o *fakeOrders) fake(w *words) (string, error) {
	if o.box.Pairs == 0 {
		return "", errNoFakes
	}
	units := w.cutFirst("FOR")
	if units == nil || spelling.Mentions(o.play.remark, "real", "undivided") {
		return "", w.errUsage(fakeExample)
	}
	s := Stack{Undivided: w.takeLast("UNDIVIDED")}
	var err error
	s.Units, err = readUnits(units)
	if err != nil {
		return "", err
	}
	with := w.cutFirst("WITH")
	pairs, err := o.readPairs(w, &s)
	if err != nil {
		return "", err
	}
	if err := o.readForm(w, &s); err != nil {
		return "", err
	}
	if with != nil {
		if !s.Written {
			return "", wrong("WITH goes after REAL and its fake. With nothing written down, the stack is divided when it is revealed.")
		}
		s.With, err = s.readDivision(with)
		if err != nil {
			return "", err
		}
	}
	o.me.Stacks = append(o.me.Stacks, s)
	act := Act{Deed: faked, Sight: Sight{Stack: new(s.known(false))}}
	if s.Written {
		act.Glimpses = glimpse(Sight{Stack: &s}, o.me.Role)
	}
	o.play.announce(act)
	return fmt.Sprintf("FAKE %s FOR %s", spelling.List(pairs, "AND"), strings.Join(s.Units, ", ")), nil
}

// secretWord would be told to all, if it were taken for part of a unit's name.
var secretWord = regexp.MustCompile(`(?i)\b(real|undivided|with)\b|\s\d{1,2}[ab]$`)

func readUnits(w *words) ([]string, error) {
	units := w.andList()
	for i, unit := range units {
		if secretWord.MatchString(unit) {
			return nil, wrong("All are told the units' names, and %q may hold more than a name. REAL, WITH and UNDIVIDED go before FOR.",
				unit)
		} else if hasName(units[:i], unit) {
			return nil, wrong("%s is named twice.", unit)
		} else if err := checkName("unit", unit); err != nil {
			return nil, err
		}
	}
	if len(units) < 1 || len(units) > mostUnits {
		return nil, wrong("Name from 1 to %d units, with commas between.", mostUnits)
	}
	return units, nil
}

func (o *fakeOrders) readPairs(w *words, s *Stack) (pairs []int, err error) {
	w.take("PAIR", "PAIRS")
	for n, ok := w.number(); ok; n, ok = w.number() {
		fakes := []string{fmt.Sprint(n, "a"), fmt.Sprint(n, "b")}
		if n < 1 || n > o.box.Pairs {
			return nil, wrong("Each side has the pairs 1 to %d.", o.box.Pairs)
		} else if o.me.stack(fakes[0]) != nil || o.me.stack(fakes[1]) != nil || slices.Contains(pairs, n) {
			return nil, wrong("Your pair %d is in use.", n)
		}
		pairs = append(pairs, n)
		s.Fakes = append(s.Fakes, fakes...)
		w.take("AND")
	}
	for _, other := range o.me.Stacks {
		if i := slices.IndexFunc(s.Units, func(unit string) bool { return hasName(other.Units, unit) }); i >= 0 {
			return nil, wrong("%s is off the board already, under %s. If it is another unit, give it a name of its own.",
				s.Units[i], spelling.List(other.Fakes, "and"))
		}
	}
	if len(pairs) < 1 || len(pairs) > 2 {
		return nil, w.errUsage(fakeExample)
	}
	return pairs, nil
}

// readForm takes the nations in a stack, and any fake that is written down as real.
func (o *fakeOrders) readForm(w *words, s *Stack) error {
	for !w.empty() {
		nation := o.box.nation(w.peek())
		switch {
		case w.take("UNDIVIDED"):
			s.Undivided = true
		case w.take("AS", "AND"):
		case w.take("REAL"):
			s.Written = true
			s.Real = strings.ToLower(w.next())
			if !slices.Contains(s.Fakes, s.Real) {
				return wrong("After REAL, write %s.", spelling.List(s.Fakes, "or"))
			}
		case nation == nil:
			return wrong("%q is not understood here. Before FOR come the pairs, the nation (%s), and any REAL or UNDIVIDED.",
				w.peek(), o.box.nationNames())
		default:
			// One German in a stack is enough.
			w.next()
			if s.Nation == "" || nation.Loses < o.box.nation(s.Nation).Loses {
				s.Nation = nation.Name
			}
		}
	}
	if len(o.box.Nations) == 1 {
		s.Nation = o.box.Nations[0].Name
	}
	if s.Nation == "" && !s.Written {
		return wrong("Before FOR, say whose the units are (%s), which decides the roll. Or write down the real one now, as REAL %s.",
			o.box.nationNames(), s.Fakes[0])
	}
	return nil
}

// readDivision reads the units that are at one fake of a pair, while the rest are at the other.
func (s Stack) readDivision(w *words) (units []string, err error) {
	switch {
	case len(s.Fakes) > 2:
		return nil, wrong("A stack can never be divided among three or four fakes.")
	case s.Undivided:
		return nil, wrong("This stack was declared undivided.")
	}
	typed := w.andList()
	units = slices.DeleteFunc(slices.Clone(s.Units), func(unit string) bool { return !hasName(typed, unit) })
	if len(units) != len(typed) || len(units) == 0 || len(units) == len(s.Units) {
		return nil, wrong("After WITH, name some of the stack, but not all: %s.", strings.Join(s.Units, ", "))
	}
	return units, nil
}

// Nation is units whose owner Loses the choice on a roll of so much or less.
type Nation struct {
	Name  string
	Loses int
}

func (b *Box) nation(typed string) *Nation {
	return find(b.Nations, func(n Nation) bool {
		// The plural of "allied" is "allies".
		stem := cmp.Or(strings.TrimSuffix(n.Name, "d"), "-")
		return sameName(n.Name, typed) || sameName(n.Name+"s", typed) || sameName(stem+"s", typed)
	})
}

func (b *Box) nationNames() string {
	return spelling.List(namesOf(b.Nations, func(n Nation) string { return n.Name }), "or")
}
