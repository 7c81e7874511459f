package zuluwar

import (
	"fmt"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/guide"
	"github.com/induna/induna/templates/zuluwar/internal/zulumap"
)

// mapGuide offers the reader's moves and redoubts, if it is their turn.
func mapGuide(view engine.View) guide.Guide {
	v, ok := view.(*zuluwar.View)
	if !ok || v.Role != v.ToMove || v.Question != nil {
		return guide.Guide{}
	}
	g := guide.Guide{Ask: "Choose a unit.", Places: map[string]guide.Place{}}
	sites := zulumap.SitesOf(v)
	place := func(sq zuluwar.Square) string {
		g.Places[sq.String()] = sites.Square(sq)
		return sq.String()
	}
	add := func(index int, name string, at zuluwar.Square) {
		var choices []guide.Choice
		if digIn := "REDOUBT " + name; v.Role == zuluwar.British && guide.Accepts(v, digIn) {
			choices = append(choices, guide.Choice{Label: "Dig a redoubt", Order: digIn, Extra: true})
		}
		for _, to := range v.Reach(name) {
			choices = append(choices, guide.Choice{Label: v.Scenario.Board.Name(to), Place: place(to), Order: fmt.Sprintf("MOVE %s %s", name, to)})
		}
		if choices != nil {
			g.Units = append(g.Units, guide.Choice{
				Label: name, Place: place(at), Counter: sites.Counter(v.Role, index, at), Ask: "Where is " + name + " to go?", Then: choices,
			})
		}
	}
	for i, impi := range v.Impis() {
		if impi.Square != 0 {
			add(i, impi.Name, impi.Square)
		}
	}
	for i, column := range v.Columns {
		if v.Role == zuluwar.British && column.Square != 0 {
			add(i, column.Name, column.Square)
		}
	}
	return g
}
