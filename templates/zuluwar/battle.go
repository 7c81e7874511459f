package zuluwar

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/zuluwar"
)

// placedBattle is a battle with the map that names its squares, and its story.
type placedBattle struct {
	zuluwar.Battle
	Board *zuluwar.Board
	Place string
	// Defenders names the columns, and Weapons adds them up.
	Defenders []string
	zuluwar.Weapons
	InRedoubt bool
	// Charges leaves out the middle of a long battle.
	Charges []charge
}

// charge is one segment, told as what became of the horns.
type charge struct {
	Number int
	// Skipped counts the charges left out just before this one.
	Skipped int
	Stages  []stage
	// FireLost and Broken are the points and ibuthos stopped on the way in, and
	// Reached and Closed those that came through.
	FireLost, Broken, Reached, Closed int
	// Rounds counts those of melee.
	Rounds      int
	BritishLost int
	// Trapped says that the Zulus then had no way out, and Withdrawal is any British try at one.
	Trapped    bool
	Withdrawal *zuluwar.Attempt
	// Fallen names the columns wiped out.
	Fallen []string
}

// stage is the points still charging in the left horn, the chest and the right horn.
type stage struct {
	Name  string
	Horns [3]hornStrength
}

type hornStrength struct {
	Points, Ibuthos int
	// Share is a percentage of the strongest horn at the start of the battle.
	Share int
}

func placeBattle(v *zuluwar.View, b zuluwar.Battle) placedBattle {
	const maxCharges = 4
	p := placedBattle{Battle: b, Board: v.Scenario.Board, Place: v.Scenario.Board.Name(b.Square), InRedoubt: true}
	for _, c := range b.British {
		p.Defenders = append(p.Defenders, c.Name)
		p.InRedoubt = p.InRedoubt && c.Redoubt > 0
		p.Artillery += c.Artillery
		p.Gatlings += c.Gatlings
		p.Rifles += c.Strength
	}
	f := &battleTracker{strength: map[string]int{}}
	for _, ibutho := range b.Zulu {
		f.strength[ibutho.Name] = ibutho.Strength
	}
	for i, segment := range b.Segments {
		c := f.follow(segment)
		c.Number = i + 1
		if c.Number == len(b.Segments) {
			c.Skipped = i - len(p.Charges)
		}
		if c.Number < maxCharges || c.Number == len(b.Segments) {
			p.Charges = append(p.Charges, c)
		}
	}
	return p
}

// battleTracker follows the ibuthos through a battle's record.
type battleTracker struct {
	strength map[string]int
	// horn holds the ibuthos still in the charge, by their place on the page.
	horn   map[string]int
	widest int
}

// pagePlace puts the horns, which are recorded chest first, from left to right.
var pagePlace = [...]int{1, 0, 2}

func (f *battleTracker) follow(segment zuluwar.Segment) (c charge) {
	f.horn = map[string]int{}
	for i, horn := range segment.Horns {
		for _, name := range horn.Ibuthos {
			f.horn[name] = pagePlace[i]
		}
	}
	setOut := len(f.horn)
	c.Trapped = segment.Trapped
	c.Withdrawal = segment.Withdrawal
	c.Stages = []stage{f.stage("Set out")}
	for _, fire := range segment.Advance {
		c.FireLost += f.underFire(fire)
		c.Stages = append(c.Stages, f.stage(spelling.Capitalise(fire.Line)+" line"))
	}
	c.Closed = len(f.horn)
	c.Broken = setOut - len(f.horn)
	for _, round := range segment.Melee {
		c.Reached = max(c.Reached, round.Zulu)
		// With no roll, the odds were too low for a melee.
		if round.Roll == 0 {
			break
		}
		c.Rounds++
		f.applyLosses(round.ZuluLosses, round.Checks)
		if round.RedoubtFire != nil {
			f.underFire(*round.RedoubtFire)
		}
		for _, loss := range round.BritishLosses {
			c.BritishLost += loss.Lost
			if loss.Left == 0 {
				c.Fallen = append(c.Fallen, loss.Unit)
			}
		}
	}
	return c
}

func (f *battleTracker) underFire(fire zuluwar.Fire) (lost int) {
	var losses []zuluwar.Loss
	for _, volley := range fire.Volleys {
		lost += volley.Lost
		if volley.Shared == nil && volley.Lost > 0 {
			losses = append(losses, volley.Loss)
		}
		losses = append(losses, volley.Shared...)
	}
	f.applyLosses(losses, fire.Checks)
	return lost
}

func (f *battleTracker) applyLosses(losses []zuluwar.Loss, checks zuluwar.Checks) {
	for _, loss := range losses {
		f.strength[loss.Unit] = loss.Left
		if loss.Left == 0 {
			delete(f.horn, loss.Unit)
		}
	}
	for _, check := range checks.Rolls {
		if check.Failed {
			delete(f.horn, check.Ibutho)
		}
	}
}

func (f *battleTracker) stage(name string) stage {
	s := stage{Name: name}
	for ibutho, horn := range f.horn {
		s.Horns[horn].Points += f.strength[ibutho]
		s.Horns[horn].Ibuthos++
	}
	f.widest = max(f.widest, 1, slices.MaxFunc(s.Horns[:], func(a, b hornStrength) int { return a.Points - b.Points }).Points)
	for i := range s.Horns {
		s.Horns[i].Share = (100*s.Horns[i].Points + f.widest - 1) / f.widest
	}
	return s
}

// Table sets out a charge's stages in columns of characters.
func (c charge) Table() string {
	const row = "  %-15s%11s%11s%11s\n"
	var out strings.Builder
	fmt.Fprintf(&out, row, fmt.Sprint("Charge ", c.Number), "Left horn", "Chest", "Right horn")
	for _, s := range c.Stages {
		var cells [3]string
		for i, horn := range s.Horns {
			cells[i] = "-"
			if horn.Points > 0 {
				cells[i] = fmt.Sprintf("%d (%d)", horn.Points, horn.Ibuthos)
			}
		}
		fmt.Fprintf(&out, row, s.Name, cells[0], cells[1], cells[2])
	}
	return out.String()
}
