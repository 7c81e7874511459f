package diplomacy

import (
	"cmp"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/tomlfile"
)

// positionFile is a position as a scenario file or a line of JSON gives it. Each table is by power.
type positionFile struct {
	Phase    string `json:"phase"     toml:"phase,omitempty"`
	LastYear int    `json:"last_year" toml:"last_year,omitempty"`
	// Board is the name of a built-in one, or the text of one's file.
	Board     string                      `json:"-"         toml:"board,multiline,omitempty"`
	Units     map[string][]string         `json:"units"     toml:"units,omitempty"`
	Centres   map[string][]string         `json:"centres"   toml:"centres,omitempty"`
	Dislodged map[string][]dislodgedEntry `json:"dislodged" toml:"dislodged,omitempty"`
}

type dislodgedEntry struct {
	Unit     string   `json:"unit"     toml:"unit"`
	Retreats []string `json:"retreats" toml:"retreats"`
}

// reportFunc is told of each mistake in a positionFile.
type reportFunc func(at tomlfile.Path, format string, args ...any)

// item is where something stands in one of a file's tables.
type item struct {
	table, key string
	number     int
	report     reportFunc
}

func (at item) fault(format string, args ...any) {
	at.report(tomlfile.Path{at.table, at.key}.Item(at.number), format, args...)
}

// eachItem goes through a table's items in order of power.
func eachItem[T any](lex *lexicon, table map[string][]T, name string, report reportFunc, do func(*Power, T, item)) {
	keys := make([]string, 0, len(table))
	for key := range table {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	for _, key := range keys {
		power := lex.board.Power(key)
		if power == nil {
			power = lex.powers[lettersOf(key)]
		}
		if power == nil {
			report(tomlfile.Path{name, key}, "%q is not a power; they are %s", key, engine.JoinRoles(board.Roles(lex.board.Powers)))
			continue
		}
		for i, value := range table[key] {
			do(power, value, item{table: name, key: key, number: i, report: report})
		}
	}
}

// expectEnd reports whether a text was read to its end without a mistake, and passes on the mistake if not.
func (w *words) expectEnd(at item) bool {
	if !w.done() {
		w.fail("%q is not understood.", w.rest())
	}
	if w.mistake != "" {
		at.fault("in %q: %s", w.line, w.mistake)
	}
	return w.mistake == ""
}

func (lex *lexicon) readUnit(power *Power, text string, at item) (Unit, bool) {
	plain := plainText{board: lex.board, rest: text}
	u := plain.unit()
	read := plain.whole()
	if !read {
		w := lex.split(text, false)
		u = w.unit()
		read = w.expectEnd(at)
	}
	u.Power = power
	switch {
	case !read:
	case u.Kind == 0:
		at.fault("%q must start with A or F", text)
	case u.Kind == Fleet && u.At.Coasts() != nil:
		at.fault("%q needs a coast, as in F %s", text, u.At.Coasts()[0])
	case !u.At.Admits(u.Kind):
		at.fault("no %s can stand in %s", u.Kind.Noun(), u.At.Name())
	default:
		return u, true
	}
	return u, false
}

// readPlace returns nil after a mistake.
func (lex *lexicon) readPlace(text string, at item) *Place {
	if p := lex.board.Place(text); p != nil {
		return p
	}
	w := lex.split(text, false)
	p := w.place()
	if !w.expectEnd(at) {
		return nil
	}
	return p
}

func (s positionFile) read(lex *lexicon, report reportFunc) (Phase, *position) {
	pos := emptyPosition(lex.board)
	phase, err := lex.board.ReadPhase(s.Phase)
	if err != nil {
		report(tomlfile.Path{"phase"}, "%v", err)
	}
	eachItem(lex, s.Units, "units", report, func(power *Power, text string, at item) {
		u, ok := lex.readUnit(power, text, at)
		if ok && pos.occupied.Has(u.At) {
			at.fault("%s has two units", u.At.Province().Name())
		} else if ok {
			pos.put(u)
		}
	})
	eachItem(lex, s.Centres, "centres", report, func(power *Power, text string, at item) {
		switch p := lex.readPlace(text, at).Province(); {
		case p == nil:
		case !p.Centre():
			at.fault("%s is not a supply centre", p.Name())
		case pos.holder(p) != nil:
			at.fault("%s is listed twice", p.Name())
		case power != lex.board.Neutral:
			pos.give(p, power)
		}
	})
	eachItem(lex, s.Dislodged, "dislodged", report, func(power *Power, given dislodgedEntry, at item) {
		u, ok := lex.readUnit(power, given.Unit, at)
		switch _, twice := pos.retreatFrom(u.At); {
		case !ok || err != nil:
		case phase.Stage() != Retreats:
			at.fault("units are dislodged only in a retreat phase, and this is %s", phase)
		case twice:
			at.fault("two units are dislodged from %s", u.At.Province().Name())
		default:
			pos.retreats = append(pos.retreats, pos.readRetreat(lex, u, given.Retreats, at))
		}
	})
	return cmp.Or(phase, lex.board.FirstPhase), pos
}

func (pos *position) readRetreat(lex *lexicon, u Unit, places []string, at item) Retreat {
	retreat := Retreat{Unit: u}
	for _, text := range places {
		named := lex.readPlace(text, at)
		if named == nil {
			continue
		}
		if to, f := destination(u, named, noFerry); f != noFault || pos.occupied.Has(to) {
			at.fault("%s could not retreat to %s", u, to.Name())
		} else {
			retreat.To = append(retreat.To, to)
		}
	}
	return retreat
}
