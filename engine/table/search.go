package table

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// Found is what one seat has in a place that was searched.
type Found struct {
	Place string      `json:"place"`
	Owner engine.Role `json:"owner"`
	Count int         `json:"count"`
	// What is empty if the search was only for the Count.
	What []string `json:"what,omitempty"`
}

// search tells all where, the searcher what is there, and each owner what of theirs was found.
func (o *counterOrders) search(w *words) (string, error) {
	countOnly := w.takeLast("FOR COUNT", "COUNT")
	places, err := o.readPlaces(w)
	if err != nil {
		return "", err
	}
	if o.searched+len(places) > mostSearched {
		return "", errSearched
	}
	o.searched += len(places)
	act := Act{Deed: searched, Places: places, Glimpses: glimpse(Sight{}, o.me.Role)}
	note := "SEARCH " + strings.Join(places, ", ")
	if countOnly {
		note += " FOR COUNT"
	}
	for _, seat := range o.play.Seats {
		if found := o.foundOf(seat, places, countOnly); found != nil {
			act.Glimpses[0].Found = append(act.Glimpses[0].Found, found...)
			act.Glimpses = append(act.Glimpses, glimpse(Sight{Found: found}, seat.Role)...)
		}
	}
	o.play.announce(act)
	return note, nil
}

// foundOf lists what another seat has in some places.
func (o *counterOrders) foundOf(s Seat, places []string, countOnly bool) (all []Found) {
	if o.play.Options.Allied(s.Role, o.me.Role) {
		return nil
	} else if o.boards[s.Role] == nil {
		o.boards[s.Role] = map[string][]string{}
		for _, c := range s.Counters {
			k := placeKey(c.Place)
			o.boards[s.Role][k] = append(o.boards[s.Role][k], c.seenAs())
		}
	}
	for _, place := range places {
		if what := o.boards[s.Role][placeKey(place)]; what != nil && countOnly {
			all = append(all, Found{Place: place, Owner: s.Role, Count: len(what)})
		} else if what != nil {
			all = append(all, Found{Place: place, Owner: s.Role, Count: len(what), What: slices.Sorted(slices.Values(what))})
		}
	}
	return all
}
