package catalog

import (
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// ShownTerms are terms as templates take them.
func ShownTerms(t store.Terms) templates.Terms {
	return templates.Terms{
		Pace: t.Pace, Grace: t.Grace, Late: string(t.Late), Rated: t.Rated, Scoring: string(t.Scoring), ByScore: t.ByScore,
		Manners: ShownManners(t.Manners), Timing: templates.Timing(t.Timing),
	}
}

// ShownManners are a game's rules for press as templates take them.
func ShownManners(m store.Manners) templates.Manners {
	return templates.Manners{Press: string(m.Press), PublicPress: m.PublicPress, Anonymous: m.Anonymous}
}

// ShownSpec is a game that is to be played as templates take it, with the least rating that its players must have.
func (c *Catalog) ShownSpec(spec store.GameSpec, floor int) templates.Bill {
	return templates.Bill{
		Title: c.Title(spec.Pool()), Scenario: spec.Scenario, Boxed: spec.Box != "" && c.About(spec.Rules).TakesBoxes(), Fog: spec.Fog,
		LastYear: spec.Until, Terms: ShownTerms(spec.Terms), Floor: floor,
		PartialDraws: spec.PartialDraws, Teams: spec.Teams, Refereed: spec.Refereed,
	}
}
