package engine

import (
	"errors"
	"fmt"
	"slices"
	"time"
)

// Ledger is what a match keeps beside its game's state. It holds the seed, so
// it is as secret as the state.
type Ledger struct {
	Seed Digest `json:"seed"`
	// Former are the seeds given up on resuming, oldest first.
	Former []Digest `json:"former,omitempty"`
	Roles  []Role   `json:"roles"`
	// Entries is the journal's length, and Head the hash of its last entry.
	Entries int    `json:"entries"`
	Head    Digest `json:"head"`
	// These describe the last public step: its time, the proof of its dice, who took it, and its entry's digest and hash.
	At    time.Time `json:"at"`
	Proof Proof     `json:"proof"`
	Mover Role      `json:"mover,omitempty"`
	Body  Digest    `json:"body"`
	Mark  Digest    `json:"mark"`
	// TakenBack is true if all that the step did was to undo another.
	TakenBack bool `json:"taken_back,omitempty"`
	// Amended is true if the step was a master's playing again of the one before, and Edited if it was their change to the position.
	Amended bool `json:"amended,omitempty"`
	Edited  bool `json:"edited,omitempty"`
	// ReturnedTo is the step whose position the last take-back or amendment went back to.
	ReturnedTo int `json:"returned_to,omitempty"`

	// Draw lists the roles whose offer of a draw stands.
	Draw     []Role `json:"draw,omitempty"`
	Resigned []Role `json:"resigned,omitempty"`
	// Eliminated repeats the Status.
	Eliminated []Role `json:"eliminated,omitempty"`
}

// Seeds lists every seed that the match has had, oldest first.
func (l Ledger) Seeds() []Digest { return append(slices.Clone(l.Former), l.Seed) }

// Out reports whether a role has resigned, forfeited or been eliminated.
func (l Ledger) Out(role Role) bool {
	return slices.Contains(l.Resigned, role) || slices.Contains(l.Eliminated, role)
}

// Playing lists the roles that are not out.
func (l Ledger) Playing() []Role { return slices.DeleteFunc(slices.Clone(l.Roles), l.Out) }

// Match is one playing of a game: a state, and the journal that explains it.
type Match struct {
	State State
	Ledger
}

// Begin starts a match and returns its journal's first entry, which pins the
// set-up and commits to the seed.
func Begin(game Game, setup Setup, seed Digest, at time.Time) (*Match, Entry, error) {
	m := &Match{State: game.Start(), Ledger: Ledger{Seed: seed, Roles: setup.Roles}}
	m.Eliminated = m.State.Status().Eliminated
	e := m.newEntry(Act{Kind: ActStart, At: at})
	e.Digest = setup.digest()
	e.Proof = m.newProof(0)
	if err := m.appendEntry(&e, nil); err != nil {
		return nil, Entry{}, err
	}
	return m, e, nil
}

// Apply carries out an act and returns its journal entry. After an error the
// match must be thrown away.
func (m *Match) Apply(act Act) (Entry, error) {
	if err := m.checkAllowed(act); err != nil {
		return Entry{}, err
	}
	m.PlayBy(act.Version)
	e := m.newEntry(act)
	var events []Event
	switch act.Kind {
	case ActOrders, ActExpire, ActRun, ActTakeBack, ActAmend, ActEdit:
		var err error
		events, err = m.play(act, &e)
		if err != nil {
			return Entry{}, err
		}
	case ActPress:
		e.Digest = act.Press
	case ActResume:
		if act.Seed == (Digest{}) || slices.Contains(m.Seeds(), act.Seed) {
			return Entry{}, errors.New("a game can be resumed only under a new seed")
		}
		m.Former = m.Seeds()
		m.Seed = act.Seed
		e = m.newEntry(act)
		e.Proof = m.newProof(m.Proof.Step + 1)
	case ActOfferDraw:
		m.offerDraw(act.Role)
	case ActRefuseDraw:
		m.Draw = nil
	case ActResign:
		m.resign(act.Role)
	case ActForfeit:
		m.forfeit(act.Role)
	case ActRuling, ActCorrect:
		if err := m.applyRuling(act.Result); err != nil {
			return Entry{}, err
		}
	case ActReplace:
		m.handOver(act.Role)
	case ActReturn:
		m.bringBack(act.Role)
	case ActLook, ActHost, ActEnter:
		e.Orders = act.Lines
	case ActStandIn:
	default:
		return Entry{}, fmt.Errorf("%q is not something that can be done in a game", act.Kind)
	}
	status := m.State.Status()
	m.Eliminated = status.Eliminated
	if status.Over() && act.Kind != ActPress {
		m.Draw = nil
		events = append(events, endEvent{*status.Result})
	}
	if err := m.appendEntry(&e, events); err != nil {
		return Entry{}, err
	}
	return e, nil
}

// checkAllowed says why an act cannot be done at all.
func (m *Match) checkAllowed(act Act) error {
	impersonal := []ActKind{ActExpire, ActRun, ActResume, ActRuling, ActTakeBack, ActEdit, ActCorrect, ActLook, ActHost}
	// Grey press is sent in nobody's name.
	grey := act.Kind == ActPress && act.Role == Public
	switch {
	case !slices.Contains(impersonal, act.Kind) && !grey && !slices.Contains(m.Roles, act.Role):
		return fmt.Errorf("nobody plays the role %q", act.Role)
	case act.Kind == ActPress:
		return nil
	case act.Kind == ActCorrect && !m.State.Status().Over():
		return errors.New("the game has no result to correct")
	case act.Kind != ActCorrect && m.State.Status().Over():
		return errors.New("the game is over")
	case act.Kind == ActAmend:
		return nil // It may be the very step that put the role out.
	case act.Kind == ActReturn && !m.CanReturn(act.Role):
		return fmt.Errorf("the role %s cannot be brought back", act.Role)
	case act.Kind != ActReturn && m.Out(act.Role):
		return fmt.Errorf("the player of %s is out of the game", act.Role)
	}
	return nil
}

// PlayBy has the state follow a version of its rules, if they are Revisable.
func (m *Match) PlayBy(version int) {
	if state, ok := m.State.(Revisable); ok {
		state.PlayBy(version)
	}
}

func (m *Match) play(act Act, e *Entry) ([]Event, error) {
	step := m.Proof.Step + 1
	dice := newStepDice(m.Seed, step, OrdersDigest(stepSalt(m.Seed, step, act.Role), act.Lines))
	var outcome Outcome
	var err error
	switch act.Kind {
	case ActExpire, ActRun:
		outcome, err = m.State.Expire(dice)
	case ActTakeBack:
		outcome = Outcome{Step: true}
		err = m.takeBack(act)
	case ActAmend:
		outcome, err = m.amend(act, dice)
	case ActEdit:
		outcome, err = m.edit(act.Lines)
	default:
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
	e.Digest = dice.orders
	e.Dice = dice.throws
	e.Proof = m.newProof(step)
	e.Proof.Key = stepKey(m.Seed, step)
	e.Proof.Orders = dice.orders
	e.Proof.Secrets = dice.secrets
	e.Proof.Openings = dice.openings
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
	for _, r := range m.Playing() {
		if !slices.Contains(m.Draw, r) {
			return
		}
	}
	m.State.End(Result{Summary: "The players agreed to a draw."})
}

func (m *Match) newEntry(act Act) Entry {
	return Entry{
		Seq: m.Entries, Kind: act.Kind, Role: act.Role, At: act.At.UTC().Truncate(time.Second), Version: act.Version,
		Digest: OrdersDigest(entrySalt(m.Seed, m.Entries, "lines"), act.Lines),
	}
}

func (m *Match) newProof(step int) *Proof {
	return &Proof{Step: step, Next: stepKey(m.Seed, step+1).Commitment(), Seed: m.Seed.Commitment()}
}

// appendEntry records an entry's events and adds it to the journal.
func (m *Match) appendEntry(e *Entry, events []Event) error {
	if err := e.record(events); err != nil {
		return err
	}
	e.EventsDigest = e.eventsDigest(m.Seed)
	if e.Proof == nil {
		e.Hash = Link(m.Head, e.Body())
	} else {
		e.OpenDigest = e.openDigest()
		e.Since = e.since(m.Seed, m.Head)
		m.Body = e.Body()
		e.Hash = Link(m.Mark, m.Body)
		m.At = e.At
		m.Proof = *e.Proof
		m.Mover = e.Role
		m.Mark = e.Hash
		m.TakenBack = e.Kind == ActTakeBack
		m.Amended = e.Kind == ActAmend
		m.Edited = e.Kind == ActEdit
		// Reports prove only dice. Text can be long, and is left to the record.
		m.Proof.Secrets = slices.DeleteFunc(slices.Clone(m.Proof.Secrets), func(s Secret) bool { return s.Digest != Digest{} })
		m.Proof.Openings = slices.DeleteFunc(slices.Clone(m.Proof.Openings), func(o Opening) bool { return o.Dice == nil })
	}
	m.Entries++
	m.Head = e.Hash
	return nil
}

// BotOrders asks the game's bot for a role's orders. Its randomness comes from
// the seed, so a restored game gets the same orders and no player can foresee them.
func (m *Match) BotOrders(role Role, skill Skill) []string {
	return m.State.View(role).Bot(botRand(m.Seed, role, m.State.Decision(role)), skill)
}

// EndEvent is the kind of event that ends every finished journal. Its detail is the Result.
const EndEvent = "end"

type endEvent struct{ Result }

func (endEvent) Kind() string      { return EndEvent }
func (endEvent) Witnesses() []Role { return nil }
