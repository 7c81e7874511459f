package catalogue

import (
	"cmp"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates"
)

// The statistics show at most so many sides of one game, and so many openings of one side.
const mostSides, mostOpenings = 60, 60

// scenarioKey names one game on one board or scenario.
type scenarioKey struct{ title, scenario string }

// scenario has the results of the games with one scenarioKey.
type scenario struct {
	scenarioKey
	decided, drawn int
	sides          tally[engine.Role]
	openings       changing[engine.Role, openings]
	// line is what the statistics show of it.
	line *templates.GameStatistics
}

// openings are those of one side.
type openings struct {
	side
	each tally[string]
	all  templates.Outcomes
}

func (o *openings) page() string {
	return pathFor("openings", o.title, o.scenario, string(o.role)) + ".html"
}

func newScenario(key scenarioKey) *scenario {
	return &scenario{scenarioKey: key, sides: tally[engine.Role]{}}
}

func (s *scenario) count(g *game, n int) {
	if g.ending == decided {
		s.decided += n
	} else {
		s.drawn += n
	}
	for _, seat := range g.Players {
		if seat.Role == "" || seat.Unplayed {
			continue
		}
		s.sides.count(seat.Role, g.fateOf(seat), n)
		if orders := g.Openings[seat.Role]; orders != "" {
			o := s.openings.change(seat.Role, func() *openings {
				return &openings{side: side{scenarioKey: s.scenarioKey, role: seat.Role}, each: tally[string]{}}
			})
			o.each.count(orders, g.fateOf(seat), n)
			count(&o.all, g.fateOf(seat), n)
		}
	}
}

// scenario prints its openings and brings its line up to date. It reports false if it has no games left.
func (p printing) scenario(s *scenario) bool {
	s.openings.print(p.openings)
	if s.decided+s.drawn == 0 {
		p.statistics.replace(s.line, nil)
		return false
	}
	shown := &templates.GameStatistics{Title: s.title, Scenario: s.scenario, Decided: s.decided, Drawn: s.drawn, SideCount: len(s.sides)}
	sides := s.sides.top(mostSides, mostPlayed, cmp.Compare)
	slices.SortFunc(sides, func(a, b line[engine.Role]) int { return cmp.Compare(a.key, b.key) })
	for _, side := range sides {
		outcomes := templates.SideOutcomes{Role: side.key, Outcomes: side.Outcomes}
		if o := s.openings.all[side.key]; o != nil {
			outcomes.OpeningsPage = o.page()
		}
		shown.Sides = append(shown.Sides, outcomes)
	}
	p.statistics.replace(s.line, shown)
	s.line = shown
	return true
}

func (p printing) openings(o *openings) bool {
	if len(o.each) == 0 {
		p.out.Remove(o.page())
		return false
	}
	shown := &templates.SideOpenings{Title: o.title, Scenario: o.scenario, Role: o.role, Others: o.all}
	for _, opening := range o.each.top(mostOpenings, mostPlayed, cmp.Compare) {
		shown.Openings = append(shown.Openings, templates.OpeningOutcomes{Orders: opening.key, Outcomes: opening.Outcomes})
		shown.Others.Won -= opening.Won
		shown.Others.Drawn -= opening.Drawn
		shown.Others.Lost -= opening.Lost
	}
	shown.Rarer = len(o.each) - len(shown.Openings)
	p.out.Page(o.page(), "site openings", templates.Contents{Openings: shown})
	return true
}

func newStatisticsShelf() shelf[templates.GameStatistics] {
	return shelf[templates.GameStatistics]{
		order: func(a, b *templates.GameStatistics) int {
			return cmp.Or(cmp.Compare(sortKey(a.Title), sortKey(b.Title)), cmp.Compare(a.Scenario, b.Scenario))
		},
		weight: func(s *templates.GameStatistics) int { return 900 + 2*len(s.Title+s.Scenario) + 350*len(s.Sides) },
		label:  func(s *templates.GameStatistics) string { return s.Title },
	}
}

func (p printing) statisticsList() {
	p.setLength("statistics", p.statistics.print("statistics", pageWeight, false, func(pager templates.Pager, games []*templates.GameStatistics) {
		p.page("site statistics", templates.Contents{Pager: pager, Statistics: values(games)})
	}))
}
