package engine

// cup is the Dice of one step. It notes what was rolled, for the journal.
type cup struct {
	seed, orders Digest
	step         int
	stream       *Stream
	throws       []Throw
	secrets      []Secret
	openings     []Opening
	hidden       map[string]*Stream
}

func newCup(seed Digest, step int, orders Digest) *cup {
	return &cup{seed: seed, orders: orders, step: step, stream: NewStream(stepKey(seed, step), orders)}
}

func (c *cup) Roll(sides int) int {
	face := c.stream.Roll(sides)
	if n := len(c.throws); n == 0 || c.throws[n-1].Sides != sides {
		c.throws = append(c.throws, Throw{Sides: sides})
	}
	last := &c.throws[len(c.throws)-1]
	last.Faces = append(last.Faces, face)
	return face
}

func (c *cup) Secret(label string) Dice {
	if c.hidden == nil {
		c.hidden = map[string]*Stream{}
	}
	if c.hidden[label] == nil {
		key := subkey(c.seed, c.step, label)
		c.hidden[label] = NewStream(key, c.orders)
		c.secrets = append(c.secrets, Secret{Label: label, Commitment: key.Commitment()})
	}
	return secretCup{c, c.hidden[label]}
}

func (c *cup) Pledge(label string, lines []string) Pledge {
	p := Pledge{Step: c.step, Label: label, Key: subkey(c.seed, c.step, label), Orders: c.orders}
	if c.hidden[label] == nil {
		c.secrets = append(c.secrets, Secret{Label: label, Commitment: p.Key.Commitment(), Digest: p.Digest(lines)})
	}
	return p
}

func (c *cup) Open(o Opening) { c.openings = append(c.openings, o) }

func (c *cup) used() bool { return len(c.throws)+len(c.secrets)+len(c.openings) > 0 }

type secretCup struct {
	*cup
	own *Stream
}

func (s secretCup) Roll(sides int) int { return s.own.Roll(sides) }
