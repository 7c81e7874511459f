// Package record is a game as a document: what it may hold for each reader, its
// form as JSON Lines, and the proof that it is true. docs/records.md specifies it.
package record

import (
	"regexp"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// PlainName is what games and roles may be called. Their names stand in subjects,
// orders and the names of files.
var PlainName = regexp.MustCompile(`^[A-Za-z0-9][A-Za-z0-9_.-]{0,39}$`)

// View says how much of a game a record holds.
type View string

// Whole is a finished game. Public and Seat are as much of a running one as an
// onlooker, or one role, may know. Private is everything, for the host alone.
const (
	Whole   View = "whole"
	Public  View = "public"
	Seat    View = "seat"
	Private View = "private"
)

// Record is one game.
type Record struct {
	View View
	// As is the role of a Seat view.
	As         engine.Role
	Club, Name string
	Setup      engine.Setup
	// Players are in the order of the set-up's roles.
	// While an Anonymous game runs, only a Private view says who they are.
	Players   []Player
	Anonymous bool
	Entries   []Entry
	Status    engine.Status
	// Seeds are in Whole and Private views, and Custody only in the second.
	Seeds   []engine.Digest
	Custody *Custody
}

// Edition names a game. Its record stays the same while its Version does.
type Edition struct {
	Name, Version string
	// Moved is true if it is now played at another host.
	Moved bool
}

// Player is who held a seat, as anyone may know it.
type Player struct {
	Role engine.Role `json:"role"`
	Name string      `json:"name,omitempty"`
	Bot  bool        `json:"bot,omitempty"`
}

// Entry is one of the journal's, with what is kept beside it.
type Entry struct {
	engine.Entry
	// Salt lets a seat check its own orders before the seed is opened.
	Salt  engine.Digest `json:"salt,omitzero"`
	Press *engine.Press `json:"press,omitempty"`
}

// Custody is what a host needs, beyond the journal, to go on with a game.
type Custody struct {
	Secret      engine.Digest `json:"secret"`
	PaceSeconds int64         `json:"pace_seconds"`
	// GraceSeconds and Late are what was agreed for a missed deadline.
	GraceSeconds int64  `json:"grace_seconds"`
	Late         string `json:"late"`
	// Press and PublicPress are what was agreed about that.
	Press       string   `json:"press,omitempty"`
	PublicPress bool     `json:"public_press,omitempty"`
	Master      string   `json:"master,omitempty"`
	Seats       []Holder `json:"seats"`
	// Moves counts the game's changes of host, this one included.
	Moves int `json:"moves"`
}

// Holder is the person in a seat, and how far their reply keys have got.
type Holder struct {
	Role    engine.Role `json:"role"`
	Address string      `json:"address,omitempty"`
	// Name is empty if none was given.
	Name  string `json:"name,omitempty"`
	Key   int    `json:"key"`
	Floor int    `json:"floor,omitempty"`
}

// Journal returns the entries alone.
func (r Record) Journal() []engine.Entry {
	journal := make([]engine.Entry, len(r.Entries))
	for i, e := range r.Entries {
		journal[i] = e.Entry
	}
	return journal
}

// Started is the time of the first entry.
func (r Record) Started() time.Time { return r.Entries[0].At }

// Masked reports whether the game is anonymous, and not over.
func (r Record) Masked() bool { return r.Anonymous && !r.Status.Over() }

// Discreet returns the record with no addresses, reply keys, private press, authors of grey press
// or players who are still anonymous. A running game's seeds and hidden orders are still in it.
func (r Record) Discreet() Record {
	r.Custody, r.Entries = nil, slices.Clone(r.Entries)
	for i, e := range r.Entries {
		if e.Press != nil && !e.Press.Open {
			r.Entries[i].Press = nil
		} else if e.Press != nil {
			r.Entries[i].Press = new(*e.Press)
			r.Entries[i].Press.Author = engine.Public
		}
	}
	if r.Masked() {
		r.Players = slices.Clone(r.Players)
		for i, p := range r.Players {
			r.Players[i] = Player{Role: p.Role}
		}
	}
	return r
}

// Light returns the record without its files' data.
func (r Record) Light() Record {
	r.Entries = slices.Clone(r.Entries)
	for i, e := range r.Entries {
		if e.Press != nil {
			r.Entries[i].Press = new(e.Press.Light())
		}
	}
	return r
}

// For cuts a Private record down to what a role, or the public, may have.
func (r Record) For(role engine.Role) Record {
	if r = r.Discreet(); r.Status.Over() {
		r.View = Whole
		return r
	}
	known := Record{View: Seat, As: role, Club: r.Club, Name: r.Name, Setup: r.Setup, Players: r.Players, Anonymous: r.Anonymous, Status: r.Status.KnownTo(role)}
	if role == engine.Public {
		known.View = Public
	}
	for _, e := range r.Entries {
		if !e.Known(role) {
			continue
		}
		// An aside's number and hash would show how many others there were.
		shown := Entry{Entry: engine.Entry{Kind: e.Kind, Role: e.Role, At: e.At}, Press: e.Press}
		if e.Proof != nil {
			shown.Entry = e.Entry
		}
		shown.Seq, shown.Orders, shown.Events = 0, nil, e.KnownTo(role)
		if role != engine.Public && role == e.Role {
			shown.Orders, shown.Salt = e.Orders, e.Entry.Salt(r.Seeds)
		}
		known.Entries = append(known.Entries, shown)
	}
	return known
}

// Known reports whether a role may know that an entry was made, while the game runs.
func (e Entry) Known(role engine.Role) bool {
	own := role != engine.Public && role == e.Role
	switch e.Kind {
	case engine.ActPress:
		return e.Press != nil && (e.Press.Open || own || role != engine.Public && role == e.Press.Author || slices.Contains(e.Press.To, role))
	case engine.ActOfferDraw, engine.ActRefuseDraw:
		return role != engine.Public
	case engine.ActResign, engine.ActForfeit, engine.ActRuling, engine.ActReplace, engine.ActStandIn:
		return true
	default:
		return e.Proof != nil || own || role == engine.Umpire
	}
}
