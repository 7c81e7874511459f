package engine

import (
	"errors"
	"fmt"
)

// mostSides is the largest die that a Stream can roll on any machine.
const mostSides = 1<<31 - 1

// Examine checks a journal without its rules: the chain, every commitment and
// every die. It returns a *Flaw for the first entry that is wrong or missing.
// Given no seeds, it checks only what the public could, and passes over asides.
func Examine(setup Setup, seeds []Digest, journal []Entry) error {
	x := examiner{setup: setup, seeds: seeds, last: Proof{Step: -1}, pledged: map[int]Proof{}}
	for seq, e := range journal {
		if err := x.checkEntry(seq, e); err != nil {
			return &Flaw{Entry: seq, Cause: err}
		}
	}
	return nil
}

type examiner struct {
	setup Setup
	// seeds starts with the one in force.
	seeds []Digest
	// last and mark are the proof and the hash of the last step, and head is the hash of the last entry.
	last       Proof
	mark, head Digest
	// pledged has the steps that made secrets.
	pledged map[int]Proof
}

func (x *examiner) checkEntry(seq int, e Entry) error {
	opened := len(x.seeds) > 0
	step := e.Proof != nil
	switch {
	case opened && e.Seq > seq:
		return fmt.Errorf("it is missing, and entry %d stands in its place", e.Seq)
	case opened && e.Seq != seq:
		return fmt.Errorf("it is out of place, being numbered %d", e.Seq)
	case (seq == 0) != (e.Kind == ActStart) || e.Kind == ActStart && !step:
		return errors.New("a journal has one start, which comes first")
	case !step && len(e.Dice) > 0:
		return errors.New("it has dice and no key")
	case !step && !opened:
		return nil
	}
	previous := x.head
	if step {
		if err := x.checkStep(e); err != nil {
			return err
		}
		previous = x.mark
		x.last = *e.Proof
		x.mark = e.Hash
	}
	if opened {
		if err := x.checkOpened(e); err != nil {
			return err
		}
	}
	x.head = e.Hash
	if e.Hash != Link(previous, e.Body()) {
		return errors.New("its hash does not follow from the entry and the one before")
	}
	return nil
}

func (x *examiner) checkStep(e Entry) error {
	p := e.Proof
	keyless := e.Kind == ActStart || e.Kind == ActResume
	switch {
	case p.Step > x.last.Step+1:
		return fmt.Errorf("step %d is missing before it", x.last.Step+1)
	case p.Step != x.last.Step+1:
		return fmt.Errorf("it is out of place after step %d", x.last.Step)
	case e.Kind == ActStart && e.Digest != x.setup.digest():
		return errors.New("the rules, roles or scenario are not those that the game began with")
	case keyless && (p.Key != Digest{} || len(e.Dice)+len(p.Secrets)+len(p.Openings)+p.Rolled != 0):
		return errors.New("it has a key or dice, where nothing may be rolled")
	case !keyless && p.Key.Commitment() != x.last.Next:
		return errors.New("its key is not the one promised by the step before")
	case !keyless && p.Seed != x.last.Seed:
		return errors.New("it commits to another seed than the step before")
	case !keyless && p.Orders != e.Digest:
		return errors.New("its dice were not rolled over the digest of its orders")
	}
	if err := p.CheckDice(e.Dice); err != nil {
		return err
	}
	if p.Secrets != nil {
		x.pledged[p.Step] = *p
	}
	for _, o := range p.Openings {
		if err := o.Check(x.pledged[o.Step]); err != nil {
			return err
		}
	}
	if !e.IsWithheld() && e.OpenDigest != e.openDigest() {
		return errors.New("its public events do not match their digest")
	}
	return nil
}

// CheckDice reports the first of a step's dice that does not follow from its key.
func (p Proof) CheckDice(throws []Throw) error {
	count, err := checkThrows(p.Key, p.Orders, throws)
	if err != nil {
		return err
	}
	if count != p.Rolled {
		return fmt.Errorf("%d dice are shown, and %d were rolled", count, p.Rolled)
	}
	return nil
}

func checkThrows(key, orders Digest, throws []Throw) (count int, err error) {
	stream := NewStream(key, orders)
	for _, throw := range throws {
		if throw.Sides < 1 || throw.Sides > mostSides {
			return 0, fmt.Errorf("no die has %d sides", throw.Sides)
		}
		for _, face := range throw.Faces {
			count++
			if rolled := stream.Roll(throw.Sides); rolled != face {
				return 0, fmt.Errorf("die %d shows %d, and the key gives %d", count, face, rolled)
			}
		}
	}
	return count, nil
}

func (x *examiner) checkOpened(e Entry) error {
	if e.Kind == ActResume {
		if len(x.seeds) == 1 {
			return errors.New("the seed that it takes up is missing")
		}
		x.seeds = x.seeds[1:]
	}
	seed := x.seeds[0]
	salt := entrySalt(x.seeds[0], e.Seq, "lines")
	if p := e.Proof; p != nil {
		if err := p.CheckSeed(seed); err != nil {
			return err
		}
		if e.Kind != ActResume {
			salt = stepSalt(seed, p.Step, e.Role)
		}
	}
	// The start has a digest of the set-up, and press has one of its text, in place of a digest of orders.
	wordless := e.Kind == ActStart || e.Kind == ActPress
	switch {
	case e.IsWithheld() && e.Orders != nil:
		return errors.New("it is marked as withheld, and has orders")
	case e.IsWithheld():
	case wordless && e.Orders != nil, !wordless && e.Digest != OrdersDigest(salt, e.Orders):
		return errors.New("its orders do not match their digest")
	case e.EventsDigest != e.eventsDigest(seed):
		return errors.New("its events do not match their digest")
	case e.Proof != nil && e.Since != e.since(seed, x.head):
		return errors.New("the entries since the step before are not those that it followed")
	}
	return nil
}

// CheckSeed reports whether a step's commitments and keys come from a seed.
func (p Proof) CheckSeed(seed Digest) error {
	switch {
	case p.Seed != seed.Commitment():
		return errors.New("the seed opened is not the one promised")
	case p.Key != Digest{} && p.Key != stepKey(seed, p.Step):
		return errors.New("its key does not come from the seed")
	case p.Next != Digest{} && p.Next != stepKey(seed, p.Step+1).Commitment():
		return errors.New("the next key that it promises does not come from the seed")
	}
	for _, secret := range p.Secrets {
		if secret.Commitment != subkey(seed, p.Step, secret.Label).Commitment() {
			return fmt.Errorf("the key of the secret roll %q does not come from the seed", secret.Label)
		}
	}
	return nil
}
