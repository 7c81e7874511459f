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

// Contest is one step in finding out a fake.
type Contest struct {
	Owner engine.Role `json:"owner"`
	// Die is the roll for the choice, which the owner Loses on so much or less. Second is the opponent's, among three or four fakes.
	Die     int         `json:"die,omitempty"`
	Loses   int         `json:"loses,omitempty"`
	Second  int         `json:"second,omitempty"`
	Chooser engine.Role `json:"chooser,omitempty"`

	// These are of a reconnaissance. Its Die is rolled only at 2-1.
	Scouts  []string `json:"scouts,omitempty"`
	Screens []string `json:"screens,omitempty"`
	Odds    string   `json:"odds,omitempty"`
	Through bool     `json:"through,omitempty"`

	// These say what was found: where units stand, which fakes are removed, and which are left.
	Real  []Standing `json:"real,omitempty"`
	False []string   `json:"false,omitempty"`
	Left  []string   `json:"left,omitempty"`
}

// Standing is real units, back on the board where a fake was.
type Standing struct {
	Fake  string   `json:"fake"`
	Units []string `json:"units"`
}

// target is a fake that an order names.
type target struct {
	owner *Seat
	*Stack
	fake string
}

func (t target) String() string { return fmt.Sprint(t.owner.Role, " ", t.fake) }

// readTarget takes a fake, which may have its owner before it, from among those of some seats that fit.
func (p *play) readTarget(w *words, owners []engine.Role, fits func(*Stack) bool) (t target, err error) {
	if p.box.Pairs == 0 {
		return t, errNoFakes
	}
	if role := engine.Role(strings.TrimSuffix(strings.ToLower(w.peek()), "'s")); p.seat(role) != nil && len(w.rest) > 1 {
		w.next()
		owners = slices.DeleteFunc(owners, func(r engine.Role) bool { return r != role })
	}
	w.take("FAKE")
	fake := strings.ToLower(w.next())
	var all []string
	for _, role := range owners {
		seat := p.seat(role)
		for i := range seat.Stacks {
			if stack := &seat.Stacks[i]; !stack.unsettled && fits(stack) {
				all = append(all, fmt.Sprint(role, " ", strings.Join(stack.Fakes, ", ")))
				if !slices.Contains(stack.Fakes, fake) {
					continue
				} else if t.owner != nil {
					return t, wrong("Say whose %s it is: %s %s %s", fake, w.verb, role, fake)
				}
				t = target{seat, stack, fake}
			}
		}
	}
	if t.owner == nil {
		err = wrong("%s cannot be used on %q at that point. %s It can be used on: %s.", w.verb, fake, targetRules[w.verb], cmp.Or(strings.Join(all, "; "), "none"))
	}
	return t, err
}

const oneAtATime = "A stack's fakes are resolved one at a time, and its result must be seen before the next."

var targetRules = map[string]string{
	"RESOLVE": "It is for your own fakes, and CONTACT for another's. " + oneAtATime,
	"CONTACT": "It is for another's fakes, and RESOLVE for your own. " + oneAtATime,
	"RECON":   "It is for another's fakes. " + oneAtATime,
	"CHOOSE":  "It is for a fake whose roll has given you the choice.",
}

func idle(s *Stack) bool { return s.Chooser == engine.Public }

// resolve is for an owner who wants to attack, or has made contact with a fake of their own.
func (p *play) resolve(w *words) (string, error) {
	w.verb = "RESOLVE"
	against := w.cut("AGAINST")
	t, err := p.readTarget(w, []engine.Role{p.me.Role}, idle)
	if err = cmp.Or(err, w.end()); err != nil {
		return "", err
	}
	opponent := p.seat(p.after(p.me.Role))
	if against != nil {
		opponent, err = p.other(against.all())
	} else if len(p.playing()) > 2 && !t.Written {
		err = suggest(fmt.Sprintf("RESOLVE %s AGAINST %s", t.fake, opponent.Role), "Say who chooses if the roll goes against you.")
	}
	if err != nil {
		return "", err
	}
	p.contest(t, opponent.Role)
	return "RESOLVE " + t.fake, nil
}

func (p *play) contact(w *words) (string, error) {
	t, err := p.readTarget(w, p.playing(p.me.Role), idle)
	if err = cmp.Or(err, w.end()); err != nil {
		return "", err
	}
	p.contest(t, p.me.Role)
	return "CONTACT " + t.String(), nil
}

// contest reads what was written down, or rolls for who is to choose.
func (p *play) contest(t target, opponent engine.Role) {
	t.unsettled = true
	if p.trial() {
		return
	}
	c := &Contest{Owner: t.owner.Role}
	p.tell(Act{Deed: contested, Name: t.fake, Contest: c})
	if t.Written {
		if t.With != nil {
			p.settleFake(Act{How: unseen}, target{t.owner, t.Stack, t.Real}, true, t.With)
		} else {
			p.settleFake(Act{How: unseen}, t, t.fake == t.Real, nil)
		}
		return
	}
	c.Die = p.dice.Roll(6)
	c.Loses = p.box.nation(t.Nation).Loses
	c.Chooser = t.owner.Role
	if c.Die <= c.Loses && len(t.Fakes) > 2 {
		c.Second = p.dice.Roll(6)
	}
	if c.Die <= c.Loses && (c.Second == 0 || c.Second%2 == 1) {
		c.Chooser = opponent
	}
	t.Chooser = c.Chooser
	t.Question = t.fake
}

// settleFake removes one that is false, or brings the units back. Some of them may be with it, and the rest with its twin.
func (p *play) settleFake(act Act, t target, isReal bool, with []string) {
	c := &Contest{Owner: t.owner.Role}
	others := t.Others(t.fake)
	switch {
	case with != nil:
		c.Real = []Standing{{t.fake, with}, {others[0], slices.DeleteFunc(slices.Clone(t.Units), func(unit string) bool { return slices.Contains(with, unit) })}}
	case isReal:
		c.Real = []Standing{{t.fake, t.Units}}
		c.False = others
	case len(others) == 1:
		c.Real = []Standing{{others[0], t.Units}}
		c.False = []string{t.fake}
	default:
		c.False = []string{t.fake}
		c.Left = others
	}
	t.Fakes = c.Left
	t.Chooser = engine.Public
	t.Question = ""
	t.owner.Stacks = slices.DeleteFunc(t.owner.Stacks, func(s Stack) bool { return s.Fakes == nil })
	act.Deed = resolved
	act.Name = t.fake
	act.Contest = c
	p.tell(act)
}

func (p *play) choose(w *words) (note string, err error) {
	with := w.cutFirst("WITH")
	t, err := p.readTarget(w, p.playing(), func(s *Stack) bool { return s.Chooser == p.me.Role })
	if err != nil {
		return "", err
	}
	w.take("IS")
	isReal := !w.take("FALSE", "FAKE", "DUMMY")
	said := !isReal || w.take("REAL") || with != nil
	var units []string
	switch {
	case !w.empty() || !said && len(t.Fakes) > 2:
		return "", w.lacks(fmt.Sprintf("CHOOSE %s REAL, or CHOOSE %s FALSE", t.Question, t.Question))
	case len(t.Fakes) > 2 && t.fake != t.Question:
		return "", suggest("CHOOSE "+t.Question+" FALSE", "Among three or four fakes, the choice is only whether %s is real.", t.Question)
	case with != nil && !isReal:
		return "", wrong("A fake that is false has no units with it.")
	case with != nil:
		units, err = t.part(with)
		if err != nil {
			return "", err
		}
		note = " WITH " + strings.Join(units, ", ")
	}
	choice := "FALSE"
	if isReal {
		choice = "REAL"
	}
	note = fmt.Sprintf("CHOOSE %s %s%s", t, choice, note)
	p.answered = true
	p.settleFake(Act{}, t, isReal, units)
	return note, nil
}

// chooseByLot gives each of a stack's fakes the same chance, where the chooser's time has run out.
func (p *play) chooseByLot() {
	for i := range p.Seats {
		for _, stack := range slices.Clone(p.Seats[i].Stacks) {
			if !idle(&stack) {
				die := p.dice.Roll(len(stack.Fakes))
				p.settleFake(Act{Random: true, Count: len(stack.Fakes)}, target{&p.Seats[i], p.Seats[i].stack(stack.Question), stack.Question}, die == 1, nil)
				p.News[len(p.News)-1].Contest.Die = die
			}
		}
	}
}

var oddsWord = regexp.MustCompile(`^([1-9]\d{0,2})[-:–]([1-9]\d{0,2})$`)

const reconExample = "RECON 1a BY 21/3, 15/33 SCREENED BY 11H. The odds are by the number of units, unless ODDS 3-1 follows."

func (p *play) recon(w *words) (string, error) {
	odds := w.cut("ODDS")
	screens := w.cut("SCREENED")
	scouts := w.cut("BY", "WITH")
	t, err := p.readTarget(w, p.playing(p.me.Role), idle)
	if err = cmp.Or(err, w.end()); err != nil {
		return "", err
	}
	c := &Contest{Owner: t.owner.Role, Through: true}
	note := "RECON " + t.String()
	if scouts != nil {
		c.Scouts, err = readUnits(scouts)
	}
	ratio := 3
	switch {
	case err != nil:
	case screens != nil && (scouts != nil || odds != nil):
		screens.take("BY")
		ratio, err = c.screen(t.owner, screens, odds)
		note += " at " + c.Odds
	case screens != nil || odds != nil:
		err = w.lacks(reconExample)
	}
	if err != nil {
		return "", err
	}
	t.owner.Screened = append(t.owner.Screened, c.Screens...)
	t.unsettled = ratio >= 2
	if ratio == 2 && !p.trial() {
		c.Die = p.dice.Roll(6)
	}
	c.Through = ratio > 2 || c.Die%2 == 1
	p.tell(Act{Deed: scouted, Name: t.fake, Contest: c})
	if c.Through {
		p.contest(t, p.me.Role)
	}
	return note, nil
}

// screen reads the units that screen a fake, and returns the odds against them, rounded down.
func (c *Contest) screen(owner *Seat, screens, odds *words) (ratio int, err error) {
	c.Screens, err = readUnits(screens)
	if err != nil {
		return 0, err
	}
	if spent := slices.DeleteFunc(slices.Clone(c.Screens), func(unit string) bool { return !has(owner.Screened, unit) }); len(spent) > 0 {
		return 0, wrong("A unit screens once a turn, so leave out %s.", spelling.List(spent, "and"))
	}
	attack := len(c.Scouts)
	defence := len(c.Screens)
	if odds != nil {
		m := oddsWord.FindStringSubmatch(odds.all())
		if m == nil {
			return 0, odds.lacks(reconExample)
		}
		attack, defence = atoi(m[1]), atoi(m[2])
	}
	c.Odds = fmt.Sprint(attack, "-", defence)
	return attack / defence, nil
}
