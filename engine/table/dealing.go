package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// shufflePile is Fisher and Yates's shuffle.
func (o *cardOrders) shufflePile(d *Deck) {
	for i := len(d.Pile) - 1; i > 0; i-- {
		j := o.randomIndex(i + 1)
		d.Pile[i], d.Pile[j] = d.Pile[j], d.Pile[i]
	}
	d.Mixed = true
}

// topCards reads a deck's name, and returns the deck with its first n cards, which stay on it.
func (o *cardOrders) topCards(w *words, n int) (*Deck, []string, error) {
	d, err := o.readDeck(w, nil)
	switch {
	case err != nil:
		return nil, nil, err
	case n < 1:
		return nil, nil, wrong("The number of cards must be 1 or more.")
	case n > len(d.Pile):
		more := ""
		if len(d.Discards)+len(d.Lying(engine.Public)) > 0 {
			more = fmt.Sprintf(" RESHUFFLE %s, on a line above, brings back the discards and those drawn face up.", d.Name)
		}
		return nil, nil, wrong("At that point %s has %d left, and this needs %d.%s", d.Name, len(d.Pile), n, more)
	}
	if err := o.play.checkMoveLimit(n); err != nil {
		return nil, nil, err
	}
	o.play.moved += n
	if !d.Mixed {
		o.shufflePile(d)
	}
	return d, slices.Clone(d.Pile[:n]), nil
}

func (o *cardOrders) shuffle(w *words) (string, error) {
	d, err := o.readDeck(w, nil)
	if err != nil {
		return "", err
	}
	o.shufflePile(d)
	o.play.announce(Act{Deed: shuffled, Name: d.Name})
	return "SHUFFLE " + d.Name, nil
}

func (o *cardOrders) reshuffle(w *words) (string, error) {
	everything := w.takeAtEitherEnd("ALL")
	d, err := o.readDeck(w, nil)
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
		note += " ALL"
		for i := range o.play.Seats {
			o.play.Seats[i].Hand = gather(o.play.Seats[i].Hand, func(Card) bool { return true })
		}
	}
	o.shufflePile(d)
	act.Count = len(d.Pile) - before
	o.play.announce(act)
	return note, nil
}

// readManner takes how cards are to be drawn, if that is said.
func readManner(w *words) Manner {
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
func (o *cardOrders) receive(to *Seat, d *Deck, names []string, how Manner) Glimpse {
	for _, name := range names {
		pledge := o.play.pledge("card", name)
		to.Hand = append(to.Hand, Card{Deck: d.Name, Name: name, Unseen: how == unseen, Pledge: &pledge, unsettled: true})
	}
	if how == unseen {
		return Glimpse{Sight: Sight{Cards: names}}
	}
	return Glimpse{To: []engine.Role{to.Role}, Sight: Sight{Cards: names}}
}

func (o *cardOrders) draw(w *words) (string, error) {
	if w.empty() {
		return "", suggest("DRAW "+o.play.Decks[0].Name,
			"DRAW alone could be for a card or for a drawn game. Name the deck or cup, or write RESULT DRAW.")
	}
	how := readManner(w)
	n := w.count()
	d, names, err := o.topCards(w, n)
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
		act.Glimpses = []Glimpse{o.receive(o.me, d, names, how)}
	}
	o.play.announce(act)
	return fmt.Sprintf("DRAW %d %s %s", n, d.Name, strings.ToUpper(string(act.How))), nil
}

func (d *Deck) turnUp(names []string) []string {
	for _, name := range names {
		d.FaceUp = append(d.FaceUp, Card{Deck: d.Name, Name: name, unsettled: true})
	}
	return names
}

func (o *cardOrders) deal(w *words) (note string, err error) {
	how := readManner(w)
	n := w.count()
	roles := o.play.playing()
	if to := w.cut("TO"); to != nil {
		roles, err = o.play.readRoles(to)
		if err != nil {
			return "", err
		}
	}
	how = cmp.Or(how, readManner(w), toHand)
	if how == faceUp {
		return "", wrong("A deal is face down. DRAW and FACE UP turn cards up on the table.")
	}
	w.takeAtEitherEnd("EACH")
	d, names, err := o.topCards(w, min(n, mostCards+1)*len(roles))
	if err != nil {
		return "", err
	}
	d.Pile = d.Pile[len(names):]
	act := Act{Deed: dealt, Name: d.Name, Count: n, Whom: roles, How: how}
	for i, role := range roles {
		act.Glimpses = append(act.Glimpses, o.receive(o.play.seat(role), d, names[i*n:(i+1)*n], how))
	}
	o.play.announce(act)
	if how == unseen {
		note = " UNSEEN"
	}
	return fmt.Sprintf("DEAL %d %s TO %s%s", n, d.Name, engine.JoinRoles(roles), note), nil
}

func (o *cardOrders) look(w *words) (string, error) {
	w.take("AT")
	w.take("THE")
	w.take("TOP")
	if seat, err := o.play.readOtherSeat(w.peek()); err == nil && o.deckNamed(w.peek()) == nil {
		return "", wrong("Only its holder can let you look at a hand. Ask %s to send SHOW RANDOM TO %s.", seat.Role, o.me.Role)
	}
	n := w.count()
	d, names, err := o.topCards(w, n)
	if err != nil {
		return "", err
	}
	d.Mixed = !d.Cup
	o.play.announce(Act{Deed: looked, Name: d.Name, Count: n, Glimpses: glimpse(Sight{Cards: names}, o.me.Role)})
	return fmt.Sprintf("LOOK AT %d %s", n, d.Name), nil
}

// randomIndex returns a secret number below n. An open one would show where the hidden cards are not.
func (o *cardOrders) randomIndex(n int) int {
	if o.play.isDryRun() {
		return 0
	}
	return o.play.dice.Secret("cards").Roll(n) - 1
}
