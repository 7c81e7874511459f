// Package catalog knows which games a club can play, and what each is called.
//
// A game is either some rules that the program has, those rules on another board, or a title that is played at the table from a box.
// Each has a pool of its own for ratings and ladders. A pool is named by the rules, or by the rules, a colon and the board or title.
// The package only reads.
package catalog

import (
	"cmp"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Catalog is the club's games, as one transaction sees them.
type Catalog struct {
	rules engine.Library
	tx    *store.Tx

	// byName has the rules by their folded names and titles, once they are needed.
	byName map[string]*engine.About
	first  engine.About
	// boxes has the built-in ones by their folded names and titles, once they are needed.
	boxes map[string]store.GameSpec
}

// New returns the catalog of some rules, and of the titles that a club has used.
func New(rules engine.Library, tx *store.Tx) *Catalog { return &Catalog{rules: rules, tx: tx} }

// About describes some rules. Those that this program lacks have only their name.
func (c *Catalog) About(rules string) engine.About {
	if found, err := c.rules.Find(rules); err == nil {
		return found.About()
	}
	return engine.About{Name: rules, Title: rules}
}

// First is the game that is meant when none is named.
func (c *Catalog) First() engine.About { return c.rules[0].About() }

// Names lists those of the rules.
func (c *Catalog) Names() (names []string) {
	for _, rules := range c.rules {
		names = append(names, rules.About().Name)
	}
	return names
}

// Table is the rules that take boxes. If the club has none, it is the first game.
func (c *Catalog) Table() engine.About {
	for _, rules := range c.rules {
		if about := rules.About(); about.TakesBoxes() {
			return about
		}
	}
	return c.First()
}

// Title is what a pool's game is called. One that shares its title with some rules is told from them.
func (c *Catalog) Title(pool string) string {
	rules, folded, titled := strings.Cut(pool, ":")
	if !titled {
		return c.About(rules).Title
	}
	if about := c.About(rules); about.Boards != nil {
		return about.FullTitle(c.boardTitle(about, pool, folded))
	}
	title, _ := c.tx.Ratings().PoolTitle(pool) // A damaged one has already failed the transaction.
	if _, shared := c.TakeRules(command.WordsOf(folded)); shared {
		return title + " (" + rules + ")"
	}
	return cmp.Or(title, c.BuiltInBox(folded).Title, folded)
}

// BuiltInBox finds one by its name or title. The result is empty if there is none.
func (c *Catalog) BuiltInBox(name string) store.GameSpec {
	if c.boxes == nil {
		table := c.Table()
		c.boxes = map[string]store.GameSpec{}
		for variant, box := range table.Variants {
			spec := store.GameSpec{Rules: table.Name, Title: table.BoxTitle(box), Scenario: variant}
			c.boxes[spelling.Fold(variant)] = spec
			c.boxes[spelling.Fold(spec.Title)] = spec
		}
	}
	return c.boxes[spelling.Fold(name)]
}
