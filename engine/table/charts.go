package table

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// Chart is what a box calls a table: results by the total of some dice, in one column or several.
type Chart struct {
	Name    string
	Dice    Dice
	Columns []string
	// Rows are in rising order, with no gaps.
	Rows []Row
}

// Row is the results for some totals.
type Row struct {
	Span  Span
	Cells []string
}

func (b *Box) chart(name string) *Chart {
	return find(b.Charts, func(c Chart) bool { return name != "" && sameName(c.Name, name) })
}

var odds = strings.NewReplacer(":", "-", "–", "-")

// column returns the index of a column, or -1. It takes 3:1 for 3-1.
func (c *Chart) column(typed string) int {
	return slices.IndexFunc(c.Columns, func(name string) bool { return sameName(odds.Replace(name), odds.Replace(typed)) })
}

// lookUp returns the result for a total. One that is off the table is read on its first or last row.
func (c *Chart) lookUp(total int, column string) string {
	i := slices.IndexFunc(c.Rows, func(r Row) bool { return total <= r.Span.To })
	if i < 0 {
		i = len(c.Rows) - 1
	}
	return c.Rows[i].Cells[max(0, c.column(column))]
}

// readLookUp takes a table or its column, and reports false if what comes next is neither.
func (p rollParser) readLookUp(d *Dice, w *words) (bool, error) {
	rest := *w
	if chart := p.box.chart(d.Chart); chart != nil && d.Column == "" {
		said := rest.take("COLUMN", "COL")
		rest.take("AT")
		for n := min(4, len(rest.rest)); n > 0; n-- {
			if i := chart.column((&words{rest: rest.rest[:n]}).String()); i >= 0 {
				d.Column = chart.Columns[i]
				w.rest = rest.rest[n:]
				return true, nil
			}
		}
		if said && chart.Columns == nil {
			return false, wrong("The table %s has no columns.", chart.Name)
		}
		return false, nil
	}
	if d.Chart != "" || !rest.take("ON") {
		return false, nil
	}
	rest.take("THE")
	names := namesOf(p.box.Charts, func(c Chart) string { return c.Name })
	chart := p.box.chart(rest.peek())
	if chart == nil {
		_, near := spelling.Nearest(rest.peek(), names)
		meantAsTable := d.Count == 0 || near || w.peek() == "ON" && len(names) > 0
		switch {
		case !meantAsTable:
			return false, nil
		case len(names) == 0:
			return false, wrong("This table's box has no tables to roll on.")
		}
		return false, wrong("There is no table called %s. The box has %s. If it is part of the purpose, put a colon before that.",
			rest.peek(), spelling.List(names, "and"))
	}
	rest.next()
	rest.take("TABLE")
	d.Chart = chart.Name
	*w = rest
	if d.Count == 0 {
		d.Count = chart.Dice.Count
		d.Sides = chart.Dice.Sides
		d.D66 = chart.Dice.D66
		d.Modifier += chart.Dice.Modifier
	}
	return true, nil
}

func (p rollParser) checkLookUp(d Dice) error {
	if chart := p.box.chart(d.Chart); chart != nil && chart.Columns != nil && d.Column == "" {
		return wrong("After the table, write COLUMN and one of: %s.", strings.Join(chart.Columns, ", "))
	}
	return nil
}
