package zuluwar

import (
	"fmt"
	"strings"

	"github.com/induna/induna/engine/zuluwar"
)

// cellWidth fits seven squares in a letter.
const cellWidth = 8

// textMap draws a view as a grid of characters. Each row is as tall as its fullest square.
func textMap(v *zuluwar.View) string {
	board := v.Scenario.Board
	cells := mapCells(v)
	rule := strings.Repeat("+"+strings.Repeat("-", cellWidth), board.Columns) + "+\n"
	var out strings.Builder
	for row := range board.Rows {
		out.WriteString(rule)
		more := true
		for line := 0; more || line < 2; line++ {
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
		label := t.Square.String()
		water := ""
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
