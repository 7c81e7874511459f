package engine

// Audit is what one role may know of the dice.
type Audit struct {
	Proof
	// Mark is the journal's hash as of the step. It links Body to the mark before.
	Body, Mark Digest
	// Salt goes only to the role that took the step: with it, others could
	// test guesses at the orders.
	Salt *Digest
	// Opened is the seed, once the game is over.
	Opened *Digest
	// TakenBack is true if all that the step did was to undo another.
	TakenBack bool `json:",omitempty"`
	// Amended is true if a master had the step before played again, and Edited if they changed the position.
	Amended, Edited bool `json:",omitempty"`
}

// Audit lists what a role may know of the last public step.
func (m *Match) Audit(role Role) Audit {
	audit := Audit{Proof: m.Proof, Body: m.Body, Mark: m.Mark, TakenBack: m.TakenBack, Amended: m.Amended, Edited: m.Edited}
	if role != Public && role == m.Mover {
		audit.Salt = new(stepSalt(m.Seed, m.Proof.Step, role))
	}
	if m.State.Status().Over() {
		audit.Opened = new(m.Seed)
	}
	return audit
}

// Salt returns the salt of a step's orders, if one of some seeds is the step's own, and otherwise zero.
func (e Entry) Salt(seeds []Digest) (salt Digest) {
	for _, seed := range seeds {
		if e.Proof != nil && e.Proof.Seed == seed.Commitment() {
			salt = stepSalt(seed, e.Proof.Step, e.Role)
		}
	}
	return salt
}
