package table

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"golang.org/x/text/unicode/norm"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// These are for a whole table.
const mostDecks, mostCards = 30, 2000

// Pack is a deck or a cup as it comes.
type Pack struct {
	Name string
	// A Cup has no top or bottom, and its chits are drawn face up unless they are asked for otherwise.
	Cup   bool
	Cards []string
}

// Deck is a pack in play, but for its cards that are in hands. In a View, its Pile and any face-down Discards are blank.
type Deck struct {
	Name string `json:"name"`
	Cup  bool   `json:"cup,omitempty"`
	Size int    `json:"size"`
	// Pile starts at the top. Until it is Mixed, it is in the order of its pack.
	Pile     []string `json:"pile,omitempty"`
	Mixed    bool     `json:"mixed,omitempty"`
	FaceUp   []Card   `json:"face_up,omitempty"`
	Discards []Card   `json:"discards,omitempty"`
}

func (d Deck) name() string { return d.Name }

func newDeck(pack Pack) Deck {
	return Deck{Name: pack.Name, Cup: pack.Cup, Size: len(pack.Cards), Pile: slices.Clone(pack.Cards)}
}

func (d Deck) knownTo(role engine.Role) Deck {
	known := Deck{Name: d.Name, Cup: d.Cup, Size: d.Size, Pile: make([]string, len(d.Pile)), Mixed: d.Mixed}
	for _, c := range d.FaceUp {
		known.FaceUp = append(known.FaceUp, Card{Deck: c.Deck, Name: c.Name, Owner: c.Owner})
	}
	known.Discards = handKnownTo(d.Discards, role, true)
	return known
}

// Lying names the cards that are face up before a role or, for the Public, that are nobody's.
func (d Deck) Lying(owner engine.Role) []string {
	return named(slices.DeleteFunc(slices.Clone(d.FaceUp), func(c Card) bool { return c.Owner != owner }), Card.name)
}

// Discarded sums up the discards.
func (d Deck) Discarded() Holding { return append(Seat{Hand: d.Discards}.Holdings(), Holding{})[0] }

// deck takes the name of one, which may be left out if only one would do.
func (p *play) deck(w *words, fits func(*Deck) bool) (*Deck, error) {
	if len(p.Decks) == 0 {
		return nil, wrong("This table has no deck or cup. One can be made like this: DECK events: Storm, 3 x Calm")
	}
	names := named(p.Decks, Deck.name)
	typed := w.all()
	if deck := p.deckNamed(typed); deck != nil {
		return deck, nil
	} else if p.withoutFillers(typed) != "" {
		return nil, wrong("There is no deck or cup called %q. This table has %s. A remark goes after a colon.", typed, spelling.List(names, "and"))
	}
	var fitting []*Deck
	for i := range p.Decks {
		if len(p.Decks) == 1 || fits != nil && fits(&p.Decks[i]) {
			fitting = append(fitting, &p.Decks[i])
		}
	}
	if len(fitting) != 1 {
		return nil, wrong("Say which deck or cup: %s.", spelling.List(names, "or"))
	}
	return fitting[0], nil
}

// deckNamed takes "a chit" for the cup chits, and "cards from the events deck" for events.
func (p *play) deckNamed(typed string) *Deck {
	for _, name := range []string{typed, typed + "s", p.withoutFillers(typed), p.withoutFillers(typed) + "s"} {
		if deck := find(p.Decks, func(d Deck) bool { return same(d.Name, name) }); deck != nil {
			return deck
		}
	}
	return nil
}

var fillers = strings.Fields("card cards chit chits from of the deck cup top")

func (p *play) withoutFillers(typed string) string {
	names := named(p.Decks, Deck.name)
	return strings.Join(slices.DeleteFunc(strings.Fields(typed), func(word string) bool { return has(fillers, word) && !has(names, word) }), " ")
}

var (
	deckName = regexp.MustCompile(`^\pL[\pL\pN-]{0,39}$`)
	copies   = regexp.MustCompile(`^(\d+) ?[x×] (.+)$|^(.+) [x×] ?(\d+)$`)
	keywords = strings.Fields("all at each face hand random to unseen a an one no and with on secret column")
)

func checkDeckName(name string) error {
	if !deckName.MatchString(name) || has(keywords, name) {
		return wrong("%q cannot name a deck, cup or table. Use one word that starts with a letter, and is no part of an order.", name)
	}
	return nil
}

// add reads one card, or several alike: "3 x Calm".
func (pack *Pack) add(entry string, room int) error {
	name, n := strings.Join(strings.Fields(norm.NFC.String(entry)), " "), 1
	if m := copies.FindStringSubmatch(name); m != nil {
		name, n = m[2]+m[3], atoi(m[1]+m[4])
	}
	if err := checkName("card", name); err != nil {
		return err
	} else if n < 1 || len(pack.Cards)+n > room {
		return wrong("There must be at least one of a card, and no more than %d in all of a table's decks and cups.", mostCards)
	}
	if first := find(pack.Cards, func(card string) bool { return same(card, name) }); first != nil {
		name = *first
	}
	pack.Cards = append(pack.Cards, slices.Repeat([]string{name}, n)...)
	return nil
}

func (p *play) makeDeck(w *words) (string, error) {
	pack, room := Pack{Name: w.all(), Cup: w.verb == "CUP"}, mostCards
	for _, d := range p.Decks {
		if room -= d.Size; same(d.Name, pack.Name) {
			return "", wrong("There is a deck or cup called %s already.", d.Name)
		}
	}
	switch {
	case w.text == nil || pack.Name == "":
		return "", w.lacks(w.verb + " events: Storm, 3 x Calm")
	case len(p.Decks) >= mostDecks:
		return "", wrong("A table can have %d decks and cups.", mostDecks)
	case strings.HasSuffix(w.text[len(w.text)-1], ","):
		return "", wrong("The list ends in a comma, as if there were more. For several lines, write nothing after the colon, and close them with END %s.", w.verb)
	}
	err := checkDeckName(pack.Name)
	for _, entry := range commaList(strings.Join(w.text, ",")) {
		if err == nil {
			err = pack.add(entry, room)
		}
	}
	if err != nil {
		return "", err
	}
	p.Decks = append(p.Decks, newDeck(pack))
	p.tell(Act{Deed: made, Name: pack.Name, Count: len(pack.Cards), Sight: Sight{Cards: pack.Cards}})
	return fmt.Sprintf("%s %s, of %d", w.verb, pack.Name, len(pack.Cards)), nil
}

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
	if p.moved += n; !d.Mixed {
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
	act, note, before := Act{Deed: shuffled, Name: d.Name}, w.verb+" "+d.Name, len(d.Pile)
	gather := func(cards []Card, pick func(Card) bool) []Card {
		return slices.DeleteFunc(cards, func(c Card) bool {
			if c.Deck == d.Name && pick(c) {
				d.Pile = append(d.Pile, c.Name)
			}
			return c.Deck == d.Name && pick(c)
		})
	}
	d.Discards = gather(d.Discards, func(Card) bool { return true })
	if d.FaceUp = gather(d.FaceUp, func(c Card) bool { return everything || c.Owner == engine.Public }); everything {
		act.How, note = whole, note+" ALL"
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
	how, n := manner(w), w.count()
	d, names, err := p.top(w, n)
	if err != nil {
		return "", err
	}
	if d.Pile = d.Pile[n:]; d.Cup {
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
	how, n, roles := manner(w), w.count(), p.playing()
	if to := w.cut("TO"); to != nil {
		if roles, err = p.roles(to); err != nil {
			return "", err
		}
	}
	if how = cmp.Or(how, manner(w), toHand); how == faceUp {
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
		act.Glimpses = append(act.Glimpses, p.receive(p.Seat(role), d, names[i*n:(i+1)*n], how))
	}
	if p.tell(act); how == unseen {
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
