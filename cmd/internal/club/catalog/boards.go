package catalog

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Boarded is the rules that have a choice of boards. It reports false if the club has none.
func (c *Catalog) Boarded() (engine.About, bool) {
	for _, rules := range c.rules {
		if about := rules.About(); about.Boards != nil {
			return about, true
		}
	}
	return engine.About{}, false
}

// AboutSpec describes the rules of a game that is to be played, with the roles of its board.
func (c *Catalog) AboutSpec(spec store.GameSpec) engine.About {
	about := c.About(spec.Rules)
	if spec.Roles != nil {
		about.Roles = spec.Roles
	}
	return about
}

// TakeBoard takes the name of one that is built in, if that is next. If anyBoard is true, it may also be one that has been played in the club.
func (c *Catalog) TakeBoard(w *command.Words, anyBoard bool) (store.GameSpec, bool) {
	about, found := c.Boarded()
	if !found {
		return store.GameSpec{}, false
	}
	builtIn := about.Boards.BuiltIn()
	for n := min(mostTitleWords, len(w.Rest)); n > 0; n-- {
		typed := strings.Join(w.Rest[:n], " ")
		id := ""
		if i := slices.IndexFunc(builtIn, func(b engine.BoardName) bool { return b.Is(typed) }); i >= 0 {
			id = builtIn[i].Name
		} else if anyBoard {
			id, _ = c.tx.Ratings().Boards().Named(about.Name, typed) // A damaged one has already failed the transaction.
		}
		if spec, known := c.board(about, id); known {
			w.Rest = w.Rest[n:]
			return spec, true
		}
	}
	return store.GameSpec{}, false
}

// board returns a game on the one that has an ID.
func (c *Catalog) board(about engine.About, id string) (store.GameSpec, bool) {
	if id == "" {
		return store.GameSpec{}, false
	}
	if spec, err := c.tx.Ratings().Boards().Get(about.Name + ":" + id); err == nil {
		return spec, true
	}
	b, err := about.Boards.Open([]byte(id), nil)
	return store.SpecOn(about.Name, b), err == nil
}

// SpecOf returns a game that would count in a pool, and reports whether the pool is known.
func (c *Catalog) SpecOf(pool string) (store.GameSpec, bool) {
	rules, id, titled := strings.Cut(pool, ":")
	switch about := c.About(rules); {
	case !titled:
		return store.GameSpec{Rules: rules}, true
	case about.Boards != nil:
		return c.board(about, id)
	}
	return c.TakeTitle(command.WordsOf(id))
}

// boardTitle is what the board of a pool is called.
func (c *Catalog) boardTitle(about engine.About, pool, id string) string {
	for _, b := range about.Boards.BuiltIn() {
		if b.Name == id {
			return b.Title
		}
	}
	if title, err := c.tx.Ratings().PoolTitle(pool); err == nil {
		return title
	}
	return spelling.Capitalise(id)
}
