package table

import (
	"slices"

	"github.com/induna/induna/engine"
)

// Deed is a sort of Act, and its kind in the journal.
type Deed string

// The deeds, by what they are done with.
const (
	rolled Deed = "roll"
	proved Deed = "proof"

	made       Deed = "deck"
	shuffled   Deed = "shuffle"
	drew       Deed = "draw"
	dealt      Deed = "deal"
	flipped    Deed = "flip"
	played     Deed = "play"
	laid       Deed = "lay"
	discarded  Deed = "discard"
	returned   Deed = "return"
	gave       Deed = "give"
	showed     Deed = "show"
	looked     Deed = "look"
	took       Deed = "take"
	provedCard Deed = "card proof"

	sealed     Deed = "seal"
	opened     Deed = "opening"
	showedSeal Deed = "seal shown"
	scrapped   Deed = "scrap"
	together   Deed = "together"

	hid      Deed = "hide"
	placed   Deed = "place"
	unhid    Deed = "reveal"
	searched Deed = "search"

	faked     Deed = "fake"
	scouted   Deed = "recon"
	contested Deed = "contact"
	resolved  Deed = "resolution"

	moved    Deed = "move"
	passed   Deed = "turn"
	proposed Deed = "result"
)

// Act is one thing done at the table. All may know of it, but for its Glimpses.
type Act struct {
	Deed Deed `json:"deed"`
	// By is empty for what the umpire did when time ran out. Remark is in the player's words.
	By     engine.Role `json:"by,omitempty"`
	Remark string      `json:"remark,omitempty"`
	// Whom are the other seats concerned. Name is that of a deck, seal or fake.
	Whom  []engine.Role `json:"whom,omitempty"`
	Name  string        `json:"name,omitempty"`
	Count int           `json:"count,omitempty"`
	How   Manner        `json:"how,omitempty"`
	// Random is true if the umpire chose.
	Random bool          `json:"random,omitempty"`
	Digest engine.Digest `json:"digest,omitzero"`
	Places []string      `json:"places,omitempty"`
	Sight
	Lodged   []Lodged  `json:"lodged,omitempty"`
	Contest  *Contest  `json:"contest,omitempty"`
	Proposal *Proposal `json:"proposal,omitempty"`
	// Only, if set, has the only seats that know of a referee's act.
	Only     []engine.Role `json:"only,omitempty"`
	Glimpses []Glimpse     `json:"glimpses,omitempty"`
}

// Manner says which way an Act was done.
type Manner string

const (
	faceUp   Manner = "face up"
	faceDown Manner = "face down"
	toHand   Manner = "to hand"
	unseen   Manner = "unseen"
	onTop    Manner = "top"
	atBottom Manner = "bottom"
	// whole is for all of a deck or a hand, and again for a seal that replaces another.
	whole Manner = "whole"
	again Manner = "again"
)

// Sight is what an Act shows.
type Sight struct {
	Roll     *Roll     `json:"roll,omitempty"`
	Cards    []string  `json:"cards,omitempty"`
	Items    []Item    `json:"items,omitempty"`
	Counters []Counter `json:"counters,omitempty"`
	Found    []Found   `json:"found,omitempty"`
	Stack    *Stack    `json:"stack,omitempty"`
}

// Glimpse is a Sight for some seats alone. With none, it is for the record.
type Glimpse struct {
	To []engine.Role `json:"to,omitempty"`
	Sight
}

func glimpse(sight Sight, to ...engine.Role) []Glimpse { return []Glimpse{{To: to, Sight: sight}} }

func (a Act) seenBy(role engine.Role) bool {
	return a.Only == nil || role == engine.Umpire || slices.Contains(a.Only, role)
}

func (a Act) knownTo(role engine.Role) Act {
	all := a.Glimpses
	a.Glimpses = nil
	for _, g := range all {
		if role == engine.Umpire || slices.Contains(g.To, role) {
			a.Glimpses = append(a.Glimpses, g)
		}
	}
	return a
}

// actEvent is an Act without its glimpses.
type actEvent struct{ Act }

func (e actEvent) Kind() string             { return string(e.Deed) }
func (e actEvent) Witnesses() []engine.Role { return e.Only }

// privateEvent follows the actEvent that it is a part of.
type privateEvent struct {
	Sight
	to []engine.Role
}

func (privateEvent) Kind() string { return "glimpse" }

func (e privateEvent) Witnesses() []engine.Role {
	if e.to == nil {
		return []engine.Role{engine.Umpire}
	}
	return e.to
}

func events(news []Act, referee engine.Role) (all []engine.Event) {
	for _, act := range news {
		all = append(all, actEvent{act.knownTo(engine.Public)})
		for _, g := range act.Glimpses {
			to := g.To
			if referee != engine.Public && !slices.Contains(to, referee) {
				to = append(slices.Clip(to), referee)
			}
			all = append(all, privateEvent{Sight: g.Sight, to: to})
		}
	}
	return all
}
