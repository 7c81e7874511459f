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
func (p *play) search(w *words) (string, error) {
	countOnly := w.takeLast("FOR COUNT", "COUNT")
	places, err := p.readPlaces(w)
	if err != nil {
		return "", err
	}
	if p.searched+len(places) > mostSearched {
		return "", errSearched
	}
	p.searched += len(places)
	act := Act{Deed: searched, Places: places, Glimpses: glimpse(Sight{}, p.me.Role)}
	note := "SEARCH " + strings.Join(places, ", ")
	if countOnly {
		note += " FOR COUNT"
	}
	for _, seat := range p.Seats {
		if found := p.foundOf(seat, places, countOnly); found != nil {
			act.Glimpses[0].Found = append(act.Glimpses[0].Found, found...)
			act.Glimpses = append(act.Glimpses, glimpse(Sight{Found: found}, seat.Role)...)
		}
	}
	p.tell(act)
	return note, nil
}

// foundOf lists what another seat has in some places.
func (p *play) foundOf(s Seat, places []string, countOnly bool) (all []Found) {
	if s.Role == p.me.Role {
		return nil
	} else if p.boards[s.Role] == nil {
		p.boards[s.Role] = map[string][]string{}
		for _, c := range s.Counters {
			k := placeKey(c.Place)
			p.boards[s.Role][k] = append(p.boards[s.Role][k], c.seenAs())
		}
	}
	for _, place := range places {
		if what := p.boards[s.Role][placeKey(place)]; what != nil && countOnly {
			all = append(all, Found{Place: place, Owner: s.Role, Count: len(what)})
		} else if what != nil {
			all = append(all, Found{place, s.Role, len(what), slices.Sorted(slices.Values(what))})
		}
	}
	return all
}
