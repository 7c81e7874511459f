package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// mix is Fisher and Yates's shuffle.
func (p *play) mix(d *Deck) {
	for i := len(d.Pile) - 1; i > 0; i-- {
		j := p.pick(i + 1)
		d.Pile[i], d.Pile[j] = d.Pile[j], d.Pile[i]
	}
	d.Mixed = true
}

// top takes a deck's name, and returns it with its first cards, which stay on it.
func (p *play) top(w *words, n int) (*Deck, []string, error) {
	d, err := p.deck(w, nil)
	if err != nil {
		return nil, nil, err
	} else if n < 1 {
		return nil, nil, wrong("The number of cards must be 1 or more.")
	} else if n > len(d.Pile) {
		more := ""
		if len(d.Discards)+len(d.Lying(engine.Public)) > 0 {
			more = fmt.Sprintf(" RESHUFFLE %s, on a line above, brings back the discards and those drawn face up.", d.Name)
		}
		return nil, nil, wrong("At that point %s has %d left, and this needs %d.%s", d.Name, len(d.Pile), n, more)
	} else if err := p.room(n); err != nil {
		return nil, nil, err
	}
	p.moved += n
	if !d.Mixed {
		p.mix(d)
	}
	return d, slices.Clone(d.Pile[:n]), nil
}

func (p *play) shuffle(w *words) (string, error) {
	d, err := p.deck(w, nil)
	if err != nil {
		return "", err
	}
	p.mix(d)
	p.tell(Act{Deed: shuffled, Name: d.Name})
	return "SHUFFLE " + d.Name, nil
}

func (p *play) reshuffle(w *words) (string, error) {
	everything := w.take("ALL") || w.takeLast("ALL")
	d, err := p.deck(w, nil)
	if err != nil {
		return "", err
	}
	act := Act{Deed: shuffled, Name: d.Name}
	note := w.verb + " " + d.Name
	before := len(d.Pile)
	gather := func(cards []Card, pick func(Card) bool) []Card {
		return slices.DeleteFunc(cards, func(c Card) bool {
			if c.Deck == d.Name && pick(c) {
				d.Pile = append(d.Pile, c.Name)
			}
			return c.Deck == d.Name && pick(c)
		})
	}
	d.Discards = gather(d.Discards, func(Card) bool { return true })
	d.FaceUp = gather(d.FaceUp, func(c Card) bool { return everything || c.Owner == engine.Public })
	if everything {
		act.How = whole
		note = note + " ALL"
		for i := range p.Seats {
			p.Seats[i].Hand = gather(p.Seats[i].Hand, func(Card) bool { return true })
		}
	}
	p.mix(d)
	act.Count = len(d.Pile) - before
	p.tell(act)
	return note, nil
}

// manner takes how cards are to be drawn, if that is said.
func manner(w *words) Manner {
	switch {
	case w.takeLast("FACE UP", "OPENLY"):
		return faceUp
	case w.takeLast("UNSEEN", "BLIND"):
		return unseen
	case w.takeLast("TO MY HAND", "INTO HAND", "TO HAND", "FACE DOWN", "SECRETLY", "SECRET"):
		return toHand
	}
	return ""
}

// receive puts cards from a pile into a hand, and returns what its holder sees of that.
func (p *play) receive(to *Seat, d *Deck, names []string, how Manner) Glimpse {
	for _, name := range names {
		to.Hand = append(to.Hand, Card{Deck: d.Name, Name: name, Unseen: how == unseen, Pledge: new(p.pledge("card", name)), unsettled: true})
	}
	if how == unseen {
		return Glimpse{Sight: Sight{Cards: names}}
	}
	return Glimpse{[]engine.Role{to.Role}, Sight{Cards: names}}
}

func (p *play) draw(w *words) (string, error) {
	if w.empty() && len(p.Decks) == 0 {
		return p.result(&words{rest: []string{"DRAW"}})
	} else if w.empty() {
		return "", suggest("DRAW "+p.Decks[0].Name, "DRAW alone could be for a card or for a drawn game. Name the deck or cup, or write RESULT DRAW.")
	}
	how := manner(w)
	n := w.count()
	d, names, err := p.top(w, n)
	if err != nil {
		return "", err
	}
	d.Pile = d.Pile[n:]
	if d.Cup {
		how = cmp.Or(how, faceUp)
	}
	act := Act{Deed: drew, Name: d.Name, Count: n, How: cmp.Or(how, toHand)}
	if how == faceUp {
		act.Cards = d.turnUp(names)
	} else {
		act.Glimpses = []Glimpse{p.receive(p.me, d, names, how)}
	}
	p.tell(act)
	return fmt.Sprintf("DRAW %d %s %s", n, d.Name, strings.ToUpper(string(act.How))), nil
}

func (d *Deck) turnUp(names []string) []string {
	for _, name := range names {
		d.FaceUp = append(d.FaceUp, Card{Deck: d.Name, Name: name, unsettled: true})
	}
	return names
}

func (p *play) deal(w *words) (note string, err error) {
	how := manner(w)
	n := w.count()
	roles := p.playing()
	if to := w.cut("TO"); to != nil {
		roles, err = p.roles(to)
		if err != nil {
			return "", err
		}
	}
	how = cmp.Or(how, manner(w), toHand)
	if how == faceUp {
		return "", wrong("A deal is face down. DRAW and FACE UP turn cards up on the table.")
	}
	_ = w.take("EACH") || w.takeLast("EACH")
	d, names, err := p.top(w, min(n, mostCards+1)*len(roles))
	if err != nil {
		return "", err
	}
	d.Pile = d.Pile[len(names):]
	act := Act{Deed: dealt, Name: d.Name, Count: n, Whom: roles, How: how}
	for i, role := range roles {
		act.Glimpses = append(act.Glimpses, p.receive(p.seat(role), d, names[i*n:(i+1)*n], how))
	}
	p.tell(act)
	if how == unseen {
		note = " UNSEEN"
	}
	return fmt.Sprintf("DEAL %d %s TO %s%s", n, d.Name, engine.JoinRoles(roles), note), nil
}

func (p *play) look(w *words) (string, error) {
	w.take("AT")
	w.take("THE")
	w.take("TOP")
	if seat, err := p.other(w.peek()); err == nil && p.deckNamed(w.peek()) == nil {
		return "", wrong("Only its holder can let you look at a hand. Ask %s to send SHOW RANDOM TO %s.", seat.Role, p.me.Role)
	}
	n := w.count()
	d, names, err := p.top(w, n)
	if err != nil {
		return "", err
	}
	d.Mixed = !d.Cup
	p.tell(Act{Deed: looked, Name: d.Name, Count: n, Glimpses: glimpse(Sight{Cards: names}, p.me.Role)})
	return fmt.Sprintf("LOOK AT %d %s", n, d.Name), nil
}
