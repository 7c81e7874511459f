package diplomacy

import (
	"maps"
	"slices"

	"github.com/induna/induna/engine/tomlfile"
)

// positionFile is a position as a scenario file or a line of JSON gives it. Each table is by power.
type positionFile struct {
	Phase     string                      `json:"phase" toml:"phase"`
	LastYear  int                         `json:"last_year" toml:"last_year,omitempty"`
	Units     map[string][]string         `json:"units" toml:"units"`
	Centres   map[string][]string         `json:"centres" toml:"centres,omitempty"`
	Dislodged map[string][]dislodgedEntry `json:"dislodged" toml:"dislodged,omitempty"`
}

type dislodgedEntry struct {
	Unit     string   `json:"unit" toml:"unit"`
	Retreats []string `json:"retreats" toml:"retreats"`
}

// reportFunc is told of each mistake in a positionFile.
type reportFunc func(at tomlfile.Path, format string, args ...any)

// eachItem goes through a table's items in order of power.
func eachItem[T any](table map[string][]T, name string, report reportFunc, do func(Power, T, tomlfile.Path)) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		at := tomlfile.Path{name, key}
		w := split(key, false)
		power := powerNamed(w.peek(0))
		if power == 0 || len(w.tokens) != 1 {
			report(at, "%v", power.UnmarshalText([]byte(key)))
			continue
		}
		for i, item := range table[key] {
			do(power, item, at.Item(i))
		}
	}
}

// expectEnd reports whether a text was read to its end without a mistake, and passes on the mistake if not.
func (w *words) expectEnd(at tomlfile.Path, report reportFunc) bool {
	if !w.done() {
		w.fail("%q is not understood.", w.rest())
	}
	if w.mistake != "" {
		report(at, "in %q: %s", w.line, w.mistake)
	}
	return w.mistake == ""
}

func readUnit(power Power, text string, at tomlfile.Path, report reportFunc) (Unit, bool) {
	w := split(text, false)
	u := w.unit()
	u.Power = power
	switch {
	case !w.expectEnd(at, report):
	case u.Kind == 0:
		report(at, "%q must start with A or F", text)
	case u.Kind == Fleet && !board[u.At].coasts.empty():
		report(at, "%q needs a coast, as in F %s", text, u.At.Province().Coasts()[0])
	case !u.At.admits(u.Kind):
		report(at, "no %s can stand in %s", u.Kind.Noun(), u.At.Name())
	default:
		return u, true
	}
	return u, false
}

func (s positionFile) read(report reportFunc) (phase Phase, pos position) {
	phase, err := readPhase(s.Phase)
	if err != nil {
		report(tomlfile.Path{"phase"}, "%v", err)
	}
	eachItem(s.Units, "units", report, func(power Power, text string, at tomlfile.Path) {
		if u, ok := readUnit(power, text, at, report); ok && pos.unitAt(u.At).exists() {
			report(at, "%s has two units", u.At.Province().Name())
		} else if ok {
			pos.put(u)
		}
	})
	eachItem(s.Centres, "centres", report, func(power Power, text string, at tomlfile.Path) {
		w := split(text, false)
		p := w.place().Province()
		switch {
		case !w.expectEnd(at, report):
		case !p.Centre():
			report(at, "%s is not a supply centre", p.Name())
		case pos.owners[p] != 0:
			report(at, "%s is listed twice", p.Name())
		default:
			pos.owners[p] = power
		}
	})
	eachItem(s.Dislodged, "dislodged", report, func(power Power, given dislodgedEntry, at tomlfile.Path) {
		u, ok := readUnit(power, given.Unit, at, report)
		switch _, twice := pos.retreatFrom(u.At); {
		case !ok || err != nil:
		case phase.Stage() != Retreats:
			report(at, "units are dislodged only in a retreat phase, and this is %s", phase)
		case twice:
			report(at, "two units are dislodged from %s", u.At.Province().Name())
		default:
			pos.retreats = append(pos.retreats, pos.readRetreat(u, given.Retreats, at, report))
		}
	})
	return phase, pos
}

func (pos *position) readRetreat(u Unit, places []string, at tomlfile.Path, report reportFunc) Retreat {
	retreat := Retreat{Unit: u}
	for _, text := range places {
		w := split(text, false)
		to := w.place()
		if !w.expectEnd(at, report) {
			continue
		}
		if to, f := destination(u, to, placeSet{}); f != noFault || pos.unitAt(to).exists() {
			report(at, "%s could not retreat to %s", u, to.Name())
		} else {
			retreat.To = append(retreat.To, to)
		}
	}
	return retreat
}
