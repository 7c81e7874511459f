package table

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// mostCounters is how many one seat can have hidden.
const mostCounters = 300

// Counter is a hidden piece. Others know of it only if it is FaceDown, and then only its Place.
type Counter struct {
	Name string `json:"name,omitempty"`
	// Place is empty in the news of one that was removed.
	Place string `json:"place,omitempty"`
	// Guise, if any, is what a search finds in place of its name.
	Guise    string `json:"guise,omitempty"`
	Dummy    bool   `json:"dummy,omitempty"`
	FaceDown bool   `json:"face_down,omitempty"`
}

func (c Counter) name() string { return c.Name }

// seenAs is all that a search learns.
func (c Counter) seenAs() string {
	if c.Dummy {
		return cmp.Or(c.Guise, "a dummy")
	}
	return cmp.Or(c.Guise, c.Name)
}

// seenAt is the place that others know it to be in, if any.
func (c Counter) seenAt() string {
	if c.FaceDown {
		return c.Place
	}
	return ""
}

// countersKnown returns a seat's counters as a reader knows them. Another's are sorted by place, so that none can
// be followed by its rank in the list.
func countersKnown(counters []Counter, own bool) (known []Counter) {
	if own {
		return append(known, counters...)
	}
	for _, c := range counters {
		if c.FaceDown {
			known = append(known, Counter{Place: c.Place, FaceDown: true})
		}
	}
	slices.SortFunc(known, func(a, b Counter) int { return cmp.Compare(a.Place, b.Place) })
	return known
}

func (s *Seat) counter(name string) *Counter {
	return find(s.Counters, func(c Counter) bool { return sameName(c.Name, name) })
}

// counterOrders carries out one letter's orders to hide, move, reveal and search for counters.
type counterOrders struct {
	play *play
	me   *Seat
	box  *Box
	// searched is counted against mostSearched.
	searched int
	// boards caches what a search would find of each other seat's, by the key of its place.
	boards map[engine.Role]map[string][]string
}

// announceHidden tells all that the player gave orders for hidden counters. It does so once in a letter, so as not
// to show how many.
func (o *counterOrders) announceHidden(counters []Counter) {
	act := find(o.play.News, func(a Act) bool { return a.Deed == hid && a.Glimpses[0].To[0] == o.me.Role })
	// A remark would be about the secret.
	o.play.remark = ""
	if act == nil {
		first := Act{Deed: hid, Glimpses: glimpse(Sight{}, o.me.Role)}
		if o.me.Role != o.play.writer {
			first.Whom = []engine.Role{o.me.Role}
		}
		o.play.announce(first)
		act = &o.play.News[len(o.play.News)-1]
	}
	act.Glimpses[0].Counters = append(act.Glimpses[0].Counters, counters...)
}

// announcePlaced announces a face-down counter's coming, going or moving.
func (o *counterOrders) announcePlaced(from, to Counter) {
	if places := []string{from.seenAt(), to.seenAt()}; places[0] != places[1] {
		o.play.announce(Act{Deed: placed, Places: places})
	}
}

// hide places counters, or moves those that are hidden already.
func (o *counterOrders) hide(w *words) (string, error) {
	dummy := w.verb == "DUMMY" || len(w.rest) > 3 && w.take("DUMMY", "DUMMIES")
	down := w.takeLast("FACE DOWN")
	guise := ""
	if as := w.cut("AS"); as != nil {
		guise = as.all()
	}
	down = w.takeLast("FACE DOWN") || down
	w.takeLast("SECRETLY", "IN SECRET")
	at := w.cut("AT", "IN", "TO")
	var from *words
	if w.verb == "MOVE" {
		from = w.cut("FROM")
	}
	if at == nil || w.empty() {
		return "", w.errUsage(w.verb + " Hornet AT B4")
	}
	places, err := o.readPlaces(at)
	if err != nil {
		return "", err
	}
	if guise != "" {
		if err := checkName("description", guise); err != nil {
			return "", err
		}
	}
	if len(places) != 1 {
		return "", wrong("A counter is in one place.")
	}
	var counters []Counter
	for _, name := range w.namesIn(namesOf(slices.Concat(o.me.Counters, o.box.Counters), Counter.name)) {
		c, err := o.readCounter(name, dummy, w.verb == "MOVE")
		if err != nil {
			return "", err
		}
		if o.play.strict && from != nil && !isAt(c, *from) {
			return "", wrong("%s is at %s, and not at %q. Only its place can stand between FROM and TO.", c.Name, c.Place, from.String())
		}
		c.Place = places[0]
		c.Guise = cmp.Or(guise, c.Guise)
		c.FaceDown = c.FaceDown || down
		counters = append(counters, c)
	}
	added := slices.DeleteFunc(slices.Clone(counters), func(c Counter) bool { return o.me.counter(c.Name) != nil })
	if counters == nil || len(o.me.Counters)+len(added) > mostCounters {
		return "", wrong("A seat can hide from 1 to %d counters.", mostCounters)
	}
	o.announceHidden(counters)
	for _, c := range counters {
		if old := o.me.counter(c.Name); old != nil {
			o.announcePlaced(*old, c)
			*old = c
		} else {
			o.announcePlaced(Counter{}, c)
			o.me.Counters = append(o.me.Counters, c)
		}
	}
	if w.verb == "MOVE" {
		return fmt.Sprintf("MOVE %s TO %s", strings.Join(namesOf(counters, Counter.name), ", "), places[0]), nil
	}
	return hideNote(counters), nil
}

func isAt(c Counter, place words) bool {
	place.take(placeWords...)
	return placeKey(place.String()) == placeKey(c.Place)
}

func hideNote(counters []Counter) string {
	c := counters[0]
	verb := "HIDE"
	if c.Dummy {
		verb = "DUMMY"
	}
	note := fmt.Sprintf("%s %s AT %s", verb, strings.Join(namesOf(counters, Counter.name), ", "), c.Place)
	if c.FaceDown {
		note += " FACE DOWN"
	}
	return note
}

// readCounter returns one of the player's, or a new one.
func (o *counterOrders) readCounter(name string, dummy, hidden bool) (Counter, error) {
	own := o.me.counter(name)
	listed := find(o.box.Counters, func(c Counter) bool { return sameName(c.Name, name) })
	switch {
	case own != nil && dummy && !own.Dummy:
		return Counter{}, wrong("%s is a real counter, so it cannot become a dummy.", own.Name)
	case own != nil:
		return *own, nil
	case hidden:
		return Counter{}, o.errNoCounter(name)
	case o.me.seal(name) != nil:
		return Counter{}, wrong("You have a seal called %s, so the counter needs another name.", name)
	case listed != nil && !dummy:
		return *listed, nil
	case o.box.Counters != nil && !dummy:
		if near, ok := spelling.Nearest(name, namesOf(o.box.Counters, Counter.name)); ok {
			return Counter{}, wrong("The box has no counter called %q. Is it %s?", name, near)
		}
		return Counter{}, wrong("The box has no counter called %q. BOX lists them, and DUMMY hides a dummy of any name.", name)
	}
	return Counter{Name: name, Dummy: dummy}, checkName("counter", name)
}

func (o *counterOrders) errNoCounter(name string) error {
	if near, ok := spelling.Nearest(name, namesOf(o.me.Counters, Counter.name)); ok {
		return wrong("You have no hidden counter called %q. Is it %s?", name, near)
	}
	return wrong("You have no hidden counter called %q.", name)
}

// liftCounters takes some of the player's off the board.
func (o *counterOrders) liftCounters(names []string) (counters []Counter, err error) {
	for _, name := range names {
		c := o.me.counter(name)
		if c == nil {
			return nil, o.errNoCounter(name)
		} else if !slices.Contains(counters, *c) {
			counters = append(counters, *c)
		}
	}
	if counters == nil {
		return nil, wrong("Name the hidden counters, with commas between.")
	}
	o.me.Counters = slices.DeleteFunc(o.me.Counters, func(c Counter) bool { return slices.Contains(counters, c) })
	return counters, nil
}

func (o *counterOrders) remove(w *words) (string, error) {
	counters, err := o.liftCounters(w.namesIn(namesOf(o.me.Counters, Counter.name)))
	if err != nil {
		return "", err
	}
	for _, c := range counters {
		o.announceHidden([]Counter{{Name: c.Name, Dummy: c.Dummy}})
		o.announcePlaced(c, Counter{})
	}
	return "REMOVE " + strings.Join(namesOf(counters, Counter.name), ", "), nil
}

// revealCounters shows counters to all. They are then the players' to keep on their own boards.
func (o *counterOrders) revealCounters(names []string) (string, error) {
	counters, err := o.liftCounters(names)
	if err != nil {
		return "", err
	}
	o.play.announce(Act{Deed: unhid, Sight: Sight{Counters: counters}})
	return "REVEAL " + strings.Join(namesOf(counters, Counter.name), ", "), nil
}
