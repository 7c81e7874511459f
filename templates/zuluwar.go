package templates

import (
	"fmt"
	"strings"
	"text/template"

	"github.com/induna/induna/engine/zuluwar"
)

var zuluWarFunctions = template.FuncMap{
	"zulu_map": zuluMap,
	"faces":    func(digits string) string { return strings.Join(strings.Split(digits, ""), " ") },
	"percent":  func(share, of int) string { return fmt.Sprint(float64(share*of) / 100) },
	"stacks":   stacks,
	"places":   places,
	"battle": func(v *zuluwar.View, b zuluwar.Battle) placedBattle {
		return placedBattle{b, v.Scenario.Board, v.Scenario.Board.Name(b.Square)}
	},
}

// placedBattle is a battle with the map that names its squares.
type placedBattle struct {
	zuluwar.Battle
	Board *zuluwar.Board
	Place string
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
