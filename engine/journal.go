package engine

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"time"
)

// ActKind is a sort of thing that can be done in any game.
type ActKind string

// Every journal opens with ActStart.
const (
	ActStart      ActKind = "start"
	ActOrders     ActKind = "orders"
	ActExpire     ActKind = "expire"
	ActPress      ActKind = "press"
	ActOfferDraw  ActKind = "draw"
	ActRefuseDraw ActKind = "nodraw"
	ActResign     ActKind = "resign"
)

// Act is one thing done to a match.
type Act struct {
	Kind ActKind
	Role Role
	At   time.Time
	// Lines are the orders as typed, or the text of press.
	Lines []string
}

// Entry is one link of a game's journal. Its hash covers orders and events only
// through salted digests, so either can be withheld without breaking the chain.
type Entry struct {
	Seq  int       `json:"seq"`
	Kind ActKind   `json:"kind"`
	Role Role      `json:"role,omitempty"`
	At   time.Time `json:"at"`
	// Orders are as typed. Press is not kept here, only its Digest.
	Orders []string `json:"orders,omitempty"`
	Digest Digest   `json:"digest"`
	// Proof is set on the start and on public steps.
	Proof        *Proof     `json:"proof,omitempty"`
	Dice         []Throw    `json:"dice,omitempty"`
	Events       []Recorded `json:"events,omitempty"`
	EventsDigest Digest     `json:"events_digest"`
	Hash         Digest     `json:"hash"`
}

// Recorded is an Event as the journal keeps it.
type Recorded struct {
	Kind      string          `json:"kind"`
	Witnesses []Role          `json:"witnesses,omitempty"`
	Detail    json.RawMessage `json:"detail"`
}

// Proof lets anyone check the dice of one public step. Step 0 is the start,
// which rolls nothing and only commits.
type Proof struct {
	Step int `json:"step"`
	// Key was rolled under at this step, and never is again.
	Key Digest `json:"key,omitzero"`
	// Orders is the salted digest that the dice were rolled over.
	Orders  Digest   `json:"orders,omitzero"`
	Rolled  int      `json:"rolled,omitempty"`
	Secrets []Secret `json:"secrets,omitempty"`
	// Next commits to the next step's key, and Seed to the game's seed.
	Next Digest `json:"next"`
	Seed Digest `json:"seed"`
}

// seal records the events and chains the entry to the one before.
func (e *Entry) seal(seed, previous Digest, events []Event) error {
	for _, event := range events {
		detail, err := json.Marshal(event)
		if err != nil {
			return fmt.Errorf("recording a %s event: %w", event.Kind(), err)
		}
		e.Events = append(e.Events, Recorded{event.Kind(), event.Witnesses(), detail})
	}
	recorded, err := json.Marshal(e.Events)
	if err != nil {
		return err
	}
	e.EventsDigest = entrySalt(seed, e.Seq, "events").Sign(string(recorded))

	open := *e
	open.Orders, open.Events, open.Hash = nil, nil, previous
	link, err := json.Marshal(open)
	e.Hash = sha256.Sum256(link)
	return err
}
