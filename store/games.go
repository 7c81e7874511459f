package store

import (
	"crypto/sha256"
	"errors"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// Game is a game as it stands. Names are compared without regard to case.
type Game struct {
	Name string `json:"name"`
	// Club is where it was played, if it had ended before it came here.
	Club string `json:"club,omitempty"`
	// Rules, Version, Scenario, SetUpStep and Handicap are pinned when the game starts.
	Rules     string          `json:"rules"`
	Version   int             `json:"version"`
	Scenario  engine.Digest   `json:"scenario"`
	SetUpStep bool            `json:"set_up_step,omitempty"`
	Handicap  engine.Handicap `json:"handicap,omitempty"`
	Started   time.Time       `json:"started"`
	// Title is the game's own, if its scenario gives it one.
	Title string `json:"title,omitempty"`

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

func (g *Game) annexes() []*[]byte { return []*[]byte{&g.State} }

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
}

// Seat returns a role's, or nil.
func (a *Arrangements) Seat(role engine.Role) *Seat {
	return a.firstSeat(func(s Seat) bool { return s.Role == role })
}

// SeatOf returns the first that a member holds, or nil.
func (a *Arrangements) SeatOf(id MemberID) *Seat {
	return a.firstSeat(func(s Seat) bool { return id != 0 && s.Member == id })
}

// HasSat reports whether a member holds a seat, or ever did.
func (a *Arrangements) HasSat(id MemberID) bool {
	return a.SeatOf(id) != nil || a.firstSeat(func(s Seat) bool {
		return slices.ContainsFunc(s.Former, func(t Tenure) bool { return t.Member == id })
	}) != nil
}

func (a *Arrangements) firstSeat(pick func(Seat) bool) *Seat {
	if i := slices.IndexFunc(a.Seats, pick); i >= 0 {
		return &a.Seats[i]
	}
	return nil
}

// ID is the same wherever a game is moved, and whatever it is called there.
func (g Game) ID() engine.Digest { return g.Ledger.Seeds()[0].Commitment() }

// Bill names what is being played, and on what terms.
func (g Game) Bill() Bill { return Bill{Rules: g.Rules, Title: g.Title, Terms: g.Terms} }

// Pool is where its result counts.
func (g Game) Pool() string { return g.Bill().Pool() }

// Vacant lists the awaited roles whose seats are on offer.
func (g Game) Vacant() (roles []engine.Role) {
	for _, seat := range g.Seats {
		if !seat.Vacant.IsZero() && g.Status.Lacks(seat.Role) {
			roles = append(roles, seat.Role)
		}
	}
	return roles
}

// Masked reports whether it must not be told who plays each role.
func (g Game) Masked() bool { return g.Terms.Anonymous && !g.Status.Over() }

// Moved reports whether the game has been handed to another host.
func (g Game) Moved() bool { return g.Hold != nil && g.Hold.Cause == Moved }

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
	// Behind is for a restored game that had gone further.
	Behind HoldCause = "behind"
	// Astray is for a restored game whose history is not the one that its players were told.
	Astray HoldCause = "astray"
	// Moved is for a game that was handed to another host.
	Moved HoldCause = "moved"
)

// Seat is a role and who fills it.
type Seat struct {
	Role engine.Role `json:"role"`
	// Tenure has no Member for a bot. Nor has it in a game that came here as a
	// finished record, which gives a person's Name instead.
	Tenure
	Name string `json:"name,omitempty"`
	// Former are those who held it before, first first.
	Former []Tenure `json:"former,omitempty"`
	// Key numbers the seat's current key. Those under Floor have been withdrawn.
	Key   int `json:"key"`
	Floor int `json:"floor,omitempty"`
	// Decision is the decision point that the current key was issued for.
	Decision int `json:"decision"`

	// StandIn is true while the bot is to give the orders that its holder did not.
	StandIn bool `json:"stand_in,omitempty"`
	// Vacancy numbers an offer of the seat. If it has been Vacant since some time, the game waits for a taker.
	Vacancy int       `json:"vacancy,omitempty"`
	Vacant  time.Time `json:"vacant,omitzero"`
	// Leaving is true if its holder has left the club, and Owed if they are due a report with a new key.
	Leaving bool `json:"leaving,omitempty"`
	Owed    bool `json:"owed,omitempty"`
	// Resigning is true if they are Leaving only the game. Quiet is true if they are out of it, and want no more reports.
	Resigning bool `json:"resigning,omitempty"`
	Quiet     bool `json:"quiet,omitempty"`
	// Heard counts the press that it has been sent.
	Heard int `json:"heard,omitempty"`
	// Defaulted is the last step that was taken without its orders.
	Defaulted int `json:"defaulted,omitempty"`
}

// Tenure is one person's time in a seat.
type Tenure struct {
	Member      MemberID    `json:"member,omitempty"`
	Punctuality Punctuality `json:"punctuality,omitzero"`
	// Since is the number of the journal's first entry under it.
	Since int `json:"since,omitempty"`
	// Epoch is the member's, as of when the seat's keys were last withdrawn.
	Epoch int `json:"epoch,omitempty"`
}

// Tenures lists the seat's, ending with the present one.
func (s Seat) Tenures() []Tenure { return append(slices.Clone(s.Former), s.Tenure) }

// Bot reports whether no person holds the seat.
func (s Seat) Bot() bool { return s.Member == 0 && s.Name == "" }

// SeatRef names a seat.
type SeatRef struct {
	Game string      `json:"game"`
	Role engine.Role `json:"role"`
}

func gameKey(name string, more ...string) []byte {
	return key(append([]string{strings.ToLower(name)}, more...)...)
}

func (r SeatRef) key() []byte { return gameKey(r.Game, string(r.Role)) }

// Game returns a game, or ErrNotFound.
func (tx *Tx) Game(name string) (Game, error) { return get[Game](tx, gamesBucket, gameKey(name)) }

// HasGame reports whether a name is taken.
func (tx *Tx) HasGame(name string) bool { return tx.bucket(gamesBucket).Get(gameKey(name)) != nil }

// EachGame visits the games in order of name, one in memory at a time.
func (tx *Tx) EachGame(visit func(Game) error) error {
	return each(tx, gamesBucket, nil, nil, func(_ []byte, game Game) error { return visit(game) })
}

// NameOf returns what the game with an ID is called, or ErrNotFound.
func (tx *Tx) NameOf(id engine.Digest) (string, error) { return get[string](tx, namesBucket, id[:]) }

// Index lists a game under its ID.
func (tx *Tx) Index(game Game) error {
	id := game.ID()
	return put(tx, namesBucket, id[:], game.Name)
}

// PutGame stores a game.
func (tx *Tx) PutGame(game Game) error { return put(tx, gamesBucket, gameKey(game.Name), game) }

// Relist changes the seats of a game that SeatsOf gives, from some to others.
func (tx *Tx) Relist(game string, before, after []Seat) (err error) {
	if slices.EqualFunc(before, after, func(a, b Seat) bool { return a.Member == b.Member }) {
		return nil
	}
	for _, seat := range before {
		err = errors.Join(err, tx.bucket(seatsBucket).Delete(append(seat.Member.key(), SeatRef{game, seat.Role}.key()...)))
	}
	for _, seat := range after {
		if ref := (SeatRef{game, seat.Role}); seat.Member != 0 {
			err = errors.Join(err, put(tx, seatsBucket, append(seat.Member.key(), ref.key()...), ref))
		}
	}
	return err
}

// SeatsOf lists a member's seats in running games.
func (tx *Tx) SeatsOf(id MemberID) ([]SeatRef, error) {
	return scan[SeatRef](tx, seatsBucket, id.key())
}

// AllSeats lists those of every member.
func (tx *Tx) AllSeats() ([]SeatRef, error) { return scan[SeatRef](tx, seatsBucket, nil) }

// PutScenario keeps one copy of a scenario, however many games use it.
func (tx *Tx) PutScenario(text []byte) (engine.Digest, error) {
	digest := engine.Digest(sha256.Sum256(text))
	return digest, put(tx, scenariosBucket, digest[:], blob{text})
}

// Scenario returns a scenario by the digest that PutScenario gave.
func (tx *Tx) Scenario(digest engine.Digest) ([]byte, error) {
	b, err := get[blob](tx, scenariosBucket, digest[:])
	return b.Data, err
}

// AddJob notes that a bot has a turn to take.
func (tx *Tx) AddJob(seat SeatRef) error { return put(tx, jobsBucket, seat.key(), seat) }

// Jobs lists the bots that have a turn to take.
func (tx *Tx) Jobs() ([]SeatRef, error) { return scan[SeatRef](tx, jobsBucket, nil) }

// RemoveJob forgets a bot's turn.
func (tx *Tx) RemoveJob(seat SeatRef) error { return tx.bucket(jobsBucket).Delete(seat.key()) }
