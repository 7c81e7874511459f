package catalogue

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/induna/induna/templates"
)

// honourRoll has the honours in order, and also by what gave them and by who holds them.
type honourRoll struct {
	shelf[templates.Honour]
	bySource map[string][]*templates.Honour
	byHolder map[person]map[*templates.Honour]bool
}

func newHonourRoll() honourRoll {
	weight := func(h *templates.Honour) int {
		weight := 400 + len(h.Title) + len(h.Team)
		for _, holder := range h.Holders {
			weight += 80 + len(holder.Name)
		}
		return weight
	}
	return honourRoll{
		shelf:    shelf[templates.Honour]{order: compareHonours, weight: weight},
		bySource: map[string][]*templates.Honour{},
		byHolder: map[person]map[*templates.Honour]bool{},
	}
}

// compareHonours puts them by kind, and then newest first.
func compareHonours(a, b *templates.Honour) int {
	kinds := []string{"record", "ladder", "tournament", "year", "event", "award"}
	return cmp.Or(
		cmp.Compare(slices.Index(kinds, a.Kind), slices.Index(kinds, b.Kind)), cmp.Compare(b.Year, a.Year),
		cmp.Compare(a.Title, b.Title), cmp.Compare(a.Role, b.Role), cmp.Compare(a.Page, b.Page),
		slices.CompareFunc(a.Holders, b.Holders, func(x, y templates.Profile) int { return cmp.Compare(x.Name, y.Name) }),
	)
}

// award replaces the honours that come from one source.
func (c *Catalogue) award(source string, honours []templates.Honour) {
	roll := &c.honours
	if reflect.DeepEqual(values(roll.bySource[source]), honours) {
		return
	}
	for _, h := range roll.bySource[source] {
		c.fileHonour(h, -1)
	}
	delete(roll.bySource, source)
	for _, h := range honours {
		c.fileHonour(&h, 1)
		roll.bySource[source] = append(roll.bySource[source], &h)
	}
}

func (c *Catalogue) fileHonour(h *templates.Honour, n int) {
	roll := &c.honours
	roll.file(h, n)
	for _, holder := range h.Holders {
		who := person{club: holder.Club, name: holder.Name}
		c.touch(who)
		switch {
		case n < 0:
			delete(roll.byHolder[who], h)
		case roll.byHolder[who] == nil:
			roll.byHolder[who] = map[*templates.Honour]bool{h: true}
		default:
			roll.byHolder[who][h] = true
		}
	}
}

// heldBy returns the first of someone's honours, and counts them all.
func (r *honourRoll) heldBy(who person) ([]templates.Honour, int) {
	held := slices.SortedFunc(maps.Keys(r.byHolder[who]), compareHonours)
	return values(held[:min(mostInCareer, len(held))]), len(held)
}

func (p printing) honourRoll() {
	p.setLength("honours", p.honours.print("honours", pageWeight, false, func(pager templates.Pager, honours []*templates.Honour) {
		p.page("site honours", templates.Contents{Pager: pager, Honours: values(honours)})
	}))
}
