package store

import (
	"crypto/sha256"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Game is a game as it stands. Names are compared without regard to case.
type Game struct {
	Name string `json:"name"`
	// Club is where it was played, if it had ended before it came here.
	Club string `json:"club,omitempty"`
	// Rules, Version, Scenario, SetUpStep, Handicap and Options are pinned when the game starts.
	Rules     string          `json:"rules"`
	Version   int             `json:"version"`
	Scenario  engine.Digest   `json:"scenario"`
	SetUpStep bool            `json:"set_up_step,omitempty"`
	Handicap  engine.Handicap `json:"handicap,omitempty"`
	Options   engine.Options  `json:"options,omitzero"`
	Started   time.Time       `json:"started"`
	// Title is the game's own, if its scenario gives it one.
	Title string `json:"title,omitempty"`
	// Board is the ID of its board, if that is not the usual one.
	Board string `json:"board,omitempty"`

	Arrangements
	// Secret is what the seats' keys derive from. Unlike the seed, it is never opened.
	Secret engine.Digest `json:"secret"`

	Ledger engine.Ledger `json:"ledger"`
	State  []byte        `json:"-"`
	// Status repeats what State says, so that a listing needs no rules.
	Status engine.Status `json:"status"`

	// FileBytes is the size of the files that it keeps.
	FileBytes int64 `json:"file_bytes,omitempty"`

	// Moves counts the times that it had changed hosts when it came here.
	Moves int `json:"moves,omitempty"`

	// Revision counts the changes that the logbook has been told of, and Changed dates the last change.
	Revision int       `json:"revision"`
	Changed  time.Time `json:"changed"`
}

func (g *Game) rawFields() []*[]byte { return []*[]byte{&g.State} }

// Arrangements are all about a game that its journal does not say.
type Arrangements struct {
	Seats []Seat `json:"seats"`
	// Master, if any, rules on it ahead of the club's.
	Master   MemberID   `json:"master,omitempty"`
	Watchers []MemberID `json:"watchers,omitempty"`
	Terms    Terms      `json:"terms"`
	Event    Event      `json:"event,omitzero"`
	Clock    Clock      `json:"clock"`
	// Hold is set while nothing may be played.
	Hold *Hold `json:"hold,omitempty"`
	// Proxies has the commands that the host gave for a master.
	Proxies []Proxy   `json:"proxies,omitempty"`
	Grey    GreyPress `json:"grey,omitzero"`
}

// Proxy is the master for whom the host gave the command in a journal entry. One at another club has only a Name.
type Proxy struct {
	Entry  int      `json:"entry"`
	Member MemberID `json:"member,omitempty"`
	Name   string   `json:"name,omitempty"`
}

// GreyPress counts a game's unsigned press, which enters the journal only when the game is over.
type GreyPress struct {
	// Written numbers the last piece, and Journalled the last that is in the journal.
	Written    int `json:"written,omitempty"`
	Journalled int `json:"journalled,omitempty"`
	// Delayed has the digests of pieces that have yet to go to their readers.
	Delayed []engine.Digest `json:"delayed,omitempty"`
}

// Seat returns a role's seat, or nil.
func (a *Arrangements) Seat(role engine.Role) *Seat {
	return a.firstSeat(func(s Seat) bool { return s.Role == role })
}

// SeatOf returns the first seat that a member holds, or nil.
func (a *Arrangements) SeatOf(id MemberID) *Seat {
	return a.firstSeat(func(s Seat) bool { return id != 0 && s.Member == id })
}

// HasSat reports whether a member holds a seat, or ever did.
func (a *Arrangements) HasSat(id MemberID) bool {
	heldBefore := func(s Seat) bool {
		return slices.ContainsFunc(s.Former, func(t Tenure) bool { return id != 0 && t.Member == id })
	}
	return a.SeatOf(id) != nil || slices.ContainsFunc(a.Seats, heldBefore)
}

func (a *Arrangements) firstSeat(pick func(Seat) bool) *Seat {
	if i := slices.IndexFunc(a.Seats, pick); i >= 0 {
		return &a.Seats[i]
	}
	return nil
}

// ID is the same wherever a game is moved, and whatever it is called there.
func (g Game) ID() engine.Digest { return g.Ledger.Seeds()[0].Commitment() }

// Spec names what is being played, and on what terms.
func (g Game) Spec() GameSpec {
	spec := GameSpec{Rules: g.Rules, Title: g.Title, Board: g.Board, Fog: g.Options.Fog, Terms: g.Terms}
	if g.Board != "" {
		spec.Roles = g.Ledger.Roles
	}
	return spec
}

// Pool names the ratings and the ladder that the game's result counts in.
func (g Game) Pool() string { return g.Spec().Pool() }

// Contenders lists the roles that are still in play, but for any referee.
func (g Game) Contenders() []engine.Role { return g.Options.Contenders(g.Ledger.Playing()) }

// Vacant lists the awaited roles whose seats are on offer.
func (g Game) Vacant() (roles []engine.Role) {
	for _, seat := range g.Seats {
		if !seat.Vacant.IsZero() && g.Status.Lacks(seat.Role) {
			roles = append(roles, seat.Role)
		}
	}
	return roles
}

// Masked reports whether it is still a secret who plays each role.
func (g Game) Masked() bool { return g.Terms.Anonymous && !g.Status.Over() }

// Moved reports whether the game has been handed to another host.
func (g Game) Moved() bool { return g.Hold != nil && g.Hold.Cause == HoldMoved }

// Hold is why a game is stopped.
type Hold struct {
	Cause HoldCause `json:"cause"`
	Since time.Time `json:"since"`
	// Reached is the step that the game is known to have got to, or 0.
	Reached int `json:"reached,omitempty"`
	// Address is that of a moved game's new moderator, if it is known.
	Address string `json:"address,omitempty"`
}

// HoldCause is a kind of Hold.
type HoldCause string

const (
	// HoldBehind is for a restored game that had gone further.
	HoldBehind HoldCause = "behind"
	// HoldDiverged is for a restored game whose history is not the one that its players were told.
	HoldDiverged HoldCause = "astray"
	// HoldPruned is for a restored game of which nothing is known beyond a Gap.
	HoldPruned HoldCause = "pruned"
	// HoldMoved is for a game that was handed to another host.
	HoldMoved HoldCause = "moved"
)

// Games stores the games, running and finished, and their scenarios.
type Games struct{ tx *Tx }

// Games gives access to the games.
func (tx *Tx) Games() Games { return Games{tx} }

// Get returns a game, or ErrNotFound.
func (g Games) Get(name string) (Game, error) {
	return get[Game](g.tx, gamesBucket, gameKey(name))
}

// Has reports whether a name is taken.
func (g Games) Has(name string) bool { return g.tx.bucket(gamesBucket).has(gameKey(name)) }

// Each calls a function for every game in order of name, with one in memory at a time, until it returns an error.
func (g Games) Each(do func(Game) error) error {
	return each(g.tx, gamesBucket, nil, func(_ []byte, game Game) error { return do(game) })
}

// Put stores a game, and brings the indexes up to date.
func (g Games) Put(game Game) error {
	if err := g.indexState(game); err != nil {
		return err
	}
	if err := g.tx.changeIndex(nil, game.indexEntries()); err != nil {
		return err
	}
	return put(g.tx, gamesBucket, gameKey(game.Name), game)
}

// IndexID lets NameOf find a game by its ID.
func (g Games) IndexID(game Game) error {
	id := game.ID()
	return put(g.tx, gameNamesBucket, id[:], game.Name)
}

// NameOf returns what the game with an ID is called, or ErrNotFound.
func (g Games) NameOf(id engine.Digest) (string, error) {
	return get[string](g.tx, gameNamesBucket, id[:])
}

// PutScenario keeps one copy of a scenario, however many games use it.
func (g Games) PutScenario(text []byte) (engine.Digest, error) {
	digest := engine.Digest(sha256.Sum256(text))
	err := put(g.tx, scenariosBucket, digest[:], blob{Data: text})
	return digest, err
}

// Scenario returns a scenario by the digest that PutScenario gave.
func (g Games) Scenario(digest engine.Digest) ([]byte, error) {
	b, err := get[blob](g.tx, scenariosBucket, digest[:])
	return b.Data, err
}
