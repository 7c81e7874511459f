// Package table holds the words and template functions of the letters from a
// table, where players keep their own board. Everything in it is made from one role's view.
package table

import (
	"embed"
	"fmt"
	"slices"
	"strings"
	"text/template"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/table"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/internal/plaintext"
)

//go:embed *.tmpl *.html *.md lessons
var files embed.FS

// Kit returns all that a table's letters need.
func Kit() templates.Kit {
	return templates.Kit{Files: files, Funcs: funcs, SampleQueries: []string{"BOX", "HAND"}}
}

var funcs = template.FuncMap{
	"thrown":  thrown,
	"die":     func(sides, face int) string { return thrown(sides, true, []int{face}) },
	"tallied": tallied,
	"quoted":  quoted,
	"heard":   func(act table.Act, reader engine.Role) heardAct { return heardAct{act, reader} },
	"whose": func(role engine.Role) string {
		name := spelling.Capitalise(string(role))
		if strings.HasSuffix(name, "s") {
			return name + "'"
		}
		return name + "'s"
	},
	"stopped": func(text string) bool { return strings.TrimRight(text, ".!?") != text },
	"face_down": func(counters []table.Counter) (places []string) {
		for _, c := range counters {
			if c.FaceDown {
				places = append(places, c.Place)
			}
		}
		return places
	},
	"tied": func(bids []table.Lodged, bid table.Lodged) bool {
		ties := func(other table.Lodged) bool { return other.Rank == bid.Rank && other.Role != bid.Role }
		return bid.Rank > 0 && slices.ContainsFunc(bids, ties)
	},
}

// heardAct is an act with the role that is told of it.
type heardAct struct {
	table.Act
	Reader engine.Role
}

// thrown writes dice as they fell. Only open ones go in square brackets, where those who check a report look for them.
func thrown(sides int, open bool, faces []int) string {
	text := strings.Trim(fmt.Sprint(faces), "[]")
	if sides != 6 {
		text = fmt.Sprintf("d%d: %s", sides, text)
	}
	if open {
		return "[" + text + "]"
	}
	return "(" + text + ")"
}

// tallied lists names, with each that comes again counted where it first came: "Storm, 3 x Calm".
func tallied(names []string) string {
	var distinct []string
	counts := map[string]int{}
	for _, name := range names {
		counts[name]++
		if counts[name] == 1 {
			distinct = append(distinct, name)
		}
	}
	for i, name := range distinct {
		if counts[name] > 1 {
			distinct[i] = fmt.Sprint(counts[name], " x ", name)
		}
	}
	return strings.Join(distinct, ", ")
}

// quoted sets a player's lines behind a bar, unwrapped, so that they arrive as they were typed.
func quoted(items []table.Item) string {
	var text strings.Builder
	for _, item := range items {
		text.WriteString(plaintext.Verbatim + "  | ")
		if item.Number > 0 {
			fmt.Fprintf(&text, "%d. ", item.Number)
		}
		text.WriteString(item.Text + "\n")
	}
	return text.String()
}
