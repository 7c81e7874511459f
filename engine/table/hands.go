package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// takeCards lifts the selected cards, and starts the news of it. They are named to all or, if any
// roles are given, only to those.
func (o *cardOrders) takeCards(deed Deed, s *selection, only ...engine.Role) (Act, []Card) {
	act := Act{Deed: deed, Name: s.deck.Name, Count: s.count(), Random: s.random > 0}
	lying := len(s.lying)
	cards := o.lift(s)
	act.Cards = namesOf(cards, Card.name)
	if only != nil {
		// What was lying face up is seen to go.
		act.Glimpses = glimpse(Sight{Cards: act.Cards}, only...)
		act.Cards = act.Cards[:lying]
	}
	if len(act.Cards) == 0 {
		act.Cards = nil
	}
	return act, cards
}

func (o *cardOrders) playCards(w *words) (string, error) {
	s, err := o.pickCards(w, inHand)
	if err != nil {
		return "", err
	}
	act, cards := o.takeCards(played, s)
	for _, c := range cards {
		c.Pledge = nil
		if w.verb == "LAY" {
			c.Owner = o.me.Role
			act.Deed = laid
			s.deck.FaceUp = append(s.deck.FaceUp, c)
		} else {
			s.deck.Discards = append(s.deck.Discards, c)
		}
	}
	o.play.announce(act)
	return w.verb + " " + s.note, nil
}

func (o *cardOrders) discard(w *words) (note string, err error) {
	var only []engine.Role
	if w.takeLast("FACE DOWN", "SECRETLY", "UNSEEN") {
		only = []engine.Role{o.me.Role}
		note = " FACE DOWN"
	}
	w.takeLast("FACE UP")
	s, err := o.pickCards(w, inHand|laidOut|unowned)
	if err != nil {
		return "", err
	}
	act, cards := o.takeCards(discarded, s, only...)
	for _, c := range cards {
		s.deck.Discards = append(s.deck.Discards, Card{Deck: c.Deck, Name: c.Name, Unseen: only != nil})
	}
	if only != nil {
		act.How = faceDown
	}
	o.play.announce(act)
	return "DISCARD " + s.note + note, nil
}

func (o *cardOrders) putBack(w *words) (note string, err error) {
	var how Manner
	if w.takeLast("TO THE TOP", "TO TOP", "ON TOP") {
		how = onTop
		note = " TO TOP"
	} else if w.takeLast("TO THE BOTTOM", "TO BOTTOM") {
		how = atBottom
		note = " TO BOTTOM"
	}
	var into *Deck
	if rest := *w; how == "" {
		if to := rest.cut("TO"); to != nil && len(to.rest) > 0 {
			if deck, err := o.readDeck(to, nil); err == nil {
				into = deck
				*w = rest
			}
		}
	}
	s, err := o.pickCards(w, inHand|laidOut|unowned)
	switch {
	case err != nil:
		return "", err
	case s.deck.Cup && how != "":
		return "", wrong("A cup has no top or bottom.")
	case o.play.strict && into != nil && into.Name != s.deck.Name:
		return "", wrong("A card goes back where it came from, which is %s and not %s.", s.deck.Name, into.Name)
	}
	act, cards := o.takeCards(returned, s, o.me.Role)
	act.How = how
	if how == onTop {
		s.deck.Pile = append(namesOf(cards, Card.name), s.deck.Pile...)
	} else {
		s.deck.Pile = append(s.deck.Pile, namesOf(cards, Card.name)...)
	}
	if how == "" {
		o.shufflePile(s.deck)
	}
	o.play.announce(act)
	return "RETURN " + s.note + note, nil
}

func (o *cardOrders) give(w *words) (string, error) {
	to := w.cut("TO")
	if to == nil {
		return "", w.errUsage("GIVE Ambush TO " + string(o.play.nextInPlay(o.me.Role)))
	}
	seat, err := o.play.readOtherSeat(to.all())
	if err != nil {
		return "", err
	}
	s, err := o.pickCards(w, inHand|laidOut)
	if err != nil {
		return "", err
	}
	act, cards := o.takeCards(gave, s, o.me.Role, seat.Role)
	act.Whom = []engine.Role{seat.Role}
	seat.Hand = append(seat.Hand, cards...)
	o.play.announce(act)
	return fmt.Sprintf("GIVE %s TO %s", s.note, seat.Role), nil
}

func (o *cardOrders) showCards(w *words, roles []engine.Role) (string, error) {
	s, err := o.pickCards(w, inHand)
	if err != nil {
		return "", err
	}
	act := Act{Deed: showed, Name: s.deck.Name, Count: s.count(), Random: s.random > 0, Whom: roles}
	if s.whole {
		act.How = whole
	}
	// Sorted, they do not show how long each has been held.
	names := slices.Sorted(slices.Values(namesOf(o.cardsOf(s), Card.name)))
	act.Glimpses = glimpse(Sight{Cards: names}, append(slices.Clone(roles), o.me.Role)...)
	o.play.announce(act)
	return fmt.Sprintf("SHOW %s TO %s", s.note, engine.JoinRoles(roles)), nil
}

// take is of cards at random from another's hand, or of named ones that were drawn face up.
func (o *cardOrders) take(w *words) (string, error) {
	rest := *w
	from := rest.cut("FROM")
	if from == nil || o.deckNamed(from.String()) != nil && o.play.seat(engine.Role(strings.ToLower(from.String()))) == nil {
		s, err := o.pickCards(w, unowned)
		if err != nil {
			return "", err
		}
		act, cards := o.takeCards(took, s)
		o.me.Hand = append(o.me.Hand, cards...)
		o.play.announce(act)
		return "TAKE " + s.note, nil
	}
	from.takeLast("AT RANDOM")
	from.takeLast("HAND")
	seat, err := o.play.readOtherSeat(from.all())
	if err != nil {
		return "", err
	}
	if o.play.Options.Allied(seat.Role, o.me.Role) {
		return "", wrong("You share a hand with %s, so its cards are yours to use already.", seat.Role)
	}
	o.play.gatherAt(seat.Role)
	n := rest.count()
	rest.takeAtEitherEnd("AT RANDOM", "RANDOM")
	if o.deckNamed(rest.String()) == nil && o.withoutFillers(rest.String()) != "" {
		return "", wrong("Cards are taken from a hand at random: TAKE RANDOM FROM %s. Only its holder can GIVE one by name.", seat.Role)
	}
	s, err := o.pickAtRandom(seat, n, &rest)
	if err != nil {
		return "", err
	}
	if err := o.play.checkMoveLimit(n); err != nil {
		return "", err
	}
	act, cards := o.takeCards(took, s, o.me.Role, seat.Role)
	act.Whom = []engine.Role{seat.Role}
	o.me.Hand = append(o.me.Hand, cards...)
	o.play.announce(act)
	return fmt.Sprintf("TAKE %s FROM %s", s.note, seat.Role), nil
}

// flip turns over cards that were drawn unseen, oldest first.
func (o *cardOrders) flip(w *words) (string, error) {
	how := cmp.Or(readManner(w), faceUp)
	all := w.take("ALL")
	n := w.count()
	w.take("UNSEEN")
	d, err := o.readDeck(w, func(d *Deck) bool { return unseenOf(o.me, d) != nil })
	if err != nil {
		return "", err
	}
	places := unseenOf(o.me, d)
	if all {
		n = max(1, len(places))
	}
	if n < 1 || n > len(places) {
		return "", wrong("You have %s of %s at that point.", spelling.Count(len(places), "unseen card"), d.Name)
	} else if err := o.play.checkMoveLimit(n); err != nil {
		return "", err
	}
	s := &selection{deck: d, holder: o.me, held: places[:n]}
	if how == toHand {
		act, cards := o.takeCards(flipped, s, o.me.Role)
		for _, c := range cards {
			c.Unseen = false
			c.unsettled = true
			o.me.Hand = append(o.me.Hand, c)
		}
		act.How = how
		o.play.announce(act)
		return fmt.Sprintf("FLIP %d %s TO HAND", n, d.Name), nil
	}
	act, cards := o.takeCards(flipped, s)
	o.openCards(cards)
	act.How = faceUp
	d.turnUp(act.Cards)
	o.play.announce(act)
	return fmt.Sprintf("FLIP %d %s FACE UP", n, d.Name), nil
}

// proveCards shows cards to all, with the proof that each is the one that was drawn.
func (o *cardOrders) proveCards(w *words) (string, error) {
	w.take("CARD", "CARDS")
	s, err := o.pickCards(w, inHand)
	if err != nil {
		return "", err
	}
	cards := o.cardsOf(s)
	o.openCards(cards)
	o.play.announce(Act{Deed: provedCard, Name: s.deck.Name, Count: len(cards), Sight: Sight{Cards: namesOf(cards, Card.name)}})
	return "PROVE CARD " + s.note, nil
}

// openCards publishes the proof of each card. One that was taken from the table, where all saw it drawn, needs
// none.
func (o *cardOrders) openCards(cards []Card) {
	for _, c := range cards {
		if !o.play.isDryRun() && c.Pledge != nil {
			o.play.dice.Open(c.Pledge.Whole([]string{c.Name}))
		}
	}
}
