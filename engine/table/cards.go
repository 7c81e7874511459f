package table

import (
	"cmp"
	"slices"
	"strconv"

	"github.com/induna/induna/engine"
)

// Card is one that is out of its deck. It has no Name for someone who cannot see it.
type Card struct {
	Deck string `json:"deck"`
	Name string `json:"name,omitempty"`
	// Unseen is true of one that even its holder has not seen.
	Unseen bool `json:"unseen,omitempty"`
	// Owner is whose a card is that lies face up, if it is anyone's.
	Owner engine.Role `json:"owner,omitempty"`
	// Pledge was made when it was drawn face down.
	Pledge *engine.Pledge `json:"pledge,omitempty"`
	// unsettled is true if this letter's chance may have brought it, or taken it away, so that the letter cannot name it.
	unsettled bool
}

func (c Card) name() string { return c.Name }

// known reports whether the card's holder knew that they had it when they wrote this letter.
func (c Card) known() bool { return !c.Unseen && !c.unsettled }

func settleCards(cards []Card) {
	for i := range cards {
		cards[i].unsettled = false
	}
}

// handKnownTo returns a hand as a role knows it. Another's cards are sorted, since their order would show how long
// each had been held.
func handKnownTo(hand []Card, role engine.Role, own bool) (known []Card) {
	for _, c := range hand {
		shown := Card{Deck: c.Deck, Unseen: c.Unseen}
		if own && !c.Unseen || role == engine.Umpire {
			shown.Name = c.Name
		}
		known = append(known, shown)
	}
	if !own {
		slices.SortFunc(known, func(a, b Card) int {
			return cmp.Or(cmp.Compare(a.Deck, b.Deck), cmp.Compare(strconv.FormatBool(a.Unseen), strconv.FormatBool(b.Unseen)))
		})
	}
	return known
}

// Holding is a seat's cards of one deck.
type Holding struct {
	Deck string
	// Seen and Unseen count them. Cards and Hidden name them, for someone who may know.
	Seen, Unseen  int
	Cards, Hidden []string
}

// Holdings sums up the hand.
func (s Seat) Holdings() (all []Holding) {
	for _, c := range s.Hand {
		h := find(all, func(h Holding) bool { return h.Deck == c.Deck })
		if h == nil {
			all = append(all, Holding{Deck: c.Deck})
			h = &all[len(all)-1]
		}
		count := &h.Seen
		names := &h.Cards
		if c.Unseen {
			count = &h.Unseen
			names = &h.Hidden
		}
		*count++
		if c.Name != "" {
			*names = append(*names, c.Name)
		}
	}
	return all
}
