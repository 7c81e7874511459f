package store

import (
	"crypto/sha256"
	"encoding/json"
	"errors"
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// Game is a game as it stands. Names are compared without regard to case.
type Game struct {
	Name string `json:"name"`
	// Club is where it was played, if it had ended before it came here.
	Club string `json:"club,omitempty"`
	// Rules, Version, Scenario and SetUpStep are pinned when the game starts.
	Rules     string        `json:"rules"`
	Version   int           `json:"version"`
	Scenario  engine.Digest `json:"scenario"`
	SetUpStep bool          `json:"set_up_step,omitempty"`
	Started   time.Time     `json:"started"`

	Seats []Seat `json:"seats"`
	// Master, if any, is the address to tell of trouble.
	Master string `json:"master,omitempty"`
	// Secret is what the seats' keys derive from. Unlike the seed, it is never opened.
	Secret engine.Digest `json:"secret"`

	Ledger engine.Ledger   `json:"ledger"`
	State  json.RawMessage `json:"state"`
	// Status repeats what State says, so that a listing needs no rules.
	Status engine.Status `json:"status"`

	// Pace is the time allowed for each step, and Deadline when the present one is due.
	Pace     time.Duration `json:"pace"`
	Deadline time.Time     `json:"deadline,omitzero"`
	// Hold is set while nothing may be played.
	Hold *Hold `json:"hold,omitempty"`

	// Moves counts the times that it had changed hosts when it came here.
	Moves int `json:"moves,omitempty"`

	// Revision counts the changes that the logbook has been told of, and Changed dates the last change.
	Revision int       `json:"revision"`
	Changed  time.Time `json:"changed"`
}

// ID is the same wherever a game is moved, and whatever it is called there.
func (g Game) ID() engine.Digest { return g.Ledger.Seeds()[0].Commitment() }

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
	// Address is empty for a bot. It is also empty in a game that came here as a
	// finished record, which gives a person's Name instead.
	Address string `json:"address,omitempty"`
	Name    string `json:"name,omitempty"`
	// Key numbers the seat's current key. Those under Floor have been withdrawn.
	Key   int `json:"key"`
	Floor int `json:"floor,omitempty"`
	// Decision is the decision point that the current key was issued for.
	Decision int `json:"decision"`
}

// Bot reports whether no person holds the seat.
func (s Seat) Bot() bool { return s.Address == "" && s.Name == "" }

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
	return tx.bucket(gamesBucket).ForEach(func(k, stored []byte) error {
		game, err := decode[Game](tx, gamesBucket, k, stored)
		if err == nil {
			err = visit(game)
		}
		return err
	})
}

// NameOf returns what the game with an ID is called, or ErrNotFound.
func (tx *Tx) NameOf(id engine.Digest) (string, error) { return get[string](tx, namesBucket, id[:]) }

// Index lists a game under its ID, and its seats under their addresses.
func (tx *Tx) Index(game Game) error {
	id := game.ID()
	err := put(tx, namesBucket, id[:], game.Name)
	for _, seat := range game.Seats {
		if ref := (SeatRef{game.Name, seat.Role}); seat.Address != "" {
			err = errors.Join(err, put(tx, seatsBucket, append(addressKey(seat.Address), ref.key()...), ref))
		}
	}
	return err
}

// PutGame stores a game.
func (tx *Tx) PutGame(game Game) error { return put(tx, gamesBucket, gameKey(game.Name), game) }

// SeatsOf lists the seats that an address has ever held.
func (tx *Tx) SeatsOf(address string) ([]SeatRef, error) {
	return scan[SeatRef](tx, seatsBucket, addressKey(address))
}

// PutScenario keeps one copy of a scenario, however many games use it.
func (tx *Tx) PutScenario(text []byte) (engine.Digest, error) {
	digest := engine.Digest(sha256.Sum256(text))
	return digest, put(tx, scenariosBucket, digest[:], text)
}

// Scenario returns a scenario by the digest that PutScenario gave.
func (tx *Tx) Scenario(digest engine.Digest) ([]byte, error) {
	return get[[]byte](tx, scenariosBucket, digest[:])
}

// AddJob notes that a bot has a turn to take.
func (tx *Tx) AddJob(seat SeatRef) error { return put(tx, jobsBucket, seat.key(), seat) }

// Jobs lists the bots that have a turn to take.
func (tx *Tx) Jobs() ([]SeatRef, error) { return scan[SeatRef](tx, jobsBucket, nil) }

// RemoveJob forgets a bot's turn.
func (tx *Tx) RemoveJob(seat SeatRef) error { return tx.bucket(jobsBucket).Delete(seat.key()) }
