package diplomacy

import (
	"maps"
	"slices"

	"github.com/induna/induna/engine/tomlfile"
)

// setting is a position as a scenario file or a line of JSON gives it. Each table is by power.
type setting struct {
	Phase     string                   `json:"phase" toml:"phase"`
	LastYear  int                      `json:"last_year" toml:"last_year,omitempty"`
	Units     map[string][]string      `json:"units" toml:"units"`
	Centres   map[string][]string      `json:"centres" toml:"centres,omitempty"`
	Dislodged map[string][]setRetreats `json:"dislodged" toml:"dislodged,omitempty"`
}

type setRetreats struct {
	Unit     string   `json:"unit" toml:"unit"`
	Retreats []string `json:"retreats" toml:"retreats"`
}

// complaint is told of each mistake in a setting.
type complaint func(at tomlfile.Path, format string, args ...any)

// eachItem visits a table's items in order of power.
func eachItem[T any](table map[string][]T, name string, complain complaint, visit func(Power, T, tomlfile.Path)) {
	for _, key := range slices.Sorted(maps.Keys(table)) {
		at, w := tomlfile.Path{name, key}, split(key, false)
		power := powerNamed(w.peek(0))
		if power == 0 || len(w.tokens) != 1 {
			complain(at, "%v", power.UnmarshalText([]byte(key)))
			continue
		}
		for i, item := range table[key] {
			visit(power, item, at.Item(i))
		}
	}
}

// whole reports whether a text was read to its end without a slip, and complains if not.
func (w *words) whole(at tomlfile.Path, complain complaint) bool {
	if !w.done() {
		w.fail("%q is not understood.", w.rest())
	}
	if w.slip != "" {
		complain(at, "in %q: %s", w.line, w.slip)
	}
	return w.slip == ""
}

func readUnit(power Power, text string, at tomlfile.Path, complain complaint) (Unit, bool) {
	w := split(text, false)
	u := w.unit()
	u.Power = power
	switch {
	case !w.whole(at, complain):
	case u.Kind == 0:
		complain(at, "%q must start with A or F", text)
	case u.Kind == Fleet && !board[u.At].coasts.empty():
		complain(at, "%q needs a coast, as in F %s", text, u.At.Province().Coasts()[0])
	case !u.At.admits(u.Kind):
		complain(at, "no %s can stand in %s", u.Kind.Noun(), u.At.Name())
	default:
		return u, true
	}
	return u, false
}

func (s setting) read(complain complaint) (phase Phase, pos position) {
	phase, err := readPhase(s.Phase)
	if err != nil {
		complain(tomlfile.Path{"phase"}, "%v", err)
	}
	eachItem(s.Units, "units", complain, func(power Power, text string, at tomlfile.Path) {
		if u, ok := readUnit(power, text, at, complain); ok && pos.unitAt(u.At).exists() {
			complain(at, "%s has two units", u.At.Province().Name())
		} else if ok {
			pos.put(u)
		}
	})
	eachItem(s.Centres, "centres", complain, func(power Power, text string, at tomlfile.Path) {
		w := split(text, false)
		switch p := w.place().Province(); {
		case !w.whole(at, complain):
		case !p.Centre():
			complain(at, "%s is not a supply centre", p.Name())
		case pos.owners[p] != 0:
			complain(at, "%s is listed twice", p.Name())
		default:
			pos.owners[p] = power
		}
	})
	eachItem(s.Dislodged, "dislodged", complain, func(power Power, given setRetreats, at tomlfile.Path) {
		u, ok := readUnit(power, given.Unit, at, complain)
		switch _, twice := pos.retreatFrom(u.At); {
		case !ok || err != nil:
		case phase.Stage() != Retreats:
			complain(at, "units are dislodged only in a retreat phase, and this is %s", phase)
		case twice:
			complain(at, "two units are dislodged from %s", u.At.Province().Name())
		default:
			pos.retreats = append(pos.retreats, pos.readRetreat(u, given.Retreats, at, complain))
		}
	})
	return phase, pos
}

func (pos *position) readRetreat(u Unit, places []string, at tomlfile.Path, complain complaint) Retreat {
	retreat := Retreat{Unit: u}
	for _, text := range places {
		w := split(text, false)
		to := w.place()
		if !w.whole(at, complain) {
			continue
		}
		if to, f := destination(u, to, area{}); f != sound || pos.unitAt(to).exists() {
			complain(at, "%s could not retreat to %s", u, to.Name())
		} else {
			retreat.To = append(retreat.To, to)
		}
	}
	return retreat
}
