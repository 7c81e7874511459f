package planner

// zuluTurn moves the impis and fights their battles.
func (c *playout) zuluTurn(orders []Order) {
	for i, o := range orders {
		if c.Impis[i].Square != 0 {
			c.Impis[i].Square = o.To
		}
	}
	c.settleControl()
	var fought Square
	for i, o := range orders {
		if c.Impis[i].Square != o.To || o.To == fought || c.Impis[i].Strength == 0 {
			continue
		}
		if f := c.forceAt(o.To); f.rifles > 0 && (f.open > 0 || o.Firm || c.luck(o.To, 8)%2 == 0) {
			fought = o.To
			c.fight(o.To)
		}
	}
	c.settleControl()
	if c.over {
		return
	}
	c.Occupied++
	if c.forceAt(c.Capital).rifles == 0 {
		c.Occupied = 0
	}
	c.over = c.Occupied == 2
}

// joinImpis makes one impi of those in a square.
func (c *playout) joinImpis() {
	for i := range c.Impis {
		for j := range i {
			if a, b := &c.Impis[j], &c.Impis[i]; a.Square == b.Square && a.Square != 0 {
				*a = Impi{
					Square: a.Square, Strength: a.Strength + b.Strength, Ibuthos: a.Ibuthos + b.Ibuthos, Seems: max(a.Seems, b.Seems),
				}
				*b = Impi{}
			}
		}
	}
}

// listForces lists the British forces, square by square.
func (c *playout) listForces() {
	c.forces = c.forces[:0]
columns:
	for i := range c.Columns {
		col := &c.Columns[i]
		if !col.onMap() {
			continue
		}
		for j := range c.forces {
			if c.forces[j].square == col.Square {
				c.forces[j].add(col)
				continue columns
			}
		}
		c.forces = append(c.forces, force{square: col.Square})
		c.forces[len(c.forces)-1].add(col)
	}
}

// zuluOrders is the Zulu policy's turn: attacks first, then marches.
func (c *playout) zuluOrders() []Order {
	orders := c.newOrders(len(c.Impis))
	c.listForces()
	for attacked := true; attacked; {
		attacked = c.orderAttack(orders)
	}
	main := 0
	for i := range c.Impis {
		if c.Impis[i].Strength > c.Impis[main].Strength {
			main = i
		}
	}
	for n := range c.Impis {
		// The main impi goes first, so that the others can make for where it will be.
		if i := (main + n) % len(c.Impis); !c.placed[i] && c.Impis[i].Square != 0 {
			orders[i].To = c.zuluMarch(&c.Impis[i], c.zuluGoal(i, main, orders[main].To))
		}
	}
	return orders
}

// orderAttack sends every free impi in reach against the force most worth it, if any.
func (c *playout) orderAttack(orders []Order) bool {
	var target Square
	best := c.policy[Zulu].leastGain
	joins := func(i int, sq Square) bool {
		return !c.placed[i] && c.Impis[i].Strength > 0 && c.within(Zulu, c.Impis[i].Square, sq)
	}
	for j := range c.forces {
		f := &c.forces[j]
		warriors := 0
		ibuthos := 0
		for i := range c.Impis {
			if joins(i, f.square) {
				warriors += c.Impis[i].Strength
				ibuthos += c.Impis[i].Ibuthos
			}
		}
		if gain := c.expectedGain(f, warriors, ibuthos); warriors > 0 && gain > best {
			target = f.square
			best = gain
		}
	}
	for i := range c.Impis {
		if target != 0 && joins(i, target) {
			orders[i] = Order{To: target, Firm: true}
			c.placed[i] = true
		}
	}
	return target != 0
}

// zuluGoal is where an impi would most like to be, allowing for how long it takes to get there.
func (c *playout) zuluGoal(i, main int, mainAt Square) Square {
	impi := &c.Impis[i]
	d := &c.policy[Zulu]
	goal := c.Capital
	best := 0.5
	consider := func(sq Square, worth float64) {
		worth /= 1 + float64(c.turns[Zulu][impi.Square][sq])
		if worth > best {
			goal = sq
			best = worth
		}
	}
	for j := range c.forces {
		f := c.forces[j]
		if !d.guards || impi.Strength == 0 {
			consider(f.square, 2+float64(f.rifles)/8)
		}
		// Those in a redoubt may come out of it.
		f.open = max(f.open, f.mobile)
		consider(f.square, c.expectedGain(&f, impi.Strength, impi.Ibuthos)-d.leastGain)
	}
	if impi.Strength == 0 {
		return goal
	}
	for j, o := range c.Objectives {
		if c.Holders[j] != Zulu && c.forceAt(o.Square).rifles == 0 {
			consider(o.Square, 2*o.Points)
		}
	}
	if d.gathers && i != main {
		consider(mainAt, 15)
	}
	return goal
}

// zuluMarch picks the square that best trades nearness to a goal against the
// danger of being attacked there.
func (c *playout) zuluMarch(impi *Impi, goal Square) Square {
	d := &c.policy[Zulu]
	reach := c.Reach[Zulu][impi.Square]
	if d.holdsStill {
		return impi.Square
	}
	if len(reach) > 0 && d.randomShare > 0 && c.rng.Float64() < d.randomShare {
		if to := reach[c.rng.IntN(len(reach))]; impi.Strength > 0 || c.forceAt(to).rifles == 0 {
			return to
		}
	}
	var few [8]float64
	dangers := few[:0]
	for _, f := range c.forces {
		f.open = f.rifles
		f.square = impi.Square
		dangers = append(dangers, float64(min(f.mobile, 1))*max(0.5, -c.expectedGain(&f, impi.Strength, impi.Ibuthos)))
	}
	best := impi.Square
	bestScore := -1e9
	for n := -1; n < len(reach); n++ {
		to := impi.Square
		if n >= 0 {
			to = reach[n]
		}
		score := -d.turnCost * c.distance(Zulu, to, goal)
		for j := range c.forces {
			if sq := c.forces[j].square; sq == to {
				score -= 1000
			} else if c.within(British, sq, to) {
				score -= d.caution * dangers[j] / 2
			}
		}
		if score > bestScore {
			best = to
			bestScore = score
		}
	}
	c.work += len(reach)
	return best
}
