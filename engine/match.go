package engine

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"slices"
	"time"
)

// ErrOver is returned for anything but press in a match that has ended.
var ErrOver = errors.New("the game is over")

// Ledger is what a match keeps beside its game's state. It holds the seed, so
// it is as secret as the state.
type Ledger struct {
	Seed  Digest `json:"seed"`
	Roles []Role `json:"roles"`
	// Entries is the journal's length, and Head the hash of its last entry.
	Entries int    `json:"entries"`
	Head    Digest `json:"head"`
	// Proof, Mover and Mark are of the last public step: its dice, who took it,
	// and the hash of its entry.
	Proof Proof  `json:"proof"`
	Mover Role   `json:"mover,omitempty"`
	Mark  Digest `json:"mark"`
	// Draw lists the roles whose offer of a draw stands.
	Draw     []Role `json:"draw,omitempty"`
	Resigned []Role `json:"resigned,omitempty"`
}

// Match is one playing of a game: a state, and the journal that explains it.
type Match struct {
	State State
	Ledger
}

// Begin starts a match and returns its journal's first entry, which pins the
// set-up and commits to the seed.
func Begin(game Game, setup Setup, seed Digest, at time.Time) (*Match, Entry, error) {
	m := &Match{State: game.Start(), Ledger: Ledger{Seed: seed, Roles: setup.Roles}}
	e := m.entry(Act{Kind: ActStart, At: at})
	e.Digest = sha256.Sum256(fmt.Appendf(nil, "%d\n%s\n%t\n%s", setup.Version, JoinRoles(setup.Roles), setup.SetUpStep, setup.Scenario))
	e.Proof = m.proof(0)
	err := m.chain(&e, nil)
	return m, e, err
}

// Apply carries out an act and returns its journal entry. After an error the
// match must be thrown away.
func (m *Match) Apply(act Act) (Entry, error) {
	if act.Kind != ActExpire && !slices.Contains(m.Roles, act.Role) {
		return Entry{}, fmt.Errorf("nobody plays the role %q", act.Role)
	}
	if act.Kind != ActPress && m.State.Status().Over() {
		return Entry{}, ErrOver
	}
	e := m.entry(act)
	var events []Event
	switch act.Kind {
	case ActOrders, ActExpire:
		var err error
		if events, err = m.play(act, &e); err != nil {
			return Entry{}, err
		}
	case ActPress:
	case ActOfferDraw:
		m.offerDraw(act.Role)
	case ActRefuseDraw:
		m.Draw = nil
	case ActResign:
		m.Resigned = append(m.Resigned, act.Role)
		m.Draw = nil
		m.State.Resign(act.Role)
	default:
		return Entry{}, fmt.Errorf("%q is not something that can be done in a game", act.Kind)
	}
	if result := m.State.Status().Result; result != nil && act.Kind != ActPress {
		m.Draw = nil
		events = append(events, ended{*result})
	}
	err := m.chain(&e, events)
	return e, err
}

func (m *Match) play(act Act, e *Entry) ([]Event, error) {
	step := m.Proof.Step + 1
	dice := newCup(m.Seed, step, linesDigest(stepSalt(m.Seed, step, act.Role), act.Lines))
	var outcome Outcome
	var err error
	if act.Kind == ActExpire {
		outcome, err = m.State.Expire(dice)
	} else {
		outcome, err = m.State.Play(act.Role, act.Lines, dice)
	}
	e.Orders = act.Lines
	switch {
	case err != nil:
		return nil, err
	case !outcome.Step && dice.used():
		return nil, errors.New("the rules rolled dice outside a public step")
	case !outcome.Step:
		return outcome.Events, nil
	}
	e.Digest, e.Dice, e.Proof = dice.orders, dice.throws, m.proof(step)
	e.Proof.Key, e.Proof.Orders, e.Proof.Secrets = stepKey(m.Seed, step), dice.orders, dice.secrets
	for _, throw := range dice.throws {
		e.Proof.Rolled += len(throw.Faces)
	}
	// Playing on without agreeing turns an offer down.
	if !slices.Contains(m.Draw, act.Role) {
		m.Draw = nil
	}
	return outcome.Events, nil
}

func (m *Match) offerDraw(role Role) {
	if !slices.Contains(m.Draw, role) {
		m.Draw = append(m.Draw, role)
	}
	for _, r := range m.Roles {
		if !slices.Contains(m.Draw, r) && !slices.Contains(m.Resigned, r) {
			return
		}
	}
	m.State.End(Result{Summary: "The players agreed to a draw."})
}

func (m *Match) entry(act Act) Entry {
	return Entry{
		Seq: m.Entries, Kind: act.Kind, Role: act.Role, At: act.At.UTC().Truncate(time.Second),
		Digest: linesDigest(entrySalt(m.Seed, m.Entries, "lines"), act.Lines),
	}
}

func (m *Match) proof(step int) *Proof {
	return &Proof{Step: step, Next: stepKey(m.Seed, step+1).Commitment(), Seed: m.Seed.Commitment()}
}

func (m *Match) chain(e *Entry, events []Event) error {
	if err := e.seal(m.Seed, m.Head, events); err != nil {
		return err
	}
	m.Entries, m.Head = m.Entries+1, e.Hash
	if e.Proof != nil {
		m.Proof, m.Mover, m.Mark = *e.Proof, e.Role, e.Hash
	}
	return nil
}

// BotOrders asks the game's bot for a role's orders. Its randomness comes from
// the seed, so a restored game gets the same orders and no player can foresee them.
func (m *Match) BotOrders(role Role, skill Skill) []string {
	return m.State.View(role).Bot(botRand(m.Seed, role, m.State.Decision(role)), skill)
}

// Audit is what one role may know of the dice.
type Audit struct {
	Proof
	// Mark is the journal's hash as of the step.
	Mark Digest
	// Salt goes only to the role that took the step: with it, others could
	// test guesses at the orders.
	Salt *Digest
	// Opened is the seed, once the game is over.
	Opened *Digest
}

// Audit lists what a role may know of the last public step.
func (m *Match) Audit(role Role) Audit {
	audit := Audit{Proof: m.Proof, Mark: m.Mark}
	if role != Public && role == m.Mover {
		audit.Salt = new(stepSalt(m.Seed, m.Proof.Step, role))
	}
	if m.State.Status().Over() {
		audit.Opened = new(m.Seed)
	}
	return audit
}

type ended struct{ Result }

func (ended) Kind() string      { return "end" }
func (ended) Witnesses() []Role { return nil }
