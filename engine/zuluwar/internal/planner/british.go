package planner

// usualIbutho turns a feared strength into a number of ibuthos.
const usualIbutho = 22

func (c *playout) reinforce() {
	for i := range c.Columns {
		if c.Columns[i].Arrives <= c.Turn {
			c.Columns[i].Arrives = 0
		}
	}
}

func (col *Column) free() bool { return col.onMap() && col.Redoubt <= 1 }

// britishTurn moves the columns, probes, digs in and fights.
func (c *playout) britishTurn(orders []Order) {
	for i, o := range orders {
		col := &c.Columns[i]
		if !col.free() {
			col.Redoubt = max(0, col.Redoubt-1)
			continue
		}
		if o.To != col.Square {
			col.Square = o.To
			col.Redoubt = 0
		}
		for j := range c.Impis {
			if c.Impis[j].Square == o.To && c.Impis[j].Strength == 0 {
				c.Impis[j].Square = 0
			}
		}
		_, ibuthos := c.warriorsAt(o.To)
		reported := max(1, ibuthos+3*(c.luck(o.To, 9)%3-1))
		if col.Redoubt == 0 && (o.Firm || ibuthos > 0 && reported > o.FightUpTo) {
			col.Redoubt = 3
		}
	}
	for i := range c.Columns {
		if col := &c.Columns[i]; col.onMap() && col.Redoubt == 0 {
			c.fight(col.Square)
		}
	}
	c.settleControl()
}

// stays reports whether the policy leaves a column where it stands.
func (c *playout) stays(col *Column) bool {
	for _, o := range c.Objectives {
		if o.Square == col.Square && col.Strength <= c.policy[British].garrison {
			return true
		}
	}
	return col.Square == c.Capital || c.policy[British].holdsStill
}

// britishOrders is the British policy's turn. Free columns in a square move
// together, the strongest stack first.
func (c *playout) britishOrders() []Order {
	orders := c.newOrders(len(c.Columns))
	d := &c.policy[British]
	c.forces = c.forces[:0]
	for i := range c.Columns {
		if col := &c.Columns[i]; !col.free() || c.stays(col) {
			orders[i] = Order{To: col.Square, Firm: true}
			c.placed[i] = true
			c.noteDestination(col, orders[i])
		}
	}
	goal := d.rally
	if c.Turn >= d.setsOut {
		goal = c.Capital
	}
	for first := true; ; first = false {
		stack := c.strongestUnplaced()
		if stack.rifles == 0 {
			return orders
		}
		order := c.britishMarch(stack, goal)
		for i := range c.Columns {
			if col := &c.Columns[i]; !c.placed[i] && col.Square == stack.square {
				orders[i] = order
				c.placed[i] = true
				c.noteDestination(col, order)
			}
		}
		if first && d.gathers && goal == c.Capital {
			goal = order.To
		}
	}
}

// noteDestination notes where a column will end the turn, for those that have yet to choose.
func (c *playout) noteDestination(col *Column, o Order) {
	if !col.onMap() {
		return
	}
	after := *col
	if after.Square != o.To {
		after.Redoubt = 0
	}
	if o.Firm {
		after.Redoubt = 3
	}
	c.forces = append(c.forces, force{square: o.To})
	c.forces[len(c.forces)-1].add(&after)
}

func (c *playout) strongestUnplaced() (best force) {
	for i := range c.Columns {
		if c.placed[i] || c.Columns[i].Square == best.square {
			continue
		}
		stack := force{square: c.Columns[i].Square}
		for j := i; j < len(c.Columns); j++ {
			if !c.placed[j] && c.Columns[j].Square == stack.square {
				stack.add(&c.Columns[j])
			}
		}
		if stack.rifles > best.rifles {
			best = stack
		}
	}
	return best
}

// britishMarch weighs each square in reach, in the open and dug in.
func (c *playout) britishMarch(stack force, goal Square) Order {
	d := &c.policy[British]
	reach := c.Reach[British][stack.square]
	if len(reach) > 0 && d.randomShare > 0 && c.rng.Float64() < d.randomShare {
		return Order{To: reach[c.rng.IntN(len(reach))]}
	}
	best := Order{}
	bestScore := -1e9
	for n := -1; n < len(reach); n++ {
		f := stack
		if n >= 0 {
			f.square = reach[n]
			f.open = stack.rifles
		}
		order, score := c.evaluate(f, stack.square)
		score -= d.turnCost * c.distance(British, f.square, goal)
		if score > bestScore {
			best = order
			bestScore = score
		}
	}
	c.work += 3 * len(reach)
	return best
}

// evaluate is what a stack can expect from ending its move in a square, and how it should stand there.
func (c *playout) evaluate(f force, from Square) (Order, float64) {
	d := &c.policy[British]
	order := Order{To: f.square}
	score := 0.0
	alone := f
	friends := force{square: f.square}
	for j := range c.forces {
		if c.forces[j].square == f.square {
			friends.join(&c.forces[j])
		}
	}
	for i := range c.Columns {
		col := &c.Columns[i]
		if d.gathers && !c.placed[i] && col.Square != from && c.within(British, col.Square, f.square) {
			f.add(col)
			f.open = f.rifles
		}
	}
	f.join(&friends)
	here := 0
	feared := 0
	others := 0
	for i := range c.Impis {
		if impi := &c.Impis[i]; impi.Square != 0 && c.within(Zulu, impi.Square, f.square) {
			others += min(feared, impi.Seems)
			feared = max(feared, impi.Seems)
			if impi.Square == f.square {
				here += impi.Seems
			}
		}
	}
	for i, o := range c.Objectives {
		if o.Square == f.square && c.Holders[i] != British {
			score += o.Points
		}
	}
	if gain := -c.expectedGain(&f, here, 1+here/usualIbutho); here > 0 && gain > max(0, d.leastGain) {
		score += gain / 2
		order.FightUpTo = 4 + here/usualIbutho
	} else if here > 0 {
		score -= 2 * d.turnCost
	}
	feared += others / 2
	// The Zulus' gain counts against the whole force, but only this stack's share is its own concern.
	risk := func(f *force) float64 {
		lost := d.caution * max(0, c.expectedGain(f, feared, 1+feared/usualIbutho))
		return lost * float64(alone.rifles) / float64(alone.rifles+friends.rifles)
	}
	inOpen := risk(&f)
	f.open = friends.open
	if inOpen > 0 && alone.open > 0 && f.open == 0 {
		delay := 2 * d.turnCost
		if f.square == c.Capital || f.square == d.rally && c.Turn+3 <= d.setsOut {
			delay = 0
		}
		if dug := risk(&f) + delay; dug < inOpen {
			order.Firm = true
			inOpen = dug
		}
	}
	order.Firm = order.Firm || friends.rifles > 0 && friends.open == 0 && inOpen > 0
	return order, score - inOpen
}
