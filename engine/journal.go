package engine

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/go-json-experiment/json/jsontext"
)

// Entry is one link of a game's journal: a public step, which has a Proof, or an
// aside between two steps. Steps chain to each other, so their chain can be
// checked by someone who must not know what was said between them, or how much.
// docs/reference/record-format.md specifies it.
type Entry struct {
	Seq  int       `json:"seq,omitzero"`
	Kind ActKind   `json:"kind"`
	Role Role      `json:"role,omitempty"`
	At   time.Time `json:"at"`
	// Version is that of the rules, if they have been revised since the start.
	Version int `json:"version,omitempty"`
	// Orders are as typed. Digest covers them, or the set-up, or the press.
	Orders []string   `json:"orders,omitempty"`
	Digest Digest     `json:"digest,omitzero"`
	Proof  *Proof     `json:"proof,omitempty"`
	Dice   []Throw    `json:"dice,omitempty"`
	Events []Recorded `json:"events,omitempty"`
	// EventsDigest is salted. A step's OpenDigest is not, and covers only the events that all may know.
	EventsDigest Digest `json:"events_digest,omitzero"`
	OpenDigest   Digest `json:"open_digest,omitzero"`
	// Since ties a step to the asides before it, and hides whether there were any.
	Since Digest `json:"since,omitzero"`
	Hash  Digest `json:"hash,omitzero"`
	// Withheld is the entry's Body, if its words have been taken out.
	Withheld Digest `json:"withheld,omitzero"`
}

// Withhold returns the entry without its orders, the texts that it opened, or any event but an ending.
// Its key and dice can still be checked, and the chain, but not a replay.
func (e Entry) Withhold() Entry {
	e.Withheld = e.Body()
	e.Orders = nil
	e.Events = slices.DeleteFunc(slices.Clone(e.Events), func(event Recorded) bool { return event.Kind != EndEvent })
	if e.Proof != nil {
		e.Proof = new(*e.Proof)
		e.Proof.Openings = nil
	}
	return e
}

// IsWithheld reports whether the entry's words have been taken out.
func (e Entry) IsWithheld() bool { return e.Withheld != Digest{} }

// Recorded is an Event as the journal keeps it.
type Recorded struct {
	Kind      string          `json:"kind"`
	Witnesses []Role          `json:"witnesses,omitempty"`
	Detail    json.RawMessage `json:"detail"`
}

// KnownTo returns those of the entry's events that a role, or the Public, may know of.
func (e Entry) KnownTo(role Role) []Recorded {
	return slices.DeleteFunc(slices.Clone(e.Events), func(event Recorded) bool {
		return len(event.Witnesses) > 0 && !slices.Contains(event.Witnesses, role)
	})
}

// Proof lets anyone check the dice of one public step. Step 0 is the start which,
// like a resumption, has no key and only commits.
type Proof struct {
	Step int `json:"step"`
	// Key was rolled under at this step, and never is again.
	Key Digest `json:"key,omitzero"`
	// Orders is the salted digest that the dice were rolled over.
	Orders  Digest   `json:"orders,omitzero"`
	Rolled  int      `json:"rolled,omitempty"`
	Secrets []Secret `json:"secrets,omitempty"`
	// Openings prove secrets of this step or earlier ones.
	Openings []Opening `json:"openings,omitempty"`
	// Next commits to the next step's key, and Seed to the game's seed.
	Next Digest `json:"next"`
	Seed Digest `json:"seed"`
}

// Resumed reports whether the step did nothing but take up a new seed.
func (p Proof) Resumed() bool { return p.Step > 0 && p.Key == Digest{} }

// canonical is the one JSON form of a value that any language can make. RFC 8785.
func canonical[T Press | Entry | []Recorded | pinnedSetup](value T) []byte {
	// These types always marshal, since an event's detail is checked as it is made or read.
	data, _ := json.Marshal(value)
	text := jsontext.Value(data)
	_ = text.Canonicalize()
	return text
}

// pinnedSetup is a Setup with its scenario as text.
type pinnedSetup struct {
	Rules     string   `json:"rules"`
	Version   int      `json:"version"`
	Roles     []Role   `json:"roles"`
	SetUpStep bool     `json:"set_up_step"`
	Scenario  string   `json:"scenario"`
	Handicap  Handicap `json:"handicap,omitempty"`
	Options   Options  `json:"options,omitzero"`
}

func (s Setup) digest() Digest {
	return sha256.Sum256(canonical(pinnedSetup{
		Rules: s.Rules, Version: s.Version, Roles: s.Roles, SetUpStep: s.SetUpStep, Scenario: string(s.Scenario),
		Handicap: s.Handicap, Options: s.Options,
	}))
}

func eventsText(events []Recorded) []byte { return canonical(append([]Recorded{}, events...)) }

func (e Entry) eventsDigest(seed Digest) Digest {
	return entrySalt(seed, e.Seq, "events").Sign(string(eventsText(e.Events)))
}

func (e Entry) openDigest() Digest { return sha256.Sum256(eventsText(e.KnownTo(Public))) }

func (e Entry) since(seed, head Digest) Digest {
	return entrySalt(seed, e.Seq, "since").Sign(string(head[:]))
}

// Body is the digest of all in an entry that need never be withheld.
func (e Entry) Body() Digest {
	if e.IsWithheld() {
		return e.Withheld
	}
	e.Seq = 0
	e.Version = 0
	e.Orders = nil
	e.Events = nil
	e.Hash = Digest{}
	return sha256.Sum256(canonical(e))
}

func (e *Entry) record(events []Event) error {
	for _, event := range events {
		detail, err := json.Marshal(event)
		if err != nil {
			return fmt.Errorf("recording a %s event: %w", event.Kind(), err)
		}
		e.Events = append(e.Events, Recorded{Kind: event.Kind(), Witnesses: event.Witnesses(), Detail: detail})
	}
	return nil
}
