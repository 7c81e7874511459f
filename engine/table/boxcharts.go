package table

import (
	"cmp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine/tomlfile"
)

func (r *boxReader) readCharts() {
	for _, name := range tomlfile.InOrder(r.File, r.file.Tables, "tables") {
		given := r.file.Tables[name]
		at := path{"tables", name}
		r.report(at, checkDeckName(name))
		if r.chart(name) != nil {
			r.Fault(at, "there is another table called %s", name)
		}
		c := Chart{Name: name}
		if r.Require("tables", name, "dice") {
			r.report(append(at, "dice"), c.readDice(given.Dice))
		}
		for i, column := range given.Columns {
			r.report(append(at, "columns").Item(i), checkName("column", strings.ReplaceAll(column, ":", "-")))
			if c.column(column) >= 0 {
				r.Fault(append(at, "columns").Item(i), "the column %s comes twice", column)
			}
			c.Columns = append(c.Columns, column)
		}
		if r.Require("tables", name, "rows") {
			r.readRows(&c, given.Rows, append(at, "rows"))
		}
		r.Charts = append(r.Charts, c)
	}
}

func (c *Chart) readDice(text string) error {
	w := &words{rest: []string{strings.ReplaceAll(text, " ", "")}}
	if !diceWord.MatchString(w.peek()) {
		return wrong(`dice are written as "d6", "2d6+1" or "d66", not %q`, text)
	} else if err := c.Dice.readDice(w); err != nil || w.empty() {
		return err
	}
	return wrong("%q is not understood after the dice", w.String())
}

func (r *boxReader) readRows(c *Chart, rows map[string][]string, at path) {
	labels := map[Span]string{}
	for _, label := range tomlfile.InOrder(r.File, rows, at...) {
		row := Row{Cells: rows[label]}
		here := append(slices.Clip(at), label)
		var ok bool
		row.Span, ok = readSpan(strings.ReplaceAll(label, " ", ""))
		if !ok {
			r.Fault(here, `a row is a number, or several as "2-4", "7+" or "1-", not %q`, label)
			return
		} else if want := max(1, len(c.Columns)); len(row.Cells) != want {
			r.Fault(here, "the row %s has %d results, and needs %d", label, len(row.Cells), want)
		}
		for i, cell := range row.Cells {
			if !fitsInCell(cell) {
				r.Fault(here.Item(i), `a result is one line of 1 to %d characters, with no square brackets; write "-" for none`, longestPurpose)
			}
		}
		c.Rows = append(c.Rows, row)
		labels[row.Span] = label
	}
	slices.SortStableFunc(c.Rows, func(a, b Row) int { return cmp.Compare(a.Span.From, b.Span.From) })
	for i := 1; i < len(c.Rows); i++ {
		before := c.Rows[i-1].Span
		row := c.Rows[i].Span
		next := before.To + 1
		if c.Dice.D66 && before.To%10 == 6 {
			next += 4
		}
		if here := append(slices.Clip(at), labels[row]); row.From <= before.To {
			r.Fault(here, "the row %s overlaps the row %s", row, before)
		} else if row.From > next {
			r.Fault(here, "there is no row for %d, between %s and %s", next, before, row)
		}
	}
	if c.Rows == nil {
		r.Fault(at, "the table %s has no rows", c.Name)
	}
}

// fitsInCell reports whether a result can stand in a report. Square brackets there are kept for dice.
func fitsInCell(result string) bool {
	if strings.TrimSpace(result) == "" || utf8.RuneCountInString(result) > longestPurpose {
		return false
	}
	return !strings.ContainsAny(result, "[]") && !strings.ContainsFunc(result, unicode.IsControl)
}
