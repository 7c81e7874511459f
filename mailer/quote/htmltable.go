package quote

import (
	"bytes"
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// cell is the state of the table cell that is being laid out. The cells of a row share a line,
// though Word puts a paragraph in each. A cell with several lines, or with an order of its own, stands apart.
type cell struct {
	open bool
	// start is where its text begins in the line, after that of the cells before it.
	start int
	// breakDue is true after a paragraph, and broken once the cell has had a second line.
	breakDue, broken bool
}

func (l *layout) startCell() {
	l.space = true
	l.cell = cell{open: true, start: len(l.line)}
}

func (l *layout) endCell() {
	l.space = true
	switch {
	case l.cell.broken:
		l.endLine()
	case l.cell.open && separateOrders(l.line[:l.cell.start], l.line[l.cell.start:]):
		l.breakCell()
	case l.cell.start > 0:
		l.row = true
	}
	l.cell = cell{}
}

// separateOrders reports whether a cell holds an order like the one before it, and not the rest of that one.
func separateOrders(row, cell []byte) bool {
	const longest = 200
	if len(row) > longest || len(cell) > longest {
		return false
	}
	before := strings.TrimSpace(string(row))
	after := strings.TrimSpace(string(cell))
	if !prose.StartsAsOrder(before) || !prose.StartsAsOrder(after) {
		return false
	}
	if !prose.Shorthand.MatchString(before) {
		return strings.Contains(before, " ") && prose.FirstWord(before) == prose.FirstWord(after)
	}
	// A support or a convoy goes on with another unit.
	return prose.Shorthand.MatchString(after) && !strings.HasSuffix(before, " S") && !strings.HasSuffix(before, " C")
}

// endBlock ends the line at either end of a block.
func (l *layout) endBlock(e element) {
	if e.paragraph && l.cell.open {
		l.cell.breakDue = len(l.line) > l.cell.start
		return
	}
	l.endLine()
}

// lineBreak waits to see whether anything follows the first break in a cell.
func (l *layout) lineBreak() {
	if l.cell.open && !l.cell.broken && !l.cell.breakDue && len(l.line) > l.cell.start {
		l.cell.breakDue = true
		return
	}
	if l.cell.breakDue {
		l.endLine()
	}
	l.newLine()
}

// breakCell gives the cells before this one a line of their own.
func (l *layout) breakCell() {
	if l.cell.start > 0 {
		l.page.add(string(l.line[:l.cell.start]), l.markup)
		l.line = slices.Clone(bytes.TrimLeft(l.line[l.cell.start:], " "))
	}
	l.cell = cell{open: l.cell.open, broken: l.cell.open}
}
