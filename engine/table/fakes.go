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
	// Written is true of the plain form, whose owner alone knows the Real fake. If that is only With some units, its twin has the rest.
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
	known := Stack{Fakes: s.Fakes, Units: s.Units, Nation: s.Nation, Undivided: s.Undivided, Written: s.Written, Chooser: s.Chooser, Question: s.Question}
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

func (p *play) fake(w *words) (string, error) {
	if p.box.Pairs == 0 {
		return "", errNoFakes
	}
	units := w.cutFirst("FOR")
	if units == nil || spelling.Mentions(p.remark, "real", "undivided") {
		return "", w.lacks(fakeExample)
	}
	s := Stack{Undivided: w.takeLast("UNDIVIDED")}
	var err error
	s.Units, err = readUnits(units)
	if err != nil {
		return "", err
	}
	with := w.cutFirst("WITH")
	pairs, err := p.readPairs(w, &s)
	if err == nil {
		err = p.readForm(w, &s)
	}
	if err == nil && with != nil {
		s.With, err = s.part(with)
		if !s.Written {
			err = wrong("WITH goes after REAL and its fake. With nothing written down, the stack is divided when it is revealed.")
		}
	}
	if err != nil {
		return "", err
	}
	p.me.Stacks = append(p.me.Stacks, s)
	act := Act{Deed: faked, Sight: Sight{Stack: new(s.known(false))}}
	if s.Written {
		act.Glimpses = glimpse(Sight{Stack: &s}, p.me.Role)
	}
	p.tell(act)
	return fmt.Sprintf("FAKE %s FOR %s", spelling.List(pairs, "AND"), strings.Join(s.Units, ", ")), nil
}

// secretWord would be told to all, if it were taken for part of a unit's name.
var secretWord = regexp.MustCompile(`(?i)\b(real|undivided|with)\b|\s\d{1,2}[ab]$`)

func readUnits(w *words) ([]string, error) {
	units := w.andList()
	for i, unit := range units {
		if secretWord.MatchString(unit) {
			return nil, wrong("All are told the units' names, and %q may hold more than a name. REAL, WITH and UNDIVIDED go before FOR.", unit)
		} else if has(units[:i], unit) {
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

func (p *play) readPairs(w *words, s *Stack) (pairs []int, err error) {
	w.take("PAIR", "PAIRS")
	for n, ok := w.number(); ok; n, ok = w.number() {
		fakes := []string{fmt.Sprint(n, "a"), fmt.Sprint(n, "b")}
		if n < 1 || n > p.box.Pairs {
			return nil, wrong("Each side has the pairs 1 to %d.", p.box.Pairs)
		} else if p.me.stack(fakes[0]) != nil || p.me.stack(fakes[1]) != nil || slices.Contains(pairs, n) {
			return nil, wrong("Your pair %d is in use.", n)
		}
		pairs = append(pairs, n)
		s.Fakes = append(s.Fakes, fakes...)
		w.take("AND")
	}
	for _, other := range p.me.Stacks {
		if i := slices.IndexFunc(s.Units, func(unit string) bool { return has(other.Units, unit) }); i >= 0 {
			return nil, wrong("%s is off the board already, under %s. If it is another unit, give it a name of its own.", s.Units[i], spelling.List(other.Fakes, "and"))
		}
	}
	if len(pairs) < 1 || len(pairs) > 2 {
		return nil, w.lacks(fakeExample)
	}
	return pairs, nil
}

// readForm takes the nations in a stack, and any fake that is written down as real.
func (p *play) readForm(w *words, s *Stack) error {
	for !w.empty() {
		nation := p.box.nation(w.peek())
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
			return wrong("%q is not understood here. Before FOR come the pairs, the nation (%s), and any REAL or UNDIVIDED.", w.peek(), p.box.nationNames())
		default:
			// One German in a stack is enough.
			w.next()
			if s.Nation == "" || nation.Loses < p.box.nation(s.Nation).Loses {
				s.Nation = nation.Name
			}
		}
	}
	if len(p.box.Nations) == 1 {
		s.Nation = p.box.Nations[0].Name
	}
	if s.Nation == "" && !s.Written {
		return wrong("Before FOR, say whose the units are (%s), which decides the roll. Or write down the real one now, as REAL %s.", p.box.nationNames(), s.Fakes[0])
	}
	return nil
}

// part reads the units that are at one fake of a pair, while the rest are at the other.
func (s Stack) part(w *words) (units []string, err error) {
	switch {
	case len(s.Fakes) > 2:
		return nil, wrong("A stack can never be divided among three or four fakes.")
	case s.Undivided:
		return nil, wrong("This stack was declared undivided.")
	}
	typed := w.andList()
	units = slices.DeleteFunc(slices.Clone(s.Units), func(unit string) bool { return !has(typed, unit) })
	if len(units) != len(typed) || len(units) == 0 || len(units) == len(s.Units) {
		err = wrong("After WITH, name some of the stack, but not all: %s.", strings.Join(s.Units, ", "))
	}
	return units, err
}

// Nation is units whose owner Loses the choice on a roll of so much or less.
type Nation struct {
	Name  string
	Loses int
}

func (b *Box) nation(typed string) *Nation {
	return find(b.Nations, func(n Nation) bool {
		return same(n.Name, typed) || same(n.Name+"s", typed) || same(cmp.Or(strings.TrimSuffix(n.Name, "d"), "-")+"s", typed)
	})
}

func (b *Box) nationNames() string {
	return spelling.List(named(b.Nations, func(n Nation) string { return n.Name }), "or")
}
