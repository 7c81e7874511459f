package diplomacy

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"iter"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/history"
)

// This file writes any game as diplomacy/diplomacy's JSON. One that was played here is first put in the form of an old one.

func (historian) Follow(setup engine.Setup, views iter.Seq[engine.View], result *engine.Result) (engine.History, error) {
	if setup.Options.Fog && result == nil {
		return nil, errors.New("the game is in fog, so its positions are secret until it is over")
	}
	g := &oldGame{Game: history.Game{Source: history.Here, Years: map[int]history.Year{}}}
	for view := range views {
		g.follow(view.(*View))
	}
	switch {
	case result == nil:
	case result.Void:
		g.Ending = &history.Ending{How: history.Terminated}
	case result.Winners != nil:
		g.Ending = &history.Ending{How: history.Won, Powers: result.Winners}
	default:
		g.Ending = &history.Ending{How: history.Drawn, Powers: result.Drawn}
	}
	return g, nil
}

// follow adds a step, in place of any that it plays again or takes back.
func (g *oldGame) follow(v *View) {
	if g.board == nil {
		g.board = v.Board
		g.Board = history.NameOf(v.Board)
		g.First = v.Phase
	}
	for _, played := range v.Played {
		p := g.cutBackTo(played.Phase)
		p.Orders = history.ByPower[history.Order]{}
		p.Played = true
		p.Marked = true
		for _, r := range played.Results {
			if r.Unit.Power != v.Board.Neutral {
				p.Orders[r.Unit.Power.Role()] = append(p.Orders[r.Unit.Power.Role()], asRecorded(r))
			}
		}
	}
	p := g.cutBackTo(v.Phase)
	*p = history.Phase{Phase: v.Phase, Before: &history.Position{Units: history.ByPower[string]{}, Dislodged: history.ByPower[string]{}}}
	for _, u := range v.own.pos.unitsOf(nil) {
		p.Before.Units[u.Power.Role()] = append(p.Before.Units[u.Power.Role()], u.Kind.String()+" "+u.At.Code())
	}
	owners := history.ByPower[string]{}
	for _, s := range v.Standings {
		owners[s.Power.Role()] = codesOf(s.Centres)
		for _, retreat := range s.Retreats {
			p.Before.Dislodged[s.Power.Role()] = append(p.Before.Dislodged[s.Power.Role()], retreat.Unit.Kind.String()+" "+retreat.Unit.At.Code())
		}
	}
	g.Years[history.OwnersYear(v.Phase)] = history.Year{Owners: owners}
}

// cutBackTo makes a phase the last, and returns it.
func (g *oldGame) cutBackTo(phase Phase) *history.Phase {
	g.Phases = slices.DeleteFunc(g.Phases, func(p history.Phase) bool { return p.Phase > phase })
	for year := range g.Years {
		if year > history.OwnersYear(phase) {
			delete(g.Years, year)
		}
	}
	if len(g.Phases) == 0 || g.Phases[len(g.Phases)-1].Phase != phase {
		g.Phases = append(g.Phases, history.Phase{Phase: phase})
	}
	return &g.Phases[len(g.Phases)-1]
}

func asRecorded(r Result) history.Order {
	o := history.Order{
		Kind: r.Unit.Kind.String(), At: r.Unit.At.Code(), AidedKind: r.Aided.Kind.String(), Aided: r.Aided.At.Code(),
		To: r.To.Code(), ByConvoy: r.ByConvoy, Marks: r.Marks(),
	}
	for recorded, verb := range oldVerbs {
		if verb == r.Verb {
			o.Verb = recorded
		}
	}
	if r.Default {
		o.Marks = append(o.Marks, history.Unordered)
	}
	return o
}

// These are the parts of diplomacy/diplomacy's JSON. Its powers and places are in capitals.
type (
	exportedGame struct {
		ID      string          `json:"id"`
		Map     string          `json:"map"`
		Rules   []string        `json:"rules"`
		Phases  []exportedPhase `json:"phases"`
		Outcome []string        `json:"outcome,omitempty"`
	}
	exportedPhase struct {
		Name     string              `json:"name"`
		State    exportedState       `json:"state"`
		Orders   map[string][]string `json:"orders"`
		Results  map[string][]string `json:"results"`
		Messages []string            `json:"messages"`
	}
	exportedState struct {
		Timestamp int64                          `json:"timestamp"`
		Name      string                         `json:"name"`
		Note      string                         `json:"note"`
		Units     map[string][]string            `json:"units"`
		Centers   map[string][]string            `json:"centers"`
		Homes     map[string][]string            `json:"homes"`
		Influence map[string][]string            `json:"influence"`
		Retreats  map[string]map[string][]string `json:"retreats"`
		Disorder  map[string]int                 `json:"civil_disorder"`
		Builds    map[string]exportedBuilds      `json:"builds"`
	}
	exportedBuilds struct {
		Count int      `json:"count"`
		Homes []string `json:"homes"`
	}
)

func (g *oldGame) Export(name string) ([]byte, error) {
	r, err := g.recount(nil)
	if err != nil {
		return nil, err
	}
	out := exportedGame{ID: name, Map: history.OtherNameOf(g.board), Rules: []string{}}
	for _, played := range r.phases {
		p := exportPosition(played.Phase, played.before, played.at)
		p.addResults(played.Played)
		out.Phases = append(out.Phases, p)
	}
	if !r.unitsKnown && out.Phases == nil {
		return nil, errors.New("none of its positions is known, but only the owners of its centres")
	}
	if !r.unitsKnown || r.gaps > 1 || r.gaps == 1 && !r.isUnbroken() {
		return nil, errors.New("its record has gaps, which that form cannot show")
	}
	last := exportPosition(r.phase, r.pos, time.Time{})
	if result := r.result(); result != nil {
		out.Outcome = []string{last.Name}
		var short []string
		for _, role := range slices.Concat(result.Winners, result.Drawn) {
			out.Outcome = append(out.Outcome, inCapitals(role))
			short = append(short, fmt.Sprintf("%.3s", inCapitals(role)))
		}
		if short != nil {
			last.State.Note = "Victory by: " + strings.Join(short, ", ")
		}
		last.Name = history.Completed
		last.State.Name = history.Completed
	}
	out.Phases = append(out.Phases, last)
	text, err := json.Marshal(out)
	return append(text, '\n'), err
}

// isUnbroken reports whether a record's only gap is before its start, with the owners known from there.
func (r *recounting) isUnbroken() bool {
	first := r.game.Phases[0].Phase
	return first > cmp.Or(r.game.First, r.board.FirstPhase) && r.played == len(r.phases) && r.game.Years[history.OwnersYear(first)].Owners != nil
}

func inCapitals[T ~string](text T) string { return strings.ToUpper(string(text)) }

func exportUnit(u Unit) string { return u.Kind.String() + " " + inCapitals(u.At.Code()) }

func exportPlaces(places []*Place) []string {
	codes := codesOf(places)
	for i := range codes {
		codes[i] = inCapitals(codes[i])
	}
	return codes
}

func exportPosition(phase Phase, pos *position, at time.Time) exportedPhase {
	name, _ := phase.MarshalText() // It never fails.
	s := exportedState{
		Name: string(name), Units: map[string][]string{}, Centers: map[string][]string{}, Homes: map[string][]string{}, Influence: map[string][]string{},
		Retreats: map[string]map[string][]string{}, Disorder: map[string]int{}, Builds: map[string]exportedBuilds{},
	}
	if !at.IsZero() {
		s.Timestamp = at.UnixMicro()
	}
	p := exportedPhase{Name: s.Name, State: s, Orders: map[string][]string{}, Results: map[string][]string{}, Messages: []string{}}
	for _, power := range pos.board.Powers {
		key := inCapitals(power.Role())
		p.Orders[key] = []string{}
		s.Units[key] = []string{}
		s.Centers[key] = exportPlaces(pos.centresOf(power))
		s.Homes[key] = exportPlaces(only(pos.board.Centres, func(c *Place) bool { return c.Home() == power }))
		s.Influence[key] = exportPlaces(slices.Concat(pos.centresOf(power), pos.landOf(power)))
		s.Retreats[key] = map[string][]string{}
		s.Disorder[key] = 0
		builds := exportedBuilds{Homes: []string{}}
		if phase.Stage() == Adjustments {
			builds.Count = pos.adjustmentsDue(power)
		}
		if builds.Count > 0 {
			builds.Homes = exportPlaces(pos.buildSites(power))
		}
		s.Builds[key] = builds
	}
	for _, u := range pos.unitsOf(nil) {
		key := inCapitals(u.Power.Role())
		s.Units[key] = append(s.Units[key], exportUnit(u))
	}
	for _, retreat := range pos.retreats {
		key := inCapitals(retreat.Unit.Power.Role())
		s.Units[key] = append(s.Units[key], "*"+exportUnit(retreat.Unit))
		if s.Retreats[key] != nil {
			s.Retreats[key][exportUnit(retreat.Unit)] = exportPlaces(retreat.To)
		}
	}
	return p
}

// exportedMarks are diplomacy/diplomacy's words, where they are not ours.
var exportedMarks = map[string]string{"destroyed": "disband", "failed": "bounce"}

func (p exportedPhase) addResults(played Played) {
	stage := played.Phase.Stage()
	for _, r := range played.Results {
		o := asRecorded(r)
		o.Marks = nil
		if o.Verb == history.Move && stage == Retreats {
			o.Verb = "R"
		}
		if key := inCapitals(r.Unit.Power.Role()); !r.Default || r.Verb == Disband {
			p.Orders[key] = append(p.Orders[key], inCapitals(o.String()))
		}
		if r.Verb == Waive {
			continue
		}
		marks := []string{}
		for _, mark := range r.Marks() {
			marks = append(marks, cmp.Or(exportedMarks[mark], mark))
		}
		if r.Verb == Disband && stage == Retreats {
			marks = append(marks, "disband")
		}
		p.Results[exportUnit(r.Unit)] = marks
	}
}
