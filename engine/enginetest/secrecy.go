package enginetest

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
func (p *playthrough) keepsSecrets(next engine.Act) error {
	saved, err := p.match.State.Save()
	if err != nil {
		return err
	}
	for _, role := range append(slices.Clip(p.Setup.Roles), engine.Public) {
		disguised, err := p.disguise(saved, role)
		if err != nil {
			return fmt.Errorf("disguising the game for the role %q: %w", role, err)
		}
		if err := p.compareTwins(saved, disguised, role, next); err != nil {
			return fmt.Errorf("checking that no secret reaches the role %q: %w", role, err)
		}
	}
	return nil
}

// disguise leaves a game with no secrets as it is. Its twins must still look alike, and its letters must still render.
func (p *playthrough) disguise(saved []byte, role engine.Role) ([]byte, error) {
	if p.Disguise == nil {
		return saved, nil
	}
	return p.Disguise(saved, role, p.rng)
}

func (p *playthrough) restoreBoth(savedA, savedB []byte) (a, b engine.State, err error) {
	a, err = p.game.Restore(savedA)
	if err != nil {
		return nil, nil, err
	}
	b, err = p.game.Restore(savedB)
	return a, b, err
}

func (p *playthrough) compareTwins(saved, disguised []byte, role engine.Role, next engine.Act) error {
	a, b, err := p.restoreBoth(saved, disguised)
	if err != nil {
		return err
	}
	resaved, err := b.Save()
	if err != nil {
		return err
	}
	if !bytes.Equal(resaved, saved) {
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
	seenA, err := p.witness(a, next)
	if err != nil {
		return err
	}
	seenB, err := p.witness(b, next)
	if err != nil {
		return err
	}
	if !reflect.DeepEqual(seenA, seenB) || a.Status().Over() {
		return nil
	}
	return p.lookAlike(a, b, role)
}

// goesUnnoticed checks that sealed orders, or any sent while waiting, show nothing
// to anyone else, unless they are a public step or end the game.
func (p *playthrough) goesUnnoticed(saved []byte, act engine.Act) error {
	before, after, err := p.restoreBoth(saved, saved)
	if err != nil {
		return err
	}
	entry, err := p.applyTo(after, act)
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
func (p *playthrough) witness(state engine.State, act engine.Act) ([]engine.Recorded, error) {
	entry, err := p.applyTo(state, act)
	if err != nil {
		return nil, err
	}
	hidden := func(e engine.Recorded) bool { return e.Witnesses != nil && !slices.Contains(e.Witnesses, act.Role) }
	return slices.DeleteFunc(entry.Events, hidden), nil
}

// lookAlike checks that nothing which a role is given tells two states apart.
func (p *playthrough) lookAlike(a, b engine.State, role engine.Role) error {
	viewA := a.View(role)
	viewB := b.View(role)
	seed := p.rng.Uint64()
	botOrders := func(view engine.View) []string { return view.Bot(rand.New(rand.NewPCG(seed, 0)), p.Skill) }
	switch {
	case !reflect.DeepEqual(a.Status().KnownTo(role), b.Status().KnownTo(role)) || a.Decision(role) != b.Decision(role):
		return errors.New("the status or decision point differs")
	case !reflect.DeepEqual(viewA, viewB):
		return fmt.Errorf("the views differ:\n%+v\n%+v", viewA, viewB)
	case !slices.Equal(botOrders(viewA), botOrders(viewB)):
		return errors.New("the bot's orders differ")
	case p.Render == nil:
		return nil
	}
	pageA, err := p.Render(viewA)
	if err != nil {
		return fmt.Errorf("rendering a report: %w", err)
	}
	pageB, err := p.Render(viewB)
	if err != nil {
		return fmt.Errorf("rendering a report: %w", err)
	}
	if !bytes.Equal(pageA, pageB) {
		return errors.New("the reports differ")
	}
	return nil
}
