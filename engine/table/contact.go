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
	// Die is the roll for the choice, which the owner Loses on so much or less. Second is the
	// opponent's, among three or four fakes.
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

// readTarget reads the name of a fake, which may have its owner's before it. It must be in a stack that fits, of
// one of some owners.
func (o *fakeOrders) readTarget(w *words, owners []engine.Role, fits func(*Stack) bool) (t target, err error) {
	if o.box.Pairs == 0 {
		return t, errNoFakes
	}
	if role := typedRole(w.peek()); o.play.seat(role) != nil && len(w.rest) > 1 {
		w.next()
		owners = slices.DeleteFunc(owners, func(r engine.Role) bool { return r != role })
	}
	w.take("FAKE")
	fake := strings.ToLower(w.next())
	var all []string
	for _, role := range owners {
		seat := o.play.seat(role)
		for i := range seat.Stacks {
			if stack := &seat.Stacks[i]; !stack.unsettled && fits(stack) {
				all = append(all, fmt.Sprint(role, " ", strings.Join(stack.Fakes, ", ")))
				if !slices.Contains(stack.Fakes, fake) {
					continue
				} else if t.owner != nil {
					return t, wrong("Say whose %s it is: %s %s %s", fake, w.verb, role, fake)
				}
				t = target{owner: seat, Stack: stack, fake: fake}
			}
		}
	}
	if t.owner == nil {
		return t, wrong("%s cannot be used on %q at that point. %s It can be used on: %s.",
			w.verb, fake, targetRules[w.verb], cmp.Or(strings.Join(all, "; "), "none"))
	}
	return t, nil
}

const oneAtATime = "A stack's fakes are resolved one at a time, and its result must be seen before the next."

var targetRules = map[string]string{
	"RESOLVE": "It is for your own fakes, and CONTACT for another's. " + oneAtATime,
	"CONTACT": "It is for another's fakes, and RESOLVE for your own. " + oneAtATime,
	"RECON":   "It is for another's fakes. " + oneAtATime,
	"CHOOSE":  "It is for a fake whose roll has given you the choice.",
}

func awaitsNoChoice(s *Stack) bool { return s.Chooser == engine.Public }

// resolve is for an owner who wants to attack, or has made contact with a fake of their own.
func (o *fakeOrders) resolve(w *words) (string, error) {
	w.verb = "RESOLVE"
	against := w.cut("AGAINST")
	t, err := o.readTarget(w, []engine.Role{o.me.Role}, awaitsNoChoice)
	if err != nil {
		return "", err
	}
	if err := w.expectEnd(); err != nil {
		return "", err
	}
	opponent := o.play.seat(o.play.nextInPlay(o.me.Role))
	if against != nil {
		opponent, err = o.play.readOtherSeat(against.all())
	} else if len(o.play.playing()) > 2 && !t.Written {
		err = suggest(fmt.Sprintf("RESOLVE %s AGAINST %s", t.fake, opponent.Role), "Say who chooses if the roll goes against you.")
	}
	if err != nil {
		return "", err
	}
	o.contest(t, opponent.Role)
	return "RESOLVE " + t.fake, nil
}

func (o *fakeOrders) contact(w *words) (string, error) {
	t, err := o.readTarget(w, o.play.playing(o.me.Role), awaitsNoChoice)
	if err != nil {
		return "", err
	}
	if err := w.expectEnd(); err != nil {
		return "", err
	}
	o.contest(t, o.me.Role)
	return "CONTACT " + t.String(), nil
}

// contest reads what was written down, or rolls for who is to choose.
func (o *fakeOrders) contest(t target, opponent engine.Role) {
	t.unsettled = true
	if o.play.isDryRun() {
		return
	}
	c := &Contest{Owner: t.owner.Role}
	o.play.announce(Act{Deed: contested, Name: t.fake, Contest: c})
	if t.Written {
		if t.With != nil {
			o.settleFake(Act{How: unseen}, target{owner: t.owner, Stack: t.Stack, fake: t.Real}, true, t.With)
		} else {
			o.settleFake(Act{How: unseen}, t, t.fake == t.Real, nil)
		}
		return
	}
	c.Die = o.play.dice.Roll(6)
	c.Loses = o.box.nation(t.Nation).Loses
	c.Chooser = t.owner.Role
	if c.Die <= c.Loses && len(t.Fakes) > 2 {
		c.Second = o.play.dice.Roll(6)
	}
	if c.Die <= c.Loses && (c.Second == 0 || c.Second%2 == 1) {
		c.Chooser = opponent
	}
	t.Chooser = c.Chooser
	t.Question = t.fake
}

// settleFake removes one that is false, or brings the units back. Some of them may be with it, and the rest with its twin.
func (o *fakeOrders) settleFake(act Act, t target, isReal bool, with []string) {
	c := &Contest{Owner: t.owner.Role}
	others := t.Others(t.fake)
	switch {
	case with != nil:
		rest := slices.DeleteFunc(slices.Clone(t.Units), func(unit string) bool { return slices.Contains(with, unit) })
		c.Real = []Standing{{Fake: t.fake, Units: with}, {Fake: others[0], Units: rest}}
	case isReal:
		c.Real = []Standing{{Fake: t.fake, Units: t.Units}}
		c.False = others
	case len(others) == 1:
		c.Real = []Standing{{Fake: others[0], Units: t.Units}}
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
	o.play.announce(act)
}

func (o *fakeOrders) choose(w *words) (note string, err error) {
	with := w.cutFirst("WITH")
	t, err := o.readTarget(w, o.play.playing(), func(s *Stack) bool { return s.Chooser == o.me.Role })
	if err != nil {
		return "", err
	}
	w.take("IS")
	isReal := !w.take("FALSE", "FAKE", "DUMMY")
	said := !isReal || w.take("REAL") || with != nil
	var units []string
	switch {
	case !w.empty() || !said && len(t.Fakes) > 2:
		return "", w.errUsage(fmt.Sprintf("CHOOSE %s REAL, or CHOOSE %s FALSE", t.Question, t.Question))
	case len(t.Fakes) > 2 && t.fake != t.Question:
		return "", suggest("CHOOSE "+t.Question+" FALSE", "Among three or four fakes, the choice is only whether %s is real.", t.Question)
	case with != nil && !isReal:
		return "", wrong("A fake that is false has no units with it.")
	case with != nil:
		units, err = t.readDivision(with)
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
	o.play.answered = true
	o.settleFake(Act{}, t, isReal, units)
	return note, nil
}

// chooseByLot gives each of a stack's fakes the same chance, where the chooser's time has run out.
func (o *fakeOrders) chooseByLot() {
	for i := range o.play.Seats {
		owner := &o.play.Seats[i]
		for _, stack := range slices.Clone(owner.Stacks) {
			if awaitsNoChoice(&stack) {
				continue
			}
			die := o.play.dice.Roll(len(stack.Fakes))
			t := target{owner: owner, Stack: owner.stack(stack.Question), fake: stack.Question}
			o.settleFake(Act{Random: true, Count: len(stack.Fakes)}, t, die == 1, nil)
			o.play.News[len(o.play.News)-1].Contest.Die = die
		}
	}
}

var oddsWord = regexp.MustCompile(`^([1-9]\d{0,2})[-:–]([1-9]\d{0,2})$`)

const reconExample = "RECON 1a BY 21/3, 15/33 SCREENED BY 11H. The odds are by the number of units, unless ODDS 3-1 follows."

func (o *fakeOrders) recon(w *words) (string, error) {
	odds := w.cut("ODDS")
	screens := w.cut("SCREENED")
	scouts := w.cut("BY", "WITH")
	t, err := o.readTarget(w, o.play.playing(o.me.Role), awaitsNoChoice)
	if err != nil {
		return "", err
	}
	if err := w.expectEnd(); err != nil {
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
		err = w.errUsage(reconExample)
	}
	if err != nil {
		return "", err
	}
	t.owner.Screened = append(t.owner.Screened, c.Screens...)
	t.unsettled = ratio >= 2
	if ratio == 2 && !o.play.isDryRun() {
		c.Die = o.play.dice.Roll(6)
	}
	c.Through = ratio > 2 || c.Die%2 == 1
	o.play.announce(Act{Deed: scouted, Name: t.fake, Contest: c})
	if c.Through {
		o.contest(t, o.me.Role)
	}
	return note, nil
}

// screen reads the units that screen a fake, and returns the odds against them, rounded down.
func (c *Contest) screen(owner *Seat, screens, odds *words) (ratio int, err error) {
	c.Screens, err = readUnits(screens)
	if err != nil {
		return 0, err
	}
	spent := slices.DeleteFunc(slices.Clone(c.Screens), func(unit string) bool { return !hasName(owner.Screened, unit) })
	if len(spent) > 0 {
		return 0, wrong("A unit screens once a turn, so leave out %s.", spelling.List(spent, "and"))
	}
	attack := len(c.Scouts)
	defence := len(c.Screens)
	if odds != nil {
		m := oddsWord.FindStringSubmatch(odds.all())
		if m == nil {
			return 0, odds.errUsage(reconExample)
		}
		attack = atoi(m[1])
		defence = atoi(m[2])
	}
	c.Odds = fmt.Sprint(attack, "-", defence)
	return attack / defence, nil
}
