package conformance

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"

	"github.com/induna/induna/engine"
)

// keepsSecrets sets the game beside a disguised twin, for each role and the public.
func (p *playing) keepsSecrets(next engine.Act) error {
	saved, err := p.match.State.Save()
	if err != nil {
		return err
	}
	for _, role := range append(slices.Clip(p.Setup.Roles), engine.Public) {
		disguised, err := p.Disguise(saved, role, p.rng)
		if err != nil {
			return err
		}
		if err := p.compareTwins(saved, disguised, role, next); err != nil {
			return fmt.Errorf("a secret reaches the role %q: %w", role, err)
		}
	}
	return nil
}

func (p *playing) compareTwins(saved, disguised []byte, role engine.Role, next engine.Act) error {
	a, errA := p.game.Restore(saved)
	b, errB := p.game.Restore(disguised)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	if resaved, err := b.Save(); err == nil && !bytes.Equal(resaved, saved) {
		p.disguises++
	}
	if err := p.lookAlike(a, b, role); err != nil {
		return err
	}
	if next.Kind != engine.ActOrders || next.Role != role {
		return nil
	}
	// The role's own orders may uncover a difference, but only through an event
	// that the role witnesses, or by ending the game.
	seenA, errA := p.witness(a, next)
	seenB, errB := p.witness(b, next)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	if !reflect.DeepEqual(seenA, seenB) || a.Status().Over() {
		return nil
	}
	return p.lookAlike(a, b, role)
}

// goesUnnoticed checks that sealed orders, or any sent while waiting, show nothing
// to anyone else, unless they are a public step or end the game.
func (p *playing) goesUnnoticed(saved []byte, act engine.Act) error {
	before, errBefore := p.game.Restore(saved)
	after, errAfter := p.game.Restore(saved)
	if err := errors.Join(errBefore, errAfter); err != nil {
		return err
	}
	entry, err := (&engine.Match{State: after, Ledger: p.match.Ledger}).Apply(act)
	if err != nil || entry.Proof != nil || after.Status().Over() {
		return err
	}
	for _, role := range append(slices.Clip(p.Setup.Roles), engine.Public) {
		if role == act.Role {
			continue
		}
		if err := p.lookAlike(before, after, role); err != nil {
			return fmt.Errorf("the orders %q, which made no step, show to the role %q: %w", act.Lines, role, err)
		}
	}
	return nil
}

// witness plays an act under the real match's dice and returns what its role saw.
func (p *playing) witness(state engine.State, act engine.Act) ([]engine.Recorded, error) {
	twin := engine.Match{State: state, Ledger: p.match.Ledger}
	entry, err := twin.Apply(act)
	return slices.DeleteFunc(entry.Events, func(e engine.Recorded) bool {
		return e.Witnesses != nil && !slices.Contains(e.Witnesses, act.Role)
	}), err
}

func (p *playing) lookAlike(a, b engine.State, role engine.Role) error {
	viewA := a.View(role)
	viewB := b.View(role)
	seed := p.rng.Uint64()
	switch {
	case !reflect.DeepEqual(a.Status().KnownTo(role), b.Status().KnownTo(role)) || a.Decision(role) != b.Decision(role):
		return errors.New("the status or decision point differs")
	case !reflect.DeepEqual(viewA, viewB):
		return fmt.Errorf("the views differ:\n%+v\n%+v", viewA, viewB)
	case !slices.Equal(viewA.Bot(rand.New(rand.NewPCG(seed, 0)), p.Skill), viewB.Bot(rand.New(rand.NewPCG(seed, 0)), p.Skill)):
		return errors.New("the bot's orders differ")
	case p.Render == nil:
		return nil
	}
	pageA, errA := p.Render(viewA)
	pageB, errB := p.Render(viewB)
	if !bytes.Equal(pageA, pageB) {
		return errors.New("the reports differ")
	}
	return errors.Join(errA, errB)
}
