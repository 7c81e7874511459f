package blocks

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Gmail on Android cuts off preformatted text that is wider than the screen, and cannot scroll it.
// So a wide grid is set in pieces that fit: columns as a table, a drawing in strips, and prose wrapped.

const (
	// phoneColumns is how many fixed-width letters fit on a screen of 360 pixels, within a mail program's margins.
	phoneColumns = 36
	// tableColumns is the same for a table, which has narrower letters and no margin of its own.
	tableColumns = 40
)

// Panel is a piece of a grid: either some Lines, or a table's Rows.
type Panel struct {
	Lines []string
	Rows  [][]Cell
}

// Cell is one cell of a table.
type Cell struct {
	Text string
	// Figure is true in a column of numbers, which is set to the right.
	Figure bool
}

// Panels cuts a grid into pieces that a phone can show whole.
func (b Block) Panels() (panels []Panel) {
	if widest(b.Lines) <= phoneColumns {
		return []Panel{{Lines: b.Lines}}
	}
	for paragraph := range strings.SplitSeq(strings.Join(b.Lines, "\n"), "\n\n") {
		if strings.TrimSpace(paragraph) == "" {
			continue
		}
		lines := strings.Split(strings.Trim(paragraph, "\n"), "\n")
		switch {
		case widest(lines) <= phoneColumns:
			panels = appendText(panels, lines)
		case isDrawing(lines):
			panels = append(panels, strips(lines)...)
		case inRowsAndColumns(lines):
			panels = append(panels, tables(columnsOf(lines))...)
		default:
			panels = appendText(panels, lines)
		}
	}
	return panels
}

// appendText keeps paragraphs of text together in one panel.
func appendText(panels []Panel, lines []string) []Panel {
	last := len(panels) - 1
	if last < 0 || panels[last].Rows != nil || isDrawing(panels[last].Lines) {
		return append(panels, Panel{Lines: lines})
	}
	panels[last].Lines = append(append(panels[last].Lines, ""), lines...)
	return panels
}

func widest(lines []string) (columns int) {
	for _, line := range lines {
		columns = max(columns, utf8.RuneCountInString(line))
	}
	return columns
}

// padded returns the lines as letters, all to one length.
func padded(lines []string) (rows [][]rune) {
	columns := widest(lines)
	for _, line := range lines {
		rows = append(rows, []rune(line+strings.Repeat(" ", columns-utf8.RuneCountInString(line))))
	}
	return rows
}

// isDrawing reports whether the lines are ruled into squares, as a map is.
func isDrawing(lines []string) bool {
	return len(lines) > 2 && strings.Contains(lines[0], "+--")
}

// strips cuts a drawing from top to bottom along its rules. Two strips share the rule between them.
func strips(lines []string) (panels []Panel) {
	rows := padded(lines)
	top := rows[0]
	for from := 0; from < len(top)-1; {
		to := min(from+phoneColumns, len(top)) - 1
		for rule := to; rule > from && to < len(top)-1; rule-- {
			if top[rule] == '+' {
				to = rule
				break
			}
		}
		var strip Panel
		for _, row := range rows {
			strip.Lines = append(strip.Lines, strings.TrimRight(string(row[from:to+1]), " "))
		}
		panels = append(panels, strip)
		from = to
	}
	return panels
}

// inRowsAndColumns reports whether the lines were set out with spaces, and have gaps that run from top to bottom.
func inRowsAndColumns(lines []string) bool {
	spacedOut := func(line string) bool { return strings.Contains(strings.TrimSpace(line), "  ") }
	return len(lines) > 1 && slices.ContainsFunc(lines, spacedOut) && len(columnsOf(lines)) > 2
}

// columnsOf cuts lines at the gaps that they all share.
func columnsOf(lines []string) (columns [][]string) {
	rows := padded(lines)
	isGap := func(at int) bool {
		return at == len(rows[0]) || !slices.ContainsFunc(rows, func(row []rune) bool { return row[at] != ' ' })
	}
	from := 0
	for at := range len(rows[0]) + 1 {
		if !isGap(at) {
			continue
		}
		if at > from {
			var column []string
			for _, row := range rows {
				column = append(column, strings.TrimSpace(string(row[from:at])))
			}
			columns = appendColumn(columns, column)
		}
		from = at + 1
	}
	return columns
}

// appendColumn joins a column of words with no heading to the one before, since the gap was only the space within some names.
func appendColumn(columns [][]string, column []string) [][]string {
	last := len(columns) - 1
	if last < 0 || column[0] != "" || holdsFigures(column) || holdsFigures(columns[last]) {
		return append(columns, column)
	}
	for i, text := range column {
		columns[last][i] = strings.TrimSpace(columns[last][i] + " " + text)
	}
	return columns
}

// holdsFigures goes by what is below the heading.
func holdsFigures(column []string) bool {
	return !slices.ContainsFunc(column[1:], func(text string) bool { return strings.ContainsFunc(text, unicode.IsLetter) })
}

// leastWidth is what a column needs if its words are wrapped, with the gap after it.
func leastWidth(column []string) int {
	const longestUnbroken = 10
	words := widest(strings.Fields(strings.Join(column, " ")))
	if !holdsFigures(column) {
		words = min(words, longestUnbroken)
	}
	return words + 1
}

// tables sets as many columns side by side as fit. Each further table repeats those that name the rows.
func tables(columns [][]string) (panels []Panel) {
	naming := columns[:1]
	if firstWords := slices.IndexFunc(columns, func(c []string) bool { return !holdsFigures(c) }); firstWords > 0 {
		naming = columns[:firstWords+1]
	}
	room := tableColumns
	for _, column := range naming {
		room -= leastWidth(column)
	}
	rest := columns[len(naming):]
	for len(rest) > 0 || panels == nil {
		n := columnsThatFit(rest, room)
		panels = append(panels, tableOf(slices.Concat(naming, rest[:n])))
		rest = rest[n:]
	}
	return panels
}

// columnsThatFit is at least one, unless there are none.
func columnsThatFit(columns [][]string, room int) int {
	for i, column := range columns {
		room -= leastWidth(column)
		if room < 0 {
			return max(i, 1)
		}
	}
	return len(columns)
}

func tableOf(columns [][]string) Panel {
	rows := make([][]Cell, len(columns[0]))
	for _, column := range columns {
		figures := holdsFigures(column)
		for i, text := range column {
			rows[i] = append(rows[i], Cell{Text: text, Figure: figures})
		}
	}
	return Panel{Rows: rows}
}
