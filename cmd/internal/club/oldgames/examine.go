package oldgames

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// longestName is that of a game, and longestLabel that of an event or a side.
const longestName, longestLabel = 40, 80

// examined is an arrival that has been found fit to keep.
type examined struct {
	Arrival
	spec    store.GameSpec
	history engine.History
}

// examine checks all that does not depend on the club's other games, and says what was played.
func (in *Importer) examine(a Arrival) (e examined, err error) {
	// A key may be made from people's names.
	a.Key = fmt.Sprintf("%.12x", in.Tx.Store.Sign("old game "+a.Key))
	e = examined{Arrival: a, spec: store.GameSpec{Title: a.Title}}
	switch {
	case !record.PlainName.MatchString(a.Name):
		return e, refuse("%q cannot name a game: use up to 40 of the letters a to z, digits, dots, hyphens and underscores", a.Name)
	case a.History != nil:
		err = in.readHistory(&e)
	case !a.Campaign:
		e.spec, err = in.specOf(a.Game)
	}
	if err != nil {
		return e, err
	}
	for _, label := range []string{e.Event, e.Source, e.spec.Title} {
		if err := checkLabel(label); err != nil {
			return e, err
		}
	}
	// A rating must not be ahead of the games that are played here afterwards.
	if e.Last.After(in.Tx.Now) {
		e.Last = in.Tx.Now.UTC()
	}
	if e.Started.After(e.Last) {
		e.Started = e.Last
	}
	return e, in.settleSides(&e)
}

func checkLabel(label string) error {
	switch {
	case message.HasAddress(label):
		return refuse("an event, a title or a side is published, so it must not hold a mail address")
	case utf8.RuneCountInString(label) > longestLabel || strings.ContainsFunc(label, unicode.IsControl):
		return refuse("%.30q... must be one line of up to %d characters", label, longestLabel)
	}
	return nil
}

func (in *Importer) readHistory(e *examined) error {
	historian := in.Tx.Catalog.About(e.Rules).Historian
	if historian == nil {
		return refuse("this program cannot read the old games of %s", e.Rules)
	}
	if bytes.ContainsRune(e.History, '@') {
		e.History = []byte(engine.WithoutAddresses(string(e.History)))
	}
	var outline engine.Outline
	err := panics.Catch(func() (err error) {
		e.history, err = historian.Restore(e.History)
		if err != nil {
			return err
		}
		outline, err = e.history.Outline()
		return err
	})
	if err != nil {
		return refusal{err}
	}
	e.spec = store.SpecOn(e.Rules, outline.Board)
	e.spec.Roles = outline.Board.Roles
	e.Source = outline.Source
	e.Status = outline.Status
	e.Started = cmp.Or(outline.Started, e.Started)
	e.Last = cmp.Or(outline.Last, e.Last)
	return nil
}

// specOf takes some words for the name of some rules or a board, or else for the title of a game at the table.
func (in *Importer) specOf(game string) (store.GameSpec, error) {
	if err := checkLabel(game); err != nil {
		return store.GameSpec{}, err
	}
	w := command.WordsOf(strings.Fields(strings.NewReplacer("(", " ", ")", " ", ":", " ", ",", " ").Replace(game))...)
	if spec, named := in.Tx.Catalog.TakePool(w); named && w.Empty() {
		spec.Roles = in.Tx.Catalog.AboutSpec(spec).Roles
		return spec, nil
	}
	table := in.Tx.Catalog.Table()
	if !table.TakesBoxes() {
		return store.GameSpec{}, refuse("there is no game called %q; the choices are %s", game, spelling.List(in.Tx.Catalog.Names(), "and"))
	}
	_, title, err := table.Entitle(nil, game)
	if err != nil {
		return store.GameSpec{}, refusal{err}
	}
	return store.GameSpec{Rules: table.Name, Title: title}, nil
}

// settleSides checks the sides and their players, and gives each side its proper name if the rules have one.
func (in *Importer) settleSides(e *examined) error {
	e.Sides = slices.Clone(e.Sides)
	for i, side := range e.Sides {
		if err := checkLabel(string(side.Role)); err != nil {
			return err
		}
		for _, player := range side.Players {
			if err := checkPlayer(player); err != nil {
				return err
			}
		}
		if side.Role == "" || e.spec.Roles == nil {
			continue
		}
		role, known := roleAmong(e.spec.Roles, string(side.Role))
		if !known {
			return refuse("%q is not a side in that game; they are %s", side.Role, engine.JoinRoles(e.spec.Roles))
		}
		if slices.ContainsFunc(e.Sides[:i], func(other Side) bool { return other.Role == role }) {
			return refuse("two players have the side %s", role)
		}
		e.Sides[i].Role = role
	}
	return nil
}

// roleAmong finds a role by its name, or by a word that starts as only that one does, such as Zulus or Austria-Hungary.
func roleAmong(roles []engine.Role, typed string) (engine.Role, bool) {
	typed = spelling.Fold(typed)
	var alike []engine.Role
	for _, role := range roles {
		name := spelling.Fold(string(role))
		if name == typed {
			return role, true
		}
		const enough = 3
		if start := min(enough, len(typed)); start > 0 && strings.HasPrefix(name, typed[:start]) {
			alike = append(alike, role)
		}
	}
	if len(alike) != 1 {
		return "", false
	}
	return alike[0], true
}
