package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// handle lifts the selected cards, and starts the news of it. They are named to all or, if any roles are given, only to those.
func (p *play) handle(deed Deed, s *selection, only ...engine.Role) (Act, []Card) {
	act := Act{Deed: deed, Name: s.deck.Name, Count: s.count(), Random: s.random > 0}
	lying := len(s.lying)
	cards := p.lift(s)
	act.Cards = named(cards, Card.name)
	if only != nil {
		// What was lying face up is seen to go.
		act.Cards, act.Glimpses = act.Cards[:lying], glimpse(Sight{Cards: act.Cards}, only...)
	}
	if len(act.Cards) == 0 {
		act.Cards = nil
	}
	return act, cards
}

func (p *play) playCards(w *words) (string, error) {
	s, err := p.pickCards(w, inHand)
	if err != nil {
		return "", err
	}
	act, cards := p.handle(played, s)
	for _, c := range cards {
		c.Pledge = nil
		if w.verb == "LAY" {
			c.Owner = p.me.Role
			act.Deed = laid
			s.deck.FaceUp = append(s.deck.FaceUp, c)
		} else {
			s.deck.Discards = append(s.deck.Discards, c)
		}
	}
	p.tell(act)
	return w.verb + " " + s.note, nil
}

func (p *play) discard(w *words) (note string, err error) {
	var only []engine.Role
	if w.takeLast("FACE DOWN", "SECRETLY", "UNSEEN") {
		only = []engine.Role{p.me.Role}
		note = " FACE DOWN"
	}
	w.takeLast("FACE UP")
	s, err := p.pickCards(w, inHand|laidOut|unowned)
	if err != nil {
		return "", err
	}
	act, cards := p.handle(discarded, s, only...)
	for _, c := range cards {
		s.deck.Discards = append(s.deck.Discards, Card{Deck: c.Deck, Name: c.Name, Unseen: only != nil})
	}
	if only != nil {
		act.How = faceDown
	}
	p.tell(act)
	return "DISCARD " + s.note + note, nil
}

func (p *play) putBack(w *words) (note string, err error) {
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
			if deck, err := p.deck(to, nil); err == nil {
				into = deck
				*w = rest
			}
		}
	}
	s, err := p.pickCards(w, inHand|laidOut|unowned)
	switch {
	case err != nil:
		return "", err
	case s.deck.Cup && how != "":
		return "", wrong("A cup has no top or bottom.")
	case p.strict && into != nil && into.Name != s.deck.Name:
		return "", wrong("A card goes back where it came from, which is %s and not %s.", s.deck.Name, into.Name)
	}
	act, cards := p.handle(returned, s, p.me.Role)
	act.How = how
	if how == onTop {
		s.deck.Pile = append(named(cards, Card.name), s.deck.Pile...)
	} else if s.deck.Pile = append(s.deck.Pile, named(cards, Card.name)...); how == "" {
		p.mix(s.deck)
	}
	p.tell(act)
	return "RETURN " + s.note + note, nil
}

func (p *play) give(w *words) (string, error) {
	to := w.cut("TO")
	if to == nil {
		return "", w.lacks("GIVE Ambush TO " + string(p.after(p.me.Role)))
	}
	seat, err := p.other(to.all())
	if err != nil {
		return "", err
	}
	s, err := p.pickCards(w, inHand|laidOut)
	if err != nil {
		return "", err
	}
	act, cards := p.handle(gave, s, p.me.Role, seat.Role)
	act.Whom = []engine.Role{seat.Role}
	seat.Hand = append(seat.Hand, cards...)
	p.tell(act)
	return fmt.Sprintf("GIVE %s TO %s", s.note, seat.Role), nil
}

func (p *play) show(w *words) (string, error) {
	to := w.cut("TO")
	if to == nil {
		return "", w.lacks(fmt.Sprintf("SHOW Ambush TO %s, or TO ALL", p.after(p.me.Role)))
	}
	roles, err := p.roles(to)
	roles = slices.DeleteFunc(roles, func(r engine.Role) bool { return r == p.me.Role })
	if err != nil || len(roles) == 0 {
		return "", cmp.Or(err, wrong("Name another seat to show it to."))
	}
	if rest := *w; p.findSeal(&rest) != nil && !p.holds(w.String()) {
		return p.showSeal(w, roles)
	}
	s, err := p.pickCards(w, inHand)
	if err != nil {
		return "", err
	}
	act := Act{Deed: showed, Name: s.deck.Name, Count: s.count(), Random: s.random > 0, Whom: roles}
	if s.whole {
		act.How = whole
	}
	// Sorted, they do not show how long each has been held.
	act.Glimpses = glimpse(Sight{Cards: slices.Sorted(slices.Values(named(p.cardsOf(s), Card.name)))}, append(slices.Clone(roles), p.me.Role)...)
	p.tell(act)
	return fmt.Sprintf("SHOW %s TO %s", s.note, engine.JoinRoles(roles)), nil
}

// take is of cards at random from another's hand, or of named ones that were drawn face up.
func (p *play) take(w *words) (string, error) {
	rest := *w
	from := rest.cut("FROM")
	if from == nil || p.deckNamed(from.String()) != nil && p.seat(engine.Role(strings.ToLower(from.String()))) == nil {
		s, err := p.pickCards(w, unowned)
		if err != nil {
			return "", err
		}
		act, cards := p.handle(took, s)
		p.me.Hand = append(p.me.Hand, cards...)
		p.tell(act)
		return "TAKE " + s.note, nil
	}
	from.takeLast("AT RANDOM")
	from.takeLast("HAND")
	seat, err := p.other(from.all())
	if err != nil {
		return "", err
	}
	n := rest.count()
	_ = rest.take("AT RANDOM", "RANDOM") || rest.takeLast("AT RANDOM", "RANDOM")
	if p.deckNamed(rest.String()) == nil && p.withoutFillers(rest.String()) != "" {
		return "", wrong("Cards are taken from a hand at random: TAKE RANDOM FROM %s. Only its holder can GIVE one by name.", seat.Role)
	}
	s, err := p.pickAtRandom(seat, n, &rest)
	if err = cmp.Or(err, p.room(n)); err != nil {
		return "", err
	}
	act, cards := p.handle(took, s, p.me.Role, seat.Role)
	act.Whom = []engine.Role{seat.Role}
	p.me.Hand = append(p.me.Hand, cards...)
	p.tell(act)
	return fmt.Sprintf("TAKE %s FROM %s", s.note, seat.Role), nil
}

// flip turns over cards that were drawn unseen, oldest first.
func (p *play) flip(w *words) (string, error) {
	how := cmp.Or(manner(w), faceUp)
	all := w.take("ALL")
	n := w.count()
	w.take("UNSEEN")
	d, err := p.deck(w, func(d *Deck) bool { return unseenOf(p.me, d) != nil })
	if err != nil {
		return "", err
	}
	places := unseenOf(p.me, d)
	if all {
		n = max(1, len(places))
	}
	if n < 1 || n > len(places) {
		return "", wrong("You have %s of %s at that point.", spelling.Count(len(places), "unseen card"), d.Name)
	} else if err := p.room(n); err != nil {
		return "", err
	}
	s := &selection{deck: d, holder: p.me, held: places[:n]}
	if how == toHand {
		act, cards := p.handle(flipped, s, p.me.Role)
		for _, c := range cards {
			c.Unseen = false
			c.unsettled = true
			p.me.Hand = append(p.me.Hand, c)
		}
		act.How = how
		p.tell(act)
		return fmt.Sprintf("FLIP %d %s TO HAND", n, d.Name), nil
	}
	act, cards := p.handle(flipped, s)
	p.openCards(cards)
	act.How = faceUp
	d.turnUp(act.Cards)
	p.tell(act)
	return fmt.Sprintf("FLIP %d %s FACE UP", n, d.Name), nil
}

// proveCards shows cards to all, with the proof that each is the one that was drawn.
func (p *play) proveCards(w *words) (string, error) {
	w.take("CARD", "CARDS")
	s, err := p.pickCards(w, inHand)
	if err != nil {
		return "", err
	}
	cards := p.cardsOf(s)
	p.openCards(cards)
	p.tell(Act{Deed: provedCard, Name: s.deck.Name, Count: len(cards), Sight: Sight{Cards: named(cards, Card.name)}})
	return "PROVE CARD " + s.note, nil
}

// openCards passes over any that was taken from the table, where all saw it drawn.
func (p *play) openCards(cards []Card) {
	for _, c := range cards {
		if !p.trial() && c.Pledge != nil {
			p.dice.Open(c.Pledge.Whole([]string{c.Name}))
		}
	}
}
