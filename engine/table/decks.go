package table

import (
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
	return namesOf(slices.DeleteFunc(slices.Clone(d.FaceUp), func(c Card) bool { return c.Owner != owner }), Card.name)
}

// Discarded sums up the discards.
func (d Deck) Discarded() Holding {
	if holdings := (Seat{Hand: d.Discards}).Holdings(); len(holdings) > 0 {
		return holdings[0]
	}
	return Holding{}
}

// cardOrders carries out one letter's orders for decks, cups and hands.
type cardOrders struct {
	play *play
	me   *Seat
}

// readDeck reads the rest of an order as a deck's name, which may be left out if only one deck fits.
func (o *cardOrders) readDeck(w *words, fits func(*Deck) bool) (*Deck, error) {
	if len(o.play.Decks) == 0 {
		return nil, wrong("This table has no deck or cup. One can be made like this: DECK events: Storm, 3 x Calm")
	}
	names := namesOf(o.play.Decks, Deck.name)
	typed := w.all()
	if deck := o.deckNamed(typed); deck != nil {
		return deck, nil
	} else if o.withoutFillers(typed) != "" {
		return nil, wrong("There is no deck or cup called %q. This table has %s. A remark goes after a colon.",
			typed, spelling.List(names, "and"))
	}
	var fitting []*Deck
	for i := range o.play.Decks {
		if len(o.play.Decks) == 1 || fits != nil && fits(&o.play.Decks[i]) {
			fitting = append(fitting, &o.play.Decks[i])
		}
	}
	if len(fitting) != 1 {
		return nil, wrong("Say which deck or cup: %s.", spelling.List(names, "or"))
	}
	return fitting[0], nil
}

// deckNamed returns a deck, or nil. It takes "a chit" for the cup chits, and "cards from the events deck" for
// events.
func (o *cardOrders) deckNamed(typed string) *Deck {
	for _, name := range []string{typed, typed + "s", o.withoutFillers(typed), o.withoutFillers(typed) + "s"} {
		if deck := find(o.play.Decks, func(d Deck) bool { return sameName(d.Name, name) }); deck != nil {
			return deck
		}
	}
	return nil
}

var fillers = strings.Fields("card cards chit chits from of the deck cup top")

func (o *cardOrders) withoutFillers(typed string) string {
	names := namesOf(o.play.Decks, Deck.name)
	isFiller := func(word string) bool { return hasName(fillers, word) && !hasName(names, word) }
	return strings.Join(slices.DeleteFunc(strings.Fields(typed), isFiller), " ")
}

var (
	deckName = regexp.MustCompile(`^\pL[\pL\pN-]{0,39}$`)
	copies   = regexp.MustCompile(`^(\d+) ?[x×] (.+)$|^(.+) [x×] ?(\d+)$`)
	keywords = strings.Fields("all at each face hand random to unseen a an one no and with on secret column")
)

func checkDeckName(name string) error {
	if !deckName.MatchString(name) || hasName(keywords, name) {
		return wrong("%q cannot name a deck, cup or table. Use one word that starts with a letter, and is no part of an order.", name)
	}
	return nil
}

// add reads one card, or several alike: "3 x Calm".
func (pack *Pack) add(entry string, room int) error {
	name := strings.Join(strings.Fields(norm.NFC.String(entry)), " ")
	n := 1
	if m := copies.FindStringSubmatch(name); m != nil {
		name = m[2] + m[3]
		n = atoi(m[1] + m[4])
	}
	if err := checkName("card", name); err != nil {
		return err
	} else if n < 1 || len(pack.Cards)+n > room {
		return wrong("There must be at least one of a card, and no more than %d in all of a table's decks and cups.", mostCards)
	}
	if first := find(pack.Cards, func(card string) bool { return sameName(card, name) }); first != nil {
		name = *first
	}
	pack.Cards = append(pack.Cards, slices.Repeat([]string{name}, n)...)
	return nil
}

func (o *cardOrders) makeDeck(w *words) (string, error) {
	pack := Pack{Name: w.all(), Cup: w.verb == "CUP"}
	room := mostCards
	for _, d := range o.play.Decks {
		room -= d.Size
		if sameName(d.Name, pack.Name) {
			return "", wrong("There is a deck or cup called %s already.", d.Name)
		}
	}
	switch {
	case w.text == nil || pack.Name == "":
		return "", w.errUsage(w.verb + " events: Storm, 3 x Calm")
	case len(o.play.Decks) >= mostDecks:
		return "", wrong("A table can have %d decks and cups.", mostDecks)
	case strings.HasSuffix(w.text[len(w.text)-1], ","):
		return "", wrong("The list ends in a comma, as if there were more. For several lines, write nothing after the colon, and close them with END %s.",
			w.verb)
	}
	if err := checkDeckName(pack.Name); err != nil {
		return "", err
	}
	for _, entry := range commaList(strings.Join(w.text, ",")) {
		if err := pack.add(entry, room); err != nil {
			return "", err
		}
	}
	o.play.Decks = append(o.play.Decks, newDeck(pack))
	o.play.announce(Act{Deed: made, Name: pack.Name, Count: len(pack.Cards), Sight: Sight{Cards: pack.Cards}})
	return fmt.Sprintf("%s %s, of %d", w.verb, pack.Name, len(pack.Cards)), nil
}
