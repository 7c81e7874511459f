// Package terms reads what a command says about the game that it wants: which game, how fast, who plays which side, and so on.
//
// Terms may come in any order. Whatever is left out is as the club's policy has it. Each command allows only some kinds.
package terms

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Kind is one sort of term. Its value is how a refusal names it.
type Kind string

// These are all the kinds.
const (
	Game    Kind = "the game"
	Time    Kind = "PACE, GRACE or LATE"
	Rated   Kind = "RATED or UNRATED"
	Floor   Kind = "FLOOR"
	Side    Kind = "a side"
	Lot     Kind = "LOT or SPLIT"
	Bid     Kind = "BID"
	Players Kind = "PLAYERS"
	Press   Kind = "a kind of press, or GUNBOAT"
	Format  Kind = "a format, ROUNDS or STARTS"
	Scores  Kind = "SCORING or NODIAS"
	Teams   Kind = "TEAMS or REFEREE"
)

// Request is all that a command says about the game that it wants.
type Request struct {
	About engine.About
	store.GameSpec
	// Sides is how they are to be given out, and Taker has the sender's own wishes for one.
	Sides store.Sides
	store.Taker
	// Floor is the least rating that a player must have. It and Players are 0 if they were not given.
	Floor, Players int
	// These are a tournament's.
	Format     store.Format
	Rounds     int
	Starts     time.Time
	DoubleFrom int
	store.Counting
	// Given has the kinds of term that the command had.
	Given map[Kind]bool
}

// StrayWordError wraps the mistake of a word that is like no term at all.
type StrayWordError struct{ error }

func (e StrayWordError) Unwrap() error { return e.error }

// Usual is the game that the sender means if they name none.
func Usual(tx *clubtx.Tx) engine.About {
	if tx.Sender.Boxes != nil {
		return tx.Catalog.Table()
	}
	return tx.Catalog.First()
}

// Read takes terms to the end of a command. The game is that of about, unless one may be named and is.
func Read(tx *clubtx.Tx, w *command.Words, about engine.About, allowed ...Kind) (*Request, error) {
	again := *w
	request, err := readFor(tx, w, about, store.GameSpec{}, allowed)
	if err == nil || !slices.Contains(allowed, Game) {
		return request, err
	}
	// A title that a member gave is tried last, so that none can change what other words mean.
	spec, known := tx.Catalog.TakeTitle(&again)
	if !known {
		return nil, err
	}
	*w = again
	if tx.Sender.Boxes != nil {
		spec.Scenario = ""
	}
	return readFor(tx, w, tx.Catalog.About(spec.Rules), spec, allowed)
}

// reader fills in a Request from some words.
type reader struct {
	*Request
	tx *clubtx.Tx
	w  *command.Words
	// attached is true if the command says that its box is.
	attached bool
}

func readFor(tx *clubtx.Tx, w *command.Words, about engine.About, spec store.GameSpec, allowed []Kind) (*Request, error) {
	r := &reader{tx: tx, w: w, Request: &Request{About: about, GameSpec: spec, Sides: store.ByChoice, Given: map[Kind]bool{}}}
	r.Terms = tx.Policy.Terms
	r.Rated = true

	// The game is found first, since it decides what the other words mean.
	choosesGame := slices.Contains(allowed, Game)
	if choosesGame {
		if err := r.readTitle(); err != nil {
			return nil, err
		}
	}
	rulesChosen := r.readRules(choosesGame) || r.Title != "" || r.About.Name != about.Name
	if choosesGame {
		if err := r.readBoard(rulesChosen); err != nil {
			return nil, err
		}
	}

	for !w.Empty() {
		if !w.AtLength() && w.Take("A", "AND", "WITH", "TO", "AT", "BY", "GAME", "OF", "IN", "SIDES", "CHOICE") {
			continue
		}
		kind, err := r.readTerm()
		if err != nil {
			return nil, err
		}
		if !slices.Contains(allowed, kind) {
			return nil, command.Wrong("%s does not take %s. HELP %s says what it does.", w.Verb, kind, w.Verb)
		}
		r.Given[kind] = true
	}

	if err := r.settleTime(); err != nil {
		return nil, err
	}
	if err := r.settleForMany(); err != nil {
		return nil, err
	}
	if choosesGame {
		if err := r.settleBox(); err != nil {
			return nil, err
		}
	}
	if err := r.settleRating(); err != nil {
		return nil, err
	}
	return r.Request, nil
}

// readRules takes out the name of some rules, wherever it stands, and reports whether there was one.
// If the game cannot be chosen, that must be the one which it is.
func (r *reader) readRules(choosesGame bool) (found bool) {
	for i := range r.w.Rest {
		ahead := command.WordsOf(r.w.Rest[i:]...)
		about, named := r.tx.Catalog.TakeRules(ahead)
		if named && (choosesGame || about.Name == r.About.Name) {
			if choosesGame {
				r.About = about
			}
			found = true
			r.w.Rest = slices.Concat(r.w.Rest[:i], ahead.Rest)
			break
		}
	}
	r.Rules = r.About.Name
	return found
}

// settleTime makes the club's usual terms fit the game and its pace.
func (r *reader) settleTime() error {
	usual := r.tx.Policy.Terms
	if err := policy.FitTiming(r.About, &r.Terms); err != nil {
		return command.Wrong("%s.", spelling.Capitalise(err.Error()))
	}
	if r.Grace == usual.Grace {
		r.Grace = policy.GraceWithin(r.Terms, r.Grace)
	}
	if !r.Given[Time] || r.Grace == usual.Grace {
		r.Grace = min(r.Grace, r.Pace)
	}
	late, err := policy.LateFor(r.About, r.Late, r.Late != usual.Late)
	if err != nil {
		return command.Wrong("%s. Agree another outcome with LATE.", spelling.Capitalise(err.Error()))
	}
	r.Late = late
	return nil
}

func (r *reader) settleRating() error {
	if r.Late != store.StandIn {
		return nil
	}
	if r.Rated && r.Given[Rated] {
		return command.Wrong("A game in which the bot may stand in cannot be rated. Leave out RATED, or agree another outcome with LATE.")
	}
	r.Rated = false
	return nil
}
