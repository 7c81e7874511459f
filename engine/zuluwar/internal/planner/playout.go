package planner

import "math/rand/v2"

// Column is a British unit. Until the turn that it Arrives, Square is its entry.
type Column struct {
	Square                              Square
	Strength, Full, Artillery, Gatlings int
	Redoubt, Arrives                    int
}

// Impi is the markers in one square, or some of them. With no Strength it is a dummy.
type Impi struct {
	Square            Square
	Strength, Ibuthos int
	// Seems is how strong the British fear that it is.
	Seems int
}

// Position is a whole game, true or guessed.
type Position struct {
	Turn    int
	Columns []Column
	Impis   []Impi
	// Holders is by objective.
	Holders []Side
	// ZuluLost is in strength points, and BritishKills in victory points.
	ZuluLost, Occupied int
	BritishKills       float64
}

// Order is one unit's turn.
type Order struct {
	To Square
	// Firm is to form a redoubt, or for an impi to storm one.
	Firm bool
	// FightUpTo is the largest probe report at which a column stands and fights.
	FightUpTo int
}

// playout is a Position being played out. One is used again for every trial.
type playout struct {
	*Model
	Position
	over   bool
	policy [2]policy
	seed   uint64
	rng    *rand.Rand
	source *rand.PCG

	// known spares the Model's lock.
	known map[uint64]*trials
	// work counts squares weighed, and dice those rolled for every kind of battle met.
	work, dice int

	orders []Order
	forces []force
	placed []bool
}

func (m *Model) newPlayout() *playout {
	source := rand.NewPCG(0, 0)
	return &playout{Model: m, source: source, rng: rand.New(source), known: map[uint64]*trials{}}
}

func (c *playout) reset(p *Position, seed uint64) {
	old := c.Position
	c.Position = *p
	c.over = false
	c.seed = seed
	c.Columns = reuse(old.Columns, p.Columns)
	c.Impis = reuse(old.Impis, p.Impis)
	c.Holders = reuse(old.Holders, p.Holders)
	c.source.Seed(seed, 1)
}

func reuse[T any](room, things []T) []T { return append(room[:0], things...) }

// luck is a number that depends only on the trial, the turn and the place, so
// that plans compared in one trial meet the same fortune.
func (c *playout) luck(sq Square, kind uint64) int {
	x := c.seed ^ uint64(c.Turn)<<40 ^ uint64(sq)<<20 ^ kind
	for range 2 {
		x = (x ^ x>>29) * 0x9e3779b97f4a7c15
	}
	return int(x >> 40)
}

// force is the British in one square, or those that might gather there.
type force struct {
	square                      Square
	rifles, artillery, gatlings int
	// prize is what the Zulus would score, beyond what they have, by destroying it.
	prize int
	// mobile is the rifles that are free to move next, and open those in no redoubt.
	mobile, open int
}

func (f *force) add(col *Column) {
	f.rifles += col.Strength
	f.artillery += col.Artillery
	f.gatlings += col.Gatlings
	f.prize += 4*(col.Full+col.Artillery+col.Gatlings) - 2*(col.Full-col.Strength)
	if col.Redoubt <= 1 {
		f.mobile += col.Strength
	}
	if col.Redoubt == 0 {
		f.open += col.Strength
	}
}

func (f *force) join(g *force) {
	f.rifles += g.rifles
	f.artillery += g.artillery
	f.gatlings += g.gatlings
	f.prize += g.prize
	f.mobile += g.mobile
	f.open += g.open
}

func (col *Column) onMap() bool { return col.Strength > 0 && col.Arrives == 0 }

func (c *playout) forceAt(sq Square) force {
	f := force{square: sq}
	for i := range c.Columns {
		if col := &c.Columns[i]; col.Square == sq && col.onMap() {
			f.add(col)
		}
	}
	return f
}

func (c *playout) warriorsAt(sq Square) (warriors, ibuthos int) {
	for i := range c.Impis {
		if impi := &c.Impis[i]; impi.Square == sq {
			warriors += impi.Strength
			ibuthos += impi.Ibuthos
		}
	}
	return warriors, ibuthos
}

func (c *playout) battle(f *force, warriors, ibuthos int) *trials {
	guns := coarse.round(f.artillery + 2*f.gatlings)
	rifles := fine.round(f.rifles)
	warriors = fine.round(warriors)
	ibuthos = min(warriors, coarse.round(max(1, ibuthos)))
	key := uint64(guns)<<48 | uint64(rifles)<<32 | uint64(warriors)<<16 | uint64(ibuthos)<<1 | uint64(min(f.open, 1))
	tried := c.known[key]
	c.work += 3
	if tried == nil {
		gatlings := (guns + 1) / 4
		tried = c.battleTrials(Battle{
			Rifles: rifles, Artillery: guns - 2*gatlings, Gatlings: gatlings, Warriors: warriors, Ibuthos: ibuthos, Redoubt: f.open == 0,
		})
		c.known[key] = tried
		c.dice += tried.dice
	}
	return tried
}

// expectedGain is the Zulus' expected gain in points, less the British gain, from a battle.
func (c *playout) expectedGain(f *force, warriors, ibuthos int) float64 {
	if warriors == 0 || f.rifles == 0 {
		return 0
	}
	t := c.battle(f, warriors, ibuthos)
	prize := float64(f.prize)
	for i, o := range c.Objectives {
		if o.Square == f.square && (c.Holders[i] != Zulu || o.Square == c.Capital) {
			prize += 2 * o.Points
		}
	}
	return t.destroyed*prize + 2*(t.british-t.destroyed)*float64(f.rifles) - t.zulu*float64(warriors)*c.killWorth(f.square)
}

func (c *playout) killWorth(sq Square) float64 {
	if c.Natal[sq] {
		return 1
	}
	return 0.5
}

// fight settles a battle. Zulus who neither win nor have a way out fight again.
func (c *playout) fight(sq Square) {
	for round := range uint64(3) {
		f := c.forceAt(sq)
		warriors, ibuthos := c.warriorsAt(sq)
		if f.rifles == 0 || warriors == 0 || c.over {
			return
		}
		each := c.battle(&f, warriors, ibuthos).each
		lost := each[c.luck(sq, round)%len(each)]
		c.hitColumns(sq, int(lost.british*float32(f.rifles)+0.5))
		to := Square(0)
		for _, way := range c.Retreats[sq] {
			if to == 0 && lost.british < 1 && c.forceAt(way).rifles == 0 {
				to = way
			}
		}
		for i := range c.Impis {
			if impi := &c.Impis[i]; impi.Square == sq {
				c.hitImpi(impi, int(lost.zulu*float32(impi.Strength)+0.5), to)
			}
		}
		britishLost := 0
		for _, col := range c.Columns {
			britishLost += col.Full - col.Strength
		}
		c.over = britishLost >= c.BritishLossLimit || c.ZuluLost >= c.ZuluLossLimit
	}
}

func (c *playout) hitImpi(impi *Impi, lost int, to Square) {
	c.ZuluLost += lost
	c.BritishKills += float64(lost) * c.killWorth(impi.Square)
	impi.Strength -= lost
	impi.Seems = impi.Strength
	impi.Ibuthos = min(impi.Ibuthos, (impi.Strength+4)/5)
	if impi.Strength == 0 {
		impi.Square = 0
	} else if to != 0 {
		impi.Square = to
	}
}

func (c *playout) hitColumns(sq Square, hits int) {
	for before := 0; hits > 0 && hits != before; {
		before = hits
		for i := range c.Columns {
			if col := &c.Columns[i]; hits > 0 && col.Square == sq && col.onMap() {
				col.Strength--
				hits--
			}
		}
	}
}

func (c *playout) settleControl() {
	for i, o := range c.Objectives {
		warriors, _ := c.warriorsAt(o.Square)
		if british := c.forceAt(o.Square).rifles > 0; british && warriors == 0 {
			c.Holders[i] = British
		} else if !british && warriors > 0 {
			c.Holders[i] = Zulu
		}
	}
}

// margin is the Zulus' lead in points.
func (c *playout) margin() float64 {
	lead := -c.BritishKills
	for i, o := range c.Objectives {
		if c.Holders[i] == British || o.Square == c.Capital && c.Occupied == 2 {
			lead -= o.Points
		} else if c.Holders[i] == Zulu {
			lead += o.Points
		}
	}
	for _, col := range c.Columns {
		if col.Strength == 0 {
			lead += float64(4 * (col.Full + col.Artillery + col.Gatlings))
		} else {
			lead += float64(2 * (col.Full - col.Strength))
		}
	}
	return lead
}

// run plays a side's orders, then both sides' policies to the end or the horizon.
func (c *playout) run(side Side, orders []Order) {
	const horizon = 18
	last := min(c.Turns, c.Turn+horizon)
	for !c.over && c.Turn <= last {
		if side == Zulu {
			if orders == nil {
				c.joinImpis()
				orders = c.zuluOrders()
			}
			c.zuluTurn(orders)
		} else {
			c.reinforce()
			if orders == nil {
				orders = c.britishOrders()
			}
			c.britishTurn(orders)
			c.Turn++
		}
		side = side.opponent()
		orders = nil
	}
}

// newOrders returns an order for each of n units, and marks none of them placed.
func (c *playout) newOrders(n int) []Order {
	c.orders = append(c.orders[:0], make([]Order, n)...)
	c.placed = append(c.placed[:0], make([]bool, n)...)
	return c.orders
}
