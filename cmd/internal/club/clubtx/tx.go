// Package clubtx is the club within one database transaction. Every other part of the club works on its [Tx].
//
// A Tx knows who sent the commands that are being carried out, and collects notes of what people must be told.
// It words and sends nothing: the moderator makes the notes into letters when the transaction ends, one for each person.
// After an error, the transaction must be rolled back and its Tx thrown away.
package clubtx

import (
	"cmp"
	"encoding/binary"
	"fmt"
	"io"
	"math/rand/v2"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/catalog"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/lesson"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Env is what the moderator gives the club for one transaction.
type Env struct {
	Policy policy.Policy
	Rules  engine.Library
	// Courses gives the lessons that teach some rules.
	Courses func(rules string) lesson.Course
	// Entropy is where lots come from.
	Entropy io.Reader
	Store   *store.Tx
	// Games loads and starts games, which the moderator saves when the transaction ends.
	Games *gametx.Games
	Now   time.Time
}

// Tx is the club within one transaction.
type Tx struct {
	Env
	Catalog *catalog.Catalog
	// Sender is who sent the commands, as they are now. It is empty when a timer is running.
	Sender Sender
	Notes  Notes

	// NeedsConfirmation is true if a command was left undone, since it must first be confirmed. Warnings say what it would cost.
	NeedsConfirmation bool
	Warnings          []templates.Note
	// MasterNeeded is true if something has been filed that a master should hear of as soon as they may.
	MasterNeeded bool
	// FilledOffers numbers those whose games are to start once every command has proved right.
	FilledOffers []int

	// used counts the things of which one letter may have only so many, by their names.
	used map[string]int
}

// Begin returns the club within a transaction.
func Begin(env Env) *Tx { return &Tx{Env: env, Catalog: catalog.New(env.Rules, env.Store)} }

// Sender is whoever sent some commands.
type Sender struct {
	// Member has no ID for a stranger or the host.
	store.Member
	// From is the letter's address.
	From     string
	Received time.Time
	// Subject is the letter's, which in a reply may say what it is about.
	Subject string
	// Boxes are the set-up files that it brought.
	Boxes []message.Attachment
	// Seat is set if the letter was a reply about a game.
	Seat *store.SeatRef
	// Confirmed is true if the commands were read back to the sender, and Invited if a master
	// asked for them, or every sender is the host's own guest.
	Confirmed, Invited bool
	// Guest is true only in the second case, which is that of the built-in post office.
	Guest bool
	// Host is true at the command line. The Member is then a master, whom the host named if Proxy is true.
	Host, Proxy bool
}

// At is when things that are done now are dated. A letter counts from when it came.
func (tx *Tx) At() time.Time { return cmp.Or(tx.Sender.Received, tx.Now) }

// Calendar is what the sender's dates are read against.
func (tx *Tx) Calendar() command.Calendar {
	return command.Calendar{Now: tx.Now, Received: tx.At(), Zone: clock.Zone(tx.Sender.Zone, tx.Policy.Zone)}
}

// Lots returns a fresh source of chance.
func (tx *Tx) Lots() (*rand.Rand, error) {
	var seed [16]byte
	if _, err := io.ReadFull(tx.Entropy, seed[:]); err != nil {
		return nil, fmt.Errorf("drawing lots: %w", err)
	}
	return rand.New(rand.NewPCG(binary.BigEndian.Uint64(seed[:]), binary.BigEndian.Uint64(seed[8:]))), nil
}

// Count adds one to the times that this letter has done something, and returns the total.
func (tx *Tx) Count(what string) int {
	if tx.used == nil {
		tx.used = map[string]int{}
	}
	tx.used[what]++
	return tx.used[what]
}

// Spend counts one of something, and refuses it if the letter has had the most that it may. The host has no limit.
func (tx *Tx) Spend(what string, most int) error {
	used := tx.Count(what)
	if used > most && !tx.Sender.Host {
		return command.Wrong("One letter can have at most %d %s. Send the rest in another.", most, what)
	}
	return nil
}

// mostGuesses is the most typos in one letter for which a likely name is sought.
const mostGuesses = 10

// MayGuess counts a search for what a typo was meant to be, and reports false once the letter has had its share.
func (tx *Tx) MayGuess() bool { return tx.Count("guesses") <= mostGuesses }
