package catalog

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// These are the most words that are tried as the name of some rules, and as a title.
const mostNameWords, mostTitleWords = 4, 12

// TakeRules takes the name or title of some rules, if one is next. If not, it returns the club's first game.
func (c *Catalog) TakeRules(w *command.Words) (about engine.About, named bool) {
	if c.byName == nil {
		c.byName = map[string]*engine.About{}
		for _, rules := range slices.Backward(c.rules) {
			about := rules.About()
			c.byName[spelling.Fold(about.Name)] = &about
			c.byName[spelling.Fold(about.Title)] = &about
		}
		c.first = c.First()
	}
	// The longest run of words wins.
	found := &c.first
	taken := 0
	typed := ""
	for i, word := range w.Rest[:min(mostNameWords, len(w.Rest))] {
		typed += spelling.Fold(word)
		if rules := c.byName[typed]; rules != nil {
			found = rules
			taken = i + 1
		}
	}
	w.Rest = w.Rest[taken:]
	return *found, taken > 0
}

// TakeTitle takes the name of a built-in box, or a title that has been used in the club, if one is next.
func (c *Catalog) TakeTitle(w *command.Words) (store.GameSpec, bool) {
	table := c.Table()
	if !table.TakesBoxes() {
		return store.GameSpec{}, false
	}
	ahead := *w
	ahead.Take(strings.ToUpper(table.Name))
	for n := min(mostTitleWords, len(ahead.Rest)); n > 0; n-- {
		typed := strings.Join(ahead.Rest[:n], " ")
		spec := c.BuiltInBox(typed)
		pool := store.GameSpec{Rules: table.Name, Title: typed}.Pool()
		if title, err := c.tx.Ratings().PoolTitle(pool); err == nil {
			spec.Rules = table.Name
			spec.Title = title
		}
		if spec.Title != "" {
			w.Rest = ahead.Rest[n:]
			return spec, true
		}
	}
	return store.GameSpec{}, false
}

// TakePool takes the name of some rules or a board, a known title, or TITLE and a new one. With none, it returns the club's first game.
func (c *Catalog) TakePool(w *command.Words) (spec store.GameSpec, named bool) {
	ahead := *w
	about, named := c.TakeRules(&ahead)
	mayBeTitled := !named || about.TakesBoxes()
	table := c.Table()
	if mayBeTitled && table.TakesBoxes() && ahead.Take("TITLE") {
		_, title, err := table.Entitle(nil, ahead.All())
		if err == nil && title != "" {
			*w = ahead
			return store.GameSpec{Rules: table.Name, Title: title, Scenario: c.BuiltInBox(title).Scenario}, true
		}
	}
	if mayBeTitled {
		if spec, known := c.TakeTitle(w); known {
			return spec, true
		}
	}
	if !named || about.Boards != nil {
		ahead.Take("BOARD", "ON")
		if spec, known := c.TakeBoard(&ahead, true); known {
			*w = ahead
			return spec, true
		}
	}
	about, named = c.TakeRules(w)
	return store.GameSpec{Rules: about.Name}, named
}
