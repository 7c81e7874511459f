package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// selection is some cards of one deck that an order has picked out.
type selection struct {
	deck *Deck
	// held and lying are places in the holder's hand and among the deck's FaceUp cards.
	holder      *Seat
	held, lying []int
	// random is how many are to be picked by lot, once the order has proved right.
	random int
	// whole is true if the order asked for the holder's whole hand.
	whole bool
	note  string
}

func (s *selection) count() int { return len(s.held) + len(s.lying) + s.random }

// source is a set of the places where an order may find the cards that it names.
type source int

const (
	inHand source = 1 << iota
	laidOut
	unowned
)

// pickCards reads a list of cards, HAND, or some number at RANDOM.
func (o *cardOrders) pickCards(w *words, where source) (s *selection, err error) {
	rest := *w
	n := rest.count()
	rest.take("CARD", "CARDS")
	switch literal := o.holds(w.String()); {
	case w.empty():
		return nil, wrong("Name the cards, with commas between, or write RANDOM.")
	case !literal && where&inHand != 0 && rest.take("AT RANDOM", "RANDOM"):
		s, err = o.pickAtRandom(o.me, n, &rest)
	case !literal && where&inHand != 0 && w.take("MY HAND", "HAND"):
		s, err = o.pickAtRandom(o.me, 1, w)
		if err == nil {
			s.held = seenOf(o.me, s.deck)
			s.random = 0
			s.whole = true
			s.note = "HAND " + s.deck.Name
		}
	default:
		s, err = o.pickByName(w, where)
	}
	if err != nil {
		return nil, err
	}
	if err := o.play.checkMoveLimit(s.count()); err != nil {
		return nil, err
	}
	return s, nil
}

// holds reports whether the player can name a card in their hand.
func (o *cardOrders) holds(name string) bool {
	return slices.ContainsFunc(o.me.Hand, func(c Card) bool { return c.known() && sameName(c.Name, name) })
}

func seenOf(holder *Seat, deck *Deck) []int   { return heldOf(holder, deck, false) }
func unseenOf(holder *Seat, deck *Deck) []int { return heldOf(holder, deck, true) }

func heldOf(holder *Seat, deck *Deck, unseen bool) (places []int) {
	for i, c := range holder.Hand {
		if c.Deck == deck.Name && c.Unseen == unseen {
			places = append(places, i)
		}
	}
	return places
}

func (o *cardOrders) pickAtRandom(holder *Seat, n int, w *words) (*selection, error) {
	deck, err := o.readDeck(w, func(d *Deck) bool { return seenOf(holder, d) != nil })
	if err != nil {
		return nil, err
	}
	if held := len(seenOf(holder, deck)); n < 1 || n > held {
		return nil, wrong("The hand of %s has %s of %s at that point, and this asks for %d.",
			holder.Role, spelling.Count(held, "card"), deck.Name, n)
	}
	return &selection{deck: deck, holder: holder, random: n, note: fmt.Sprint(n, " RANDOM ", deck.Name)}, nil
}

func (o *cardOrders) pickByName(w *words, where source) (*selection, error) {
	decks := o.play.Decks
	if rest := *w; len(o.play.Decks) > 0 {
		if from := rest.cut("FROM", "OF"); from != nil {
			if i := slices.IndexFunc(decks, func(d Deck) bool { return sameName(d.Name, from.String()) }); i >= 0 {
				decks = decks[i : i+1]
				*w = rest
			}
		}
	}
	var found *selection
	var within []string
	for i := range decks {
		within = append(within, (&selection{deck: &decks[i], holder: o.me}).nameable(where)...)
	}
	names := w.namesIn(within)
	for i := range decks {
		s := &selection{deck: &decks[i], holder: o.me}
		if !s.pick(names, where) {
			continue
		} else if found != nil {
			return nil, wrong("That could be of %s or of %s. Add FROM and the deck.", found.deck.Name, s.deck.Name)
		}
		found = s
	}
	if found == nil {
		return nil, o.errNotHeld(w.verb, names, within, where)
	}
	return found, nil
}

func (o *cardOrders) errNotHeld(verb string, names, within []string, where source) error {
	i := slices.IndexFunc(names, func(name string) bool { return !hasName(within, name) })
	if i < 0 {
		return wrong("Those cards are of different decks, or more than there are. Give each deck an order of its own.")
	}
	place := map[source]string{inHand: "in your hand", unowned: "among the cards that were drawn face up"}[where]
	reason := fmt.Sprintf("%q is not %s.", names[i], cmp.Or(place, "in your hand, or face up on the table"))
	usedChance := func(a Act) bool { return a.Deed == drew || a.Deed == dealt || a.Deed == flipped || a.Random }
	if slices.ContainsFunc(o.play.News, usedChance) {
		reason += " A letter cannot name a card that its own draws may have brought or taken away."
	}
	startsName := func(card string) bool { return strings.HasPrefix(strings.ToLower(names[i]), strings.ToLower(card)+" ") }
	if slices.ContainsFunc(within, startsName) {
		reason += " A remark goes after a colon."
	}
	if near, ok := spelling.Nearest(names[i], within); ok && verb != "GIVE" && verb != "SHOW" {
		names[i] = near
		return suggest(verb+" "+strings.Join(names, ", "), "%s", reason)
	} else if ok {
		reason += " Is it " + near + "?"
	}
	return wrong("%s", reason)
}

// each goes through the cards that can be named, in the order that a name is looked for: those laid out, the hand, and the rest.
func (s *selection) each(where source, do func(name string, places *[]int, i int) (stop bool)) {
	for _, r := range []source{laidOut, inHand, unowned} {
		if where&r == 0 {
			continue
		}
		cards := s.deck.FaceUp
		places := &s.lying
		owner := engine.Public
		switch r {
		case inHand:
			cards = s.holder.Hand
			places = &s.held
		case laidOut:
			owner = s.holder.Role
		}
		for i, c := range cards {
			nameable := c.Deck == s.deck.Name && c.Owner == owner && c.known()
			if nameable && !slices.Contains(*places, i) && do(c.Name, places, i) {
				return
			}
		}
	}
}

func (s *selection) nameable(where source) (names []string) {
	s.each(where, func(name string, _ *[]int, _ int) bool {
		names = append(names, name)
		return false
	})
	return names
}

func (s *selection) pick(names []string, where source) bool {
	var proper []string
	for n, typed := range names {
		s.each(where, func(name string, places *[]int, i int) bool {
			if sameName(name, typed) {
				*places = append(*places, i)
				proper = append(proper, name)
			}
			return len(proper) > n
		})
		if len(proper) == n {
			return false
		}
	}
	s.note = strings.Join(proper, ", ")
	return proper != nil
}

// cardsOf returns those selected, which stay where they are.
func (o *cardOrders) cardsOf(s *selection) (cards []Card) {
	o.play.moved += s.count()
	for pool := seenOf(s.holder, s.deck); s.random > 0; s.random-- {
		i := o.randomIndex(len(pool))
		s.held = append(s.held, pool[i])
		pool = slices.Delete(pool, i, i+1)
	}
	for _, i := range s.lying {
		cards = append(cards, s.deck.FaceUp[i])
	}
	for _, i := range s.held {
		cards = append(cards, s.holder.Hand[i])
	}
	return cards
}

// lift takes the selected cards from where they are.
func (o *cardOrders) lift(s *selection) []Card {
	if s.random > 0 {
		for _, i := range seenOf(s.holder, s.deck) {
			s.holder.Hand[i].unsettled = true
		}
	}
	cards := o.cardsOf(s)
	s.deck.FaceUp = without(s.deck.FaceUp, s.lying)
	s.holder.Hand = without(s.holder.Hand, s.held)
	for i := range cards {
		cards[i].Owner = engine.Public
	}
	return cards
}

func without(cards []Card, places []int) (rest []Card) {
	for i, c := range cards {
		if !slices.Contains(places, i) {
			rest = append(rest, c)
		}
	}
	return rest
}
