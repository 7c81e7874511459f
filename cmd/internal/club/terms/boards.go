package terms

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// readBoard takes out any board that is named or attached. It comes before the other terms, since it decides what the sides are.
// Unless the rules have been chosen, a board chooses its own.
func (r *reader) readBoard(rulesChosen bool) error {
	about, found := r.tx.Catalog.Boarded()
	if !found || rulesChosen && r.About.Name != about.Name {
		return nil
	}
	spec, named, err := r.takeBoard(about, rulesChosen)
	files := r.tx.Sender.Boxes
	switch {
	case err != nil:
		return err
	case named && files != nil:
		return command.Wrong("A game has one board. Attach one, or name one.")
	case r.attached || files != nil && rulesChosen:
		spec, err = r.attachedBoard(about)
	case !named:
		return nil
	}
	if err != nil {
		return err
	}
	r.attached = false
	spec.Terms = r.Terms
	r.GameSpec = spec
	r.About = r.tx.Catalog.AboutSpec(spec)
	if spec.Board != "" {
		r.About.Variants = nil
	}
	return r.tx.Store.Ratings().AddPoolTitle(spec)
}

// takeBoard looks for BOARD and a name, or for a built-in board's name alone.
func (r *reader) takeBoard(about engine.About, rulesChosen bool) (spec store.GameSpec, named bool, err error) {
	words := r.w.Rest
	for i := range words {
		ahead := command.WordsOf(words[i:]...)
		// TOP BOARD is a tournament's, and UNTIL 1898 names a year.
		if i > 0 && slices.Contains([]string{"TOP", "UNTIL", "LAST", "YEAR", "FLOOR", "AS", "FOR"}, strings.ToUpper(words[i-1])) {
			continue
		}
		introduced := ahead.Take("BOARD", "VARIANT")
		if !introduced && r.meansTitle(*ahead, rulesChosen) {
			return spec, false, nil
		}
		if !introduced {
			ahead.Take("ON", "SCENARIO")
		}
		spec, named = r.tx.Catalog.TakeBoard(ahead, introduced)
		switch {
		case named && (introduced || spec.Board != ""):
			ahead.Take("BOARD")
		case introduced && (r.tx.Sender.Boxes != nil || strings.EqualFold(ahead.Peek(), "ATTACHED")):
			if !ahead.Take("ATTACHED") && strings.Contains(ahead.Peek(), ".") {
				ahead.Next()
			}
			r.attached = true
		case introduced:
			return spec, false, command.Wrong("After BOARD, name one of %s. Or attach one of your own, as a .toml file.", boardTitles(about))
		default:
			continue
		}
		r.w.Rest = slices.Concat(words[:i], ahead.Rest)
		return spec, named, nil
	}
	return spec, false, nil
}

// meansTitle reports whether some words name a game that is played at the club's table. That comes before a board of the same name.
func (r *reader) meansTitle(w command.Words, rulesChosen bool) bool {
	if rulesChosen {
		return false
	}
	_, known := r.tx.Catalog.TakeTitle(&w)
	return known
}

func boardTitles(about engine.About) string {
	var titles []string
	for _, b := range about.Boards.BuiltIn() {
		titles = append(titles, b.Title)
	}
	return spelling.List(titles, "or")
}

func (r *reader) attachedBoard(about engine.About) (store.GameSpec, error) {
	files := r.tx.Sender.Boxes
	switch {
	case files == nil:
		return store.GameSpec{}, command.Wrong("No board is attached. Its name must end in .toml or .json.")
	case len(files) > 1:
		return store.GameSpec{}, command.Wrong("A game has one board, so attach only one.")
	case len(files[0].Data) == 0:
		return store.GameSpec{}, command.Wrong("The board %s is empty.", files[0].Name)
	}
	b, err := about.Boards.Open(files[0].Data, nil)
	if err != nil {
		return store.GameSpec{}, command.Wrong("The board %s cannot be used: %s", files[0].Name, firstFaults(err))
	}
	spec := store.SpecOn(about.Name, b)
	// It may be drawn otherwise than a built-in board that plays the same.
	spec.Box = string(b.Scenario)
	return spec, nil
}
