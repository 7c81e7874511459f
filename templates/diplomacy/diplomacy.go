// Package diplomacy holds the words, template functions and maps of Diplomacy's letters.
// Everything in it is made from one role's view.
package diplomacy

import (
	"cmp"
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"
	"unicode/utf8"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/diplomacy/internal/dipmap"
)

//go:embed *.tmpl *.html *.md lessons
var files embed.FS

// Kit returns all that Diplomacy's letters need.
func Kit() templates.Kit {
	return templates.Kit{
		Files:         files,
		Funcs:         funcs,
		Pictures:      map[string]templates.Picture{"map.png": picture(addResults), "orders.png": picture(addOrders), "close-up.png": closeUp},
		Rasters:       map[string]templates.Raster{"map.png": rasterMap},
		Guides:        map[string]templates.Guide{"map.png": guideFor(dipmap.SitesOf), "close-up.png": guideFor(dipmap.CloseUpSitesOf)},
		SampleQueries: []string{"SUMMARY"},
	}
}

var funcs = template.FuncMap{
	"fortunes":      fortunesIn,
	"by_power":      byPower,
	"centre_table":  centreTable,
	"provinces":     func() []*diplomacy.Place { return board.Standard().Provinces },
	"tint":          tint,
	"divided":       divided,
	"convoy_coasts": convoyCoasts,
	"in_sight":      inSight,
	"sealed_more":   sealedMore,
	"worth_drawing": worthDrawing,
	"any_move":      anyMove,
	"by_captor":     byCaptor,
	"reckoned":      withGain,
	"staged": func(stage diplomacy.Stage, r diplomacy.Result) stagedResult {
		return stagedResult{Result: r, Stage: stage, Convoys: r.Verb == diplomacy.Convoy}
	},
}

// stagedResult is a result with the stage that it is of.
type stagedResult struct {
	diplomacy.Result
	Stage   diplomacy.Stage
	Convoys bool
}

func byCaptor(captures []diplomacy.Capture) (groups [][]diplomacy.Capture) {
	// Neutrals go first, so that no "from" seems to cover them.
	sorted := slices.SortedStableFunc(slices.Values(captures), func(a, b diplomacy.Capture) int {
		return cmp.Or(a.By.Index()-b.By.Index(), a.From.Index()-b.From.Index())
	})
	for i, c := range sorted {
		if i == 0 || c.By != sorted[i-1].By {
			groups = append(groups, nil)
		}
		groups[len(groups)-1] = append(groups[len(groups)-1], c)
	}
	return groups
}

// sealedMore reports whether the reader has sealed anything that the letter's receipt does not show as it stands.
func sealedMore(view engine.View, receipt *templates.Receipt, report bool) bool {
	v, ok := view.(*diplomacy.View)
	if !ok {
		return false
	}
	var said, sealed []string
	if receipt != nil && !report {
		for _, line := range receipt.Orders {
			said = append(said, orderIn(line))
		}
	}
	for _, o := range v.Orders {
		sealed = append(sealed, o.String())
	}
	settings := map[string]bool{
		"SET WAIT":    v.Waits,
		"SET DRAW":    v.Votes.Draw,
		"SET ABSTAIN": v.Votes.Abstain,
		"SET CONCEDE " + v.Votes.Concede.String(): v.Votes.Concede != nil,
	}
	for setting, set := range settings {
		if set {
			sealed = append(sealed, setting)
		}
	}
	slices.Sort(said)
	slices.Sort(sealed)
	differs := sealed != nil && !slices.Equal(said, sealed)
	return differs || v.Held != nil || v.Lapsed != nil
}

// worthDrawing reports whether a receipt's map would show anything new. It would
// not for press, a vote or orders sent ahead, nor if every unit holds.
func worthDrawing(view engine.View, receipt *templates.Receipt) bool {
	v, ok := view.(*diplomacy.View)
	if !ok || receipt == nil {
		return false
	}
	given := func(o diplomacy.Order) bool {
		return slices.ContainsFunc(receipt.Orders, func(line engine.Line) bool { return orderIn(line) == o.String() })
	}
	marked := func(o diplomacy.Order) bool { return o.Verb != diplomacy.Hold && o.Verb != diplomacy.Waive }
	return slices.ContainsFunc(v.Orders, given) && slices.ContainsFunc(v.Orders, marked)
}

// orderIn returns an accepted line as it was read, without any remark on it.
func orderIn(line engine.Line) string {
	order, _, _ := strings.Cut(line.Note, ":")
	return order
}

// powerResults are one power's results in a phase.
type powerResults struct {
	Power   *diplomacy.Power
	Results []diplomacy.Result
}

func byPower(results []diplomacy.Result) (all []powerResults) {
	for _, r := range results {
		if len(all) == 0 || all[len(all)-1].Power != r.Unit.Power {
			all = append(all, powerResults{Power: r.Unit.Power})
		}
		all[len(all)-1].Results = append(all[len(all)-1].Results, r)
	}
	return all
}

// centreTable sets the years side by side, as many to a block as fit a letter.
func centreTable(years []diplomacy.Tally) string {
	if len(years) == 0 {
		return ""
	}
	width := 0
	for _, power := range years[0].Powers {
		width = max(width, utf8.RuneCountInString(power.String()))
	}
	const line, column = 67, 5
	var blocks []string
	for some := range slices.Chunk(years, max(1, (line-width)/column)) {
		rows := []string{strings.Repeat(" ", width)}
		for _, power := range years[0].Powers {
			rows = append(rows, fmt.Sprintf("%-*s", width, power))
		}
		for _, tally := range some {
			for i, n := range append([]int{tally.Year}, tally.Centres...) {
				rows[i] += fmt.Sprintf("%5d", n)
			}
		}
		blocks = append(blocks, strings.Join(rows, "\n"))
	}
	return strings.Join(blocks, "\n\n")
}

// anyMove returns a legal move, to show how moves are written. An army on an island can only hold.
func anyMove(u diplomacy.Unit) diplomacy.Order {
	if u.At.Neighbours(u.Kind) == nil {
		return diplomacy.Order{Unit: u}
	}
	return diplomacy.Order{Unit: u, Verb: diplomacy.Move, To: u.At.Neighbours(u.Kind)[0]}
}

// standingWithGain is a power's standing, with any change in its centres in the last step.
type standingWithGain struct {
	diplomacy.Standing
	Gain string
	// These are as in its view.
	UnitsUnknown, OwnersUnknown bool
}

func withGain(v *diplomacy.View, s diplomacy.Standing) standingWithGain {
	n := 0
	for _, played := range v.Played {
		for _, c := range played.Captures {
			if c.By == s.Power {
				n++
			} else if c.From == s.Power {
				n--
			}
		}
	}
	reckoned := standingWithGain{Standing: s, UnitsUnknown: v.UnitsUnknown, OwnersUnknown: v.OwnersUnknown}
	if n != 0 && !s.Partial {
		reckoned.Gain = fmt.Sprintf("%+d", n)
	}
	return reckoned
}

// tint is the colour of a power's provinces, for one that the style sheet does not know.
func tint(power *diplomacy.Power) string {
	if board.Standard().Power(string(power.Role())) != nil {
		return ""
	}
	return dipmap.Tint(power)
}

// divided lists a board's provinces that have several coasts.
func divided(b *board.Board) []*diplomacy.Place {
	return slices.DeleteFunc(slices.Clone(b.Provinces), func(p *diplomacy.Place) bool { return p.Coasts() == nil })
}

func convoyCoasts(b *board.Board) []*diplomacy.Place {
	return slices.DeleteFunc(slices.Clone(b.Provinces), func(p *diplomacy.Place) bool { return p.Sea() || !p.Convoys() })
}

// inSight leaves out the powers of which fog lets nothing be known.
func inSight(standings []diplomacy.Standing) []diplomacy.Standing {
	return slices.DeleteFunc(slices.Clone(standings), func(s diplomacy.Standing) bool {
		return s.Partial && s.Units == nil && s.Centres == nil && s.Retreats == nil && !s.Eliminated && !s.Disorder
	})
}
