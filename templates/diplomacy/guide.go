package diplomacy

import (
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/diplomacy/internal/dipmap"
	"github.com/induna/induna/templates/guide"
)

// guideFor offers the reader's orders on a picture in which sitesOf finds things.
func guideFor(sitesOf func(dipmap.Chart) dipmap.Sites) templates.Guide {
	return func(view engine.View) guide.Guide {
		v, ok := view.(*diplomacy.View)
		if !ok || v.Over || v.Power == nil {
			return guide.Guide{}
		}
		chart := chartOf(v)
		addResults(v, &chart)
		m := menu{view: v, sites: sitesOf(chart), units: chart.Units}
		g := guide.Guide{Ask: "Choose a unit.", Units: m.ownUnits(), Places: map[string]guide.Place{}}
		if v.Own().Builds > 0 {
			g.Ask = "Choose where to build."
		}
		guide.Walk(g.Units, func(c guide.Choice) {
			if _, known := g.Places[c.Place]; !known && c.Place != "" {
				g.Places[c.Place] = m.sites.Province(v.Board.Place(c.Place))
			}
		})
		return g
	}
}

// menu lists the orders that a view allows. It proposes them from the board, and leaves the last word to the rules.
type menu struct {
	view  *diplomacy.View
	sites dipmap.Sites
	// units are all that are in sight.
	units []diplomacy.Unit
}

// order returns the choice of an order, or nothing if the rules would refuse it. It is a button if at is nil.
func (m menu) order(label string, at *diplomacy.Place, o diplomacy.Order) []guide.Choice {
	if !guide.Accepts(m.view, o.String()) {
		return nil
	}
	choice := guide.Choice{Label: label, Order: o.String()}
	if at != nil {
		choice.Place = at.Province().Code()
	}
	return []guide.Choice{choice}
}

// asking returns a choice that leads on to some answers, or nothing if there are none.
func asking(choice guide.Choice, question string, answers []guide.Choice) []guide.Choice {
	if len(answers) == 0 {
		return nil
	}
	choice.Ask = question
	choice.Then = answers
	return []guide.Choice{choice}
}

func (m menu) counter(u diplomacy.Unit, dislodged bool) guide.Choice {
	return guide.Choice{Label: u.String(), Place: u.At.Province().Code(), Counter: m.sites.Counter(u.At, dislodged)}
}

func (m menu) disband(u diplomacy.Unit) []guide.Choice {
	return m.order("Disband", nil, diplomacy.Order{Unit: u, Verb: diplomacy.Disband})
}

func (m menu) ownUnits() (choices []guide.Choice) {
	own := m.view.Own()
	switch {
	case m.view.Phase.Stage() == diplomacy.Moves:
		for _, u := range own.Units {
			hold := m.order("Hold", nil, diplomacy.Order{Unit: u})
			orders := slices.Concat(hold, m.supports(u), m.convoys(u), m.moves(u, m.destinations(u)))
			choices = append(choices, asking(m.counter(u, false), "Where is "+u.String()+" to go?", orders)...)
		}
	case m.view.Phase.Stage() == diplomacy.Retreats:
		for _, r := range own.Retreats {
			orders := slices.Concat(m.disband(r.Unit), m.moves(r.Unit, r.To))
			choices = append(choices, asking(m.counter(r.Unit, true), "Where is "+r.Unit.String()+" to retreat?", orders)...)
		}
	case own.Builds > 0:
		for _, site := range own.Sites {
			choices = append(choices, asking(guide.Choice{Label: site.Name(), Place: site.Code()}, "What is to be built in "+site.Name()+"?", m.builds(site))...)
		}
	case own.Removals > 0:
		for _, u := range own.Units {
			choices = append(choices, asking(m.counter(u, false), "Is "+u.String()+" to be disbanded?", m.disband(u))...)
		}
	}
	return choices
}

func (m menu) moves(u diplomacy.Unit, places []*diplomacy.Place) (choices []guide.Choice) {
	for _, to := range places {
		choices = append(choices, m.order(to.Name(), to, diplomacy.Order{Unit: u, Verb: diplomacy.Move, To: to})...)
	}
	return choices
}

func (m menu) builds(site *diplomacy.Place) []guide.Choice {
	build := func(label string, kind diplomacy.Kind, at *diplomacy.Place) []guide.Choice {
		return m.order(label, nil, diplomacy.Order{Unit: diplomacy.Unit{Power: m.view.Power, Kind: kind, At: at}, Verb: diplomacy.Build})
	}
	choices := build("An army", diplomacy.Army, site)
	if site.Coasts() == nil {
		return append(choices, build("A fleet", diplomacy.Fleet, site)...)
	}
	for _, coast := range site.Coasts() {
		choices = append(choices, build("A fleet on "+coast.String(), diplomacy.Fleet, coast)...)
	}
	return choices
}

func (m menu) supports(u diplomacy.Unit) []guide.Choice {
	var aided []guide.Choice
	for _, other := range m.units {
		if other == u {
			continue
		}
		var orders []guide.Choice
		reach := m.destinations(other)
		for _, p := range u.At.Reach(u.Kind) {
			support := diplomacy.Order{Unit: u, Verb: diplomacy.Support, Aided: other}
			if p == other.At.Province() {
				orders = append(m.order("To hold", p, support), orders...)
			} else if slices.ContainsFunc(reach, func(to *diplomacy.Place) bool { return to.Province() == p }) {
				support.To = p
				orders = append(orders, m.order("Into "+p.Name(), p, support)...)
			}
		}
		aided = append(aided, asking(m.counter(other, false), "Where is "+u.String()+" to support "+other.String()+"?", orders)...)
	}
	return asking(guide.Choice{Label: "Support"}, "Which unit is "+u.String()+" to support?", aided)
}

func (m menu) convoys(fleet diplomacy.Unit) []guide.Choice {
	var carried []guide.Choice
	for _, army := range m.units {
		seas, shores := m.voyages(army)
		if !slices.Contains(seas, fleet.At.Province()) {
			continue
		}
		var orders []guide.Choice
		for _, to := range shores {
			orders = append(orders, m.order(to.Name(), to, diplomacy.Order{Unit: fleet, Verb: diplomacy.Convoy, Aided: army, To: to})...)
		}
		carried = append(carried, asking(m.counter(army, false), "Where is "+army.String()+" to land?", orders)...)
	}
	return asking(guide.Choice{Label: "Convoy"}, "Which army is "+fleet.String()+" to carry?", carried)
}

// destinations are a unit's neighbours, and then any other shores that it could be carried to.
func (m menu) destinations(u diplomacy.Unit) []*diplomacy.Place {
	places := slices.Clone(u.At.Neighbours(u.Kind))
	_, shores := m.voyages(u)
	for _, shore := range shores {
		if !slices.Contains(places, shore) {
			places = append(places, shore)
		}
	}
	return places
}

// voyages returns the provinces of the fleets in sight that could carry an army, and the shores that they touch.
func (m menu) voyages(army diplomacy.Unit) (seas, shores []*diplomacy.Place) {
	if army.Kind != diplomacy.Army {
		return nil, nil
	}
	reached := []*diplomacy.Place{army.At}
	for i := 0; i < len(reached); i++ {
		for _, p := range reached[i].Waters() {
			if i > 0 && p != army.At && p.Admits(diplomacy.Army) && !slices.Contains(shores, p) {
				shores = append(shores, p)
			}
			fleetThere := func(u diplomacy.Unit) bool { return u.Kind == diplomacy.Fleet && u.At.Province() == p }
			if p.Convoys() && !slices.Contains(reached, p) && slices.ContainsFunc(m.units, fleetThere) {
				reached = append(reached, p)
			}
		}
	}
	return reached[1:], shores
}
