package engine

// stepDice is the Dice of one step. It notes what was rolled, for the journal.
type stepDice struct {
	seed, orders Digest
	step         int
	stream       *Stream
	throws       []Throw
	secrets      []Secret
	openings     []Opening
	hidden       map[string]*Stream
}

func newStepDice(seed Digest, step int, orders Digest) *stepDice {
	return &stepDice{seed: seed, orders: orders, step: step, stream: NewStream(stepKey(seed, step), orders)}
}

func (d *stepDice) Roll(sides int) int {
	face := d.stream.Roll(sides)
	if n := len(d.throws); n == 0 || d.throws[n-1].Sides != sides {
		d.throws = append(d.throws, Throw{Sides: sides})
	}
	last := &d.throws[len(d.throws)-1]
	last.Faces = append(last.Faces, face)
	return face
}

func (d *stepDice) Secret(label string) Dice {
	if d.hidden == nil {
		d.hidden = map[string]*Stream{}
	}
	if d.hidden[label] == nil {
		key := subkey(d.seed, d.step, label)
		d.hidden[label] = NewStream(key, d.orders)
		d.secrets = append(d.secrets, Secret{Label: label, Commitment: key.Commitment()})
	}
	return secretDice{stepDice: d, own: d.hidden[label]}
}

func (d *stepDice) Pledge(label string, lines []string) Pledge {
	p := Pledge{Step: d.step, Label: label, Key: subkey(d.seed, d.step, label), Orders: d.orders}
	if d.hidden[label] == nil {
		d.secrets = append(d.secrets, Secret{Label: label, Commitment: p.Key.Commitment(), Digest: p.Digest(lines)})
	}
	return p
}

func (d *stepDice) Open(o Opening) { d.openings = append(d.openings, o) }

func (d *stepDice) used() bool { return len(d.throws)+len(d.secrets)+len(d.openings) > 0 }

type secretDice struct {
	*stepDice
	own *Stream
}

func (s secretDice) Roll(sides int) int { return s.own.Roll(sides) }
