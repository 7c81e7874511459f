package templates

import (
	"errors"
	"fmt"
	"strings"
	"text/template"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
	"github.com/induna/induna/templates/internal/zulumap"
)

var zuluWarFunctions = template.FuncMap{
	"zulu_map": zuluMap,
	"faces":    func(digits string) string { return strings.Join(strings.Split(digits, ""), " ") },
	"percent":  func(share, of int) string { return fmt.Sprint(float64(share*of) / 100) },
	"stacks":   stacks,
	"places":   places,
	"battle":   placeBattle,
	"points":   points,
	"posted":   func(v *zuluwar.View, c zuluwar.Column) postedColumn { return postedColumn{c, v} },
	"sighted":  func(v *zuluwar.View, s zuluwar.Sighting) placedSighting { return placedSighting{s, v.Scenario.Board} },
	"chance":   chance,
}

// postedColumn is a column with the view that says where and when it is.
type postedColumn struct {
	zuluwar.Column
	View *zuluwar.View
}

// placedSighting is a sighting with the map that names its squares.
type placedSighting struct {
	zuluwar.Sighting
	Board *zuluwar.Board
}

var zuluWarPictures = map[string]func(engine.View) ([]byte, error){
	"map.png": func(view engine.View) ([]byte, error) {
		v, ok := view.(*zuluwar.View)
		if !ok {
			return nil, errors.New("this is not a view of Zulu War")
		}
		return zulumap.Draw(v)
	},
}

func points(ibuthos []zuluwar.Ibutho) (total int) {
	for _, ibutho := range ibuthos {
		total += ibutho.Strength
	}
	return total
}

// chance words a share of trials, and never rounds a thing that happened to never or always.
func chance(share float64) string {
	switch {
	case share > 0 && share < 0.01:
		return "under 1%"
	case share > 0.99 && share < 1:
		return "over 99%"
	}
	return fmt.Sprintf("%.0f%%", 100*share)
}

func places(board *zuluwar.Board) []string {
	var names []string
	for _, t := range board.Squares() {
		if t.Place != "" {
			names = append(names, board.Name(t.Square))
		}
	}
	return names
}

// stack is the markers in one square.
type stack struct {
	Square  zuluwar.Square
	Markers int
}

func stacks(markers []zuluwar.Square) []stack {
	var all []stack
	for i, sq := range markers {
		if i == 0 || sq != markers[i-1] {
			all = append(all, stack{Square: sq})
		}
		all[len(all)-1].Markers++
	}
	return all
}

// cellWidth fits seven squares in a letter.
const cellWidth = 8

// zuluMap draws a view as a grid of characters. Each row is as tall as its fullest square.
func zuluMap(v *zuluwar.View) string {
	board, cells := v.Scenario.Board, mapCells(v)
	rule := strings.Repeat("+"+strings.Repeat("-", cellWidth), board.Columns) + "+\n"
	var out strings.Builder
	for row := range board.Rows {
		out.WriteString(rule)
		for line, more := 0, true; more || line < 2; line++ {
			more = false
			for _, cell := range cells[row*board.Columns:][:board.Columns] {
				text := ""
				if line < len(cell) {
					text = cell[line]
				}
				more = more || line+1 < len(cell)
				fmt.Fprintf(&out, "|%-*.*s", cellWidth, cellWidth, text)
			}
			out.WriteString("|\n")
		}
	}
	return out.String() + rule
}

func mapCells(v *zuluwar.View) [][]string {
	var cells [][]string
	for _, t := range v.Scenario.Board.Squares() {
		label, water := t.Square.String(), ""
		if t.Natal {
			label += "n"
		}
		if t.Place != "" {
			label += "*"
		}
		if t.Drift {
			water = "~=~"
		} else if t.River() {
			water = "~~~"
		}
		cells = append(cells, []string{fmt.Sprintf("%-*s%s", cellWidth-len(water), label, water)})
	}
	place := func(sq zuluwar.Square, format, name string) {
		if sq != 0 {
			cells[sq-1] = append(cells[sq-1], fmt.Sprintf(format, name))
		}
	}
	for _, c := range v.Columns {
		if c.Redoubt > 0 {
			place(c.Square, "#%s", c.Name)
		} else {
			place(c.Square, "%s", c.Name)
		}
	}
	impis := v.Impis()
	for _, impi := range impis {
		if impi.Strength == 0 {
			place(impi.Square, "(%.6s)", impi.Name)
		} else {
			place(impi.Square, "[%.6s]", impi.Name)
		}
	}
	for _, sq := range v.Markers {
		if impis == nil {
			place(sq, "[%s]", "impi?")
		}
	}
	return cells
}
