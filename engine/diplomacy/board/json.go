package board

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/induna/induna/engine/tomlfile"
)

// graphFile is a board in JSON. Its borders need not run both ways.
type graphFile struct {
	Variant       string                   `json:"variant"`
	Title         string                   `json:"title"`
	Designer      string                   `json:"designer"`
	FirstYear     int                      `json:"first_year"`
	FirstPhase    string                   `json:"first_phase"`
	CentresToWin  int                      `json:"centres_to_win"`
	LeadToWin     int                      `json:"lead_to_win"`
	Builds        BuildRule                `json:"builds"`
	NeutralArmies bool                     `json:"neutral_armies"`
	Powers        map[string]string        `json:"powers"`
	Centres       []string                 `json:"centres"`
	HomeCentres   map[string][]string      `json:"home_centres"`
	StartCentres  map[string][]string      `json:"start_centres"`
	StartUnits    map[string][]string      `json:"start_units"`
	Provinces     map[string]graphProvince `json:"provinces"`
}

type graphProvince struct {
	Name    string              `json:"name"`
	Kind    string              `json:"kind"`
	Convoys bool                `json:"convoys"`
	Army    []string            `json:"army"`
	Fleet   []string            `json:"fleet"`
	Coasts  map[string][]string `json:"coasts"`
}

// jsonSource gathers the mistakes in a file, each with its line.
type jsonSource struct {
	text   []byte
	faults []error
}

func readJSON(text []byte) (*Board, error) {
	source := &jsonSource{text: text}
	var g graphFile
	if err := json.Unmarshal(text, &g); err != nil {
		return nil, source.explain(err)
	}
	f := g.file(source)
	b := build(f, source.faultInFile)
	if source.faults != nil {
		return nil, errors.Join(source.faults...)
	}
	return b, nil
}

func (g graphFile) file(source *jsonSource) file {
	list := func(codes []string) string { return strings.Join(codes, " ") }
	f := file{
		Title: cmp.Or(g.Title, g.Variant), Designer: g.Designer, FirstPhase: cmp.Or(g.FirstPhase, fmt.Sprint("Spring ", g.FirstYear)),
		CentresToWin: g.CentresToWin, LeadToWin: g.LeadToWin, Builds: g.Builds, Centres: list(g.Centres), NeutralsReturn: g.NeutralArmies,
		Powers: map[string]powerEntry{}, Provinces: map[string]provinceEntry{},
	}
	f.NeutralArmies = strings.ReplaceAll(list(g.StartUnits[neutralRole]), "A ", "")
	for role, name := range g.Powers {
		power := powerEntry{Name: name, Homes: list(g.HomeCentres[role]), Units: g.StartUnits[role]}
		if owns := list(g.StartCentres[role]); g.StartCentres != nil && owns != power.Homes {
			power.Owns = &owns
		}
		f.Powers[role] = power
	}
	tables := map[string]map[string][]string{"home_centres": g.HomeCentres, "start_centres": g.StartCentres, "start_units": g.StartUnits}
	for _, field := range slices.Sorted(maps.Keys(tables)) {
		for _, role := range slices.Sorted(maps.Keys(tables[field])) {
			if _, known := g.Powers[role]; !known && role != neutralRole {
				source.fault([]string{field, role}, "%.50q is not among the powers", role)
			}
		}
	}
	for _, code := range slices.Sorted(maps.Keys(g.Provinces)) {
		p := g.Provinces[code]
		if !slices.Contains([]string{"land", "coast", "sea"}, p.Kind) {
			source.fault([]string{"provinces", code, "kind"}, "the kind of %.20s must be land, coast or sea", code)
		}
		entry := provinceEntry{Name: cmp.Or(p.Name, code), Sea: p.Kind == "sea", Convoys: p.Convoys, Army: list(p.Army), Fleet: list(p.Fleet)}
		for label, neighbours := range p.Coasts {
			entry.Coasts = merged(entry.Coasts, map[string]string{label: list(neighbours)})
		}
		entry.OneWay = list(g.oneWayFrom(code))
		f.Provinces[code] = entry
	}
	return f
}

// oneWayFrom lists the provinces that a unit can go to from one, and not come back from.
func (g graphFile) oneWayFrom(code string) (oneWay []string) {
	p := g.Provinces[code]
	check := func(from string, neighbours []string, byLand bool) {
		for _, to := range neighbours {
			province, coast, _ := strings.Cut(to, "/")
			back := g.Provinces[province].Fleet
			if byLand {
				back = g.Provinces[province].Army
			} else if coast != "" {
				back = g.Provinces[province].Coasts[coast]
			}
			if !slices.Contains(back, from) {
				oneWay = append(oneWay, province)
			}
		}
	}
	check(code, p.Army, true)
	check(code, p.Fleet, false)
	for label, neighbours := range p.Coasts {
		check(code+"/"+label, neighbours, false)
	}
	slices.Sort(oneWay)
	return slices.Compact(oneWay)
}

// faultInFile notes a mistake that was found in Induna's own form of the board.
func (s *jsonSource) faultInFile(at tomlfile.Path, format string, args ...any) {
	fields := map[string]string{"homes": "home_centres", "owns": "start_centres", "units": "start_units"}
	switch {
	case at[0] == "powers" && len(at) > 2 && fields[at[2]] != "":
		at = tomlfile.Path{fields[at[2]], at[1]}
	case at[0] == "neutral_armies":
		at = tomlfile.Path{"start_units", neutralRole}
	}
	s.fault(at, format, args...)
}

// fault notes a mistake at a value or, if that is missing, at what should hold it.
func (s *jsonSource) fault(path []string, format string, args ...any) {
	if len(s.faults) >= mostMistakes {
		return
	}
	var want jsontext.Pointer
	for _, key := range path {
		want = want.AppendToken(key)
	}
	var offset int64
	var found jsontext.Pointer
	decoder := jsontext.NewDecoder(bytes.NewReader(s.text))
	for found != want {
		if _, err := decoder.ReadToken(); err != nil {
			break
		}
		if at := decoder.StackPointer(); len(at) > len(found) && at.Contains(want) {
			found = at
			offset = decoder.InputOffset()
		}
	}
	s.faults = append(s.faults, fmt.Errorf("line %d: %s", s.lineAt(offset), fmt.Sprintf(format, args...)))
}

func (s *jsonSource) lineAt(offset int64) int {
	return 1 + bytes.Count(s.text[:min(int(offset), len(s.text))], []byte("\n"))
}

func (s *jsonSource) explain(err error) error {
	if mismatch, is := errors.AsType[*json.UnmarshalTypeError](err); is {
		return fmt.Errorf("line %d: %s cannot hold this %s", s.lineAt(mismatch.Offset), mismatch.Field, mismatch.Value)
	}
	if syntax, is := errors.AsType[*json.SyntaxError](err); is {
		return fmt.Errorf("line %d: this is not JSON: %w", s.lineAt(syntax.Offset), err)
	}
	return fmt.Errorf("reading the JSON: %w", err)
}
