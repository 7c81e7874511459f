// Package enginetest holds any game to the engine's contract, by playing it at
// random from fixed seeds. A failure names its seed, and comes again on every run.
//
// A game that passes never sticks, always ends, accepts its own orders, survives
// saving and replay, and rolls only dice that can be checked. It also keeps its
// secrets: at every point it is set beside a twin whose hidden parts have been
// changed, and each role must be unable to tell the two apart.
//
// The suite needs only the rules. Package cmd/app/apptest runs it on a game's
// letters and pictures too.
package enginetest

import (
	"bytes"
	"errors"
	"fmt"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Disguise returns a saved state changed at random in every way that a role must
// not know, and in no other. Write it from the rulebook and not from the view, or
// it will repeat the view's mistakes.
type Disguise func(saved []byte, role engine.Role, rng *rand.Rand) ([]byte, error)

// Suite is a game to be tested.
type Suite struct {
	Rules engine.Rules
	Setup engine.Setup
	// Games is how many to play, and MaxActs how long one may run.
	Games, MaxActs int
	// Skill is that of the bot, which plays some of the turns.
	Skill engine.Skill
	// Disguise hides the game's secrets. It may be nil only if the game has none.
	Disguise Disguise
	// Render, if set, returns everything that a player would be sent for a view.
	Render func(engine.View) ([]byte, error)
}

// Check plays the games and returns the first breach of the contract: a game
// that sticks or never ends, legal orders refused, a state that does not
// survive saving or replay, a die that cannot be checked, or a secret leaked.
func (s Suite) Check() error {
	game, err := s.Rules.Open(s.Setup)
	if err != nil {
		return fmt.Errorf("opening the scenario: %w", err)
	}
	disguises := 0
	for seed := range s.Games {
		p := playthrough{Suite: s, game: game, rng: rand.New(rand.NewPCG(uint64(seed), 1))}
		if err := p.play(seed); err != nil {
			return fmt.Errorf("seed %d, after %d journal entries: %w", seed, len(p.journal), err)
		}
		disguises += p.disguises
	}
	if disguises == 0 && s.Disguise != nil {
		return errors.New("the disguise never changed a state, so secrecy went untested")
	}
	return nil
}

// playthrough is one game of the suite.
type playthrough struct {
	Suite
	game    engine.Game
	rng     *rand.Rand
	match   *engine.Match
	journal []engine.Entry
	// disguises counts the times that the disguise changed something.
	disguises int
}

func (p *playthrough) play(n int) error {
	seed := engine.Digest{}.Sign(fmt.Sprint("conformance ", n))
	match, first, err := engine.Begin(p.game, p.Setup, seed, time.Unix(0, 0))
	if err != nil {
		return err
	}
	p.match = match
	p.journal = []engine.Entry{first}
	// Bots press on to a result, and random play finds the odd corners.
	botShare := float64(n%3) / 2
	for !match.State.Status().Over() {
		if len(p.journal) > p.MaxActs {
			return errors.New("the game does not end")
		}
		if err := p.turn(botShare); err != nil {
			return err
		}
	}
	if err := p.keepsSecrets(engine.Act{}); err != nil {
		return err
	}
	return p.replays(seed)
}

// turn plays one act, and checks the game before and after it.
func (p *playthrough) turn(botShare float64) error {
	before, err := p.match.State.Save()
	if err != nil {
		return err
	}
	// Playing on from the saved form shows up anything that saving loses.
	p.match.State, err = p.game.Restore(before)
	if err != nil {
		return err
	}
	act, err := p.choose(botShare)
	if err != nil {
		return err
	}
	if err := p.keepsSecrets(act); err != nil {
		return err
	}
	after, err := p.match.State.Save()
	if err != nil {
		return err
	}
	if !bytes.Equal(before, after) {
		return errors.New("restoring, viewing or checking changed the state")
	}
	status := p.match.State.Status()
	if declared := p.Rules.About().ShapeAt(status); declared != status.StepShape() {
		return fmt.Errorf("the rules declare the shape of %s, but their status is one of %s", declared, status.StepShape())
	}
	if (status.Sealed || !status.Awaits(act.Role)) && act.Kind == engine.ActOrders {
		if err := p.goesUnnoticed(before, act); err != nil {
			return err
		}
	}
	promised := p.match.Proof.Next
	decision := p.match.State.Decision(act.Role)
	entry, err := p.match.Apply(act)
	if err != nil {
		return fmt.Errorf("playing %q: %w", act.Lines, err)
	}
	p.journal = append(p.journal, entry)
	stepped := entry.Proof != nil
	switch {
	case !stepped && status.Awaits(act.Role):
		return p.canHoldBack(act)
	case !stepped:
		return nil
	case act.Kind == engine.ActOrders && status.Sealed:
		return errors.New("sealed orders made a step")
	case act.Kind == engine.ActOrders && p.match.State.Decision(act.Role) == decision:
		return errors.New("a step left its player at the same decision point, so the letter could be played twice")
	}
	return checkDice(entry, promised)
}

// canHoldBack checks that a role whose sealed orders were awaited, and are complete, is awaited again if
// it says that it is not ready after all, or if it sends the same orders with a wrong one after them.
func (p *playthrough) canHoldBack(act engine.Act) error {
	if status := p.match.State.Status(); !status.Sealed || status.Over() {
		return nil
	}
	letters := [][]string{{engine.NotReady}}
	if len(act.Lines) > 0 {
		mistyped := slices.Concat(act.Lines, []string{act.Lines[0] + " xyzzy 9999"})
		if p.match.State.View(act.Role).Check(mistyped).With(engine.Wrong) != nil {
			letters = append(letters, mistyped)
		}
	}
	saved, err := p.match.State.Save()
	if err != nil {
		return err
	}
	for _, act.Lines = range letters {
		twin, err := p.game.Restore(saved)
		if err != nil {
			return err
		}
		if _, err := p.applyTo(twin, act); err != nil {
			return fmt.Errorf("playing %q for %s: %w", act.Lines, act.Role, err)
		}
		if !twin.Status().Awaits(act.Role) {
			return fmt.Errorf("%q does not make the game wait for %s", act.Lines, act.Role)
		}
	}
	return nil
}

// applyTo plays an act on a copy of the state, under the real match's dice.
func (p *playthrough) applyTo(state engine.State, act engine.Act) (engine.Entry, error) {
	twin := engine.Match{State: state, Ledger: p.match.Ledger}
	return twin.Apply(act)
}

// choose picks the next act. The bot writes botShare of the orders, and now and then a deadline passes.
func (p *playthrough) choose(botShare float64) (engine.Act, error) {
	status := p.match.State.Status()
	playing := p.match.Playing()
	waiting := status.WaitingFor
	act := engine.Act{Kind: engine.ActExpire, At: time.Unix(int64(len(p.journal)), 0)}
	switch {
	case len(waiting) == 0 && !status.Sealed:
		return act, errors.New("the game is stuck: it is not over and waits for nobody")
	case len(waiting) == 0:
		act.Kind = engine.ActRun
		return act, nil
	case p.rng.IntN(30) == 0:
		return act, nil
	}
	// Whoever is not awaited may still have something to say.
	act.Kind = engine.ActOrders
	act.Role = playing[p.rng.IntN(len(playing))]
	if !slices.Contains(waiting, act.Role) && p.rng.IntN(3) == 0 {
		act.Lines = p.match.State.View(act.Role).Random(p.rng)
	}
	if act.Lines == nil {
		act.Role = waiting[p.rng.IntN(len(waiting))]
	}
	view := p.match.State.View(act.Role)
	switch {
	case act.Lines != nil:
	case p.rng.Float64() < botShare:
		act.Lines = view.Bot(p.rng, p.Skill)
	default:
		act.Lines = view.Random(p.rng)
	}
	reading := view.Check(act.Lines)
	if len(act.Lines) == 0 || reading.OutOfTurn || len(reading.With(engine.Accepted)) != len(act.Lines) {
		return act, fmt.Errorf("the view for %s refuses its own orders: %+v", act.Role, reading)
	}
	return act, nil
}

func checkDice(entry engine.Entry, promised engine.Digest) error {
	if entry.Proof.Key.Commitment() != promised {
		return errors.New("the key rolled under is not the one committed to")
	}
	return entry.Proof.CheckDice(entry.Dice)
}

func (p *playthrough) replays(seed engine.Digest) error {
	seeds := []engine.Digest{seed}
	again, err := engine.Replay(p.game, p.Setup, seeds, p.journal, nil)
	if err != nil {
		return err
	}
	if err := engine.Examine(p.Setup, seeds, p.journal); err != nil {
		return err
	}
	want, err := p.match.State.Save()
	if err != nil {
		return err
	}
	got, err := again.State.Save()
	if err != nil {
		return err
	}
	if !bytes.Equal(got, want) {
		return errors.New("the journal replays to a different state")
	}
	return nil
}
