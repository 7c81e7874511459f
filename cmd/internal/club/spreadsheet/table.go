package spreadsheet

import (
	"cmp"
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"
)

// mostTitleRows is how many rows may stand above the headings.
const mostTitleRows = 10

var separatorLine = regexp.MustCompile(`^"?sep=(.)"?\n`)

// ErrNoHeadings is returned for a text that is not the kind of table that was wanted.
var ErrNoHeadings = errors.New("no row names the columns")

// Table is one sheet, saved as text. No cell has any space around it.
type Table struct {
	Headings []string
	// Rows has those below the headings that hold anything.
	Rows []Row
}

// Row is one of a Table's. It may have fewer cells than there are headings.
type Row struct {
	Line  int
	Cells []string
}

// First returns the first of some cells that holds anything, on one line. It takes off the mark that Write puts before some.
func (r Row) First(places []int) string {
	for _, i := range places {
		if i >= len(r.Cells) || r.Cells[i] == "" {
			continue
		}
		cell := strings.Join(strings.Fields(r.Cells[i]), " ")
		if text, marked := strings.CutPrefix(cell, textMark); marked && needsMark(text) {
			return text
		}
		return cell
	}
	return ""
}

// Unread lists the headings of the columns that hold something, but for those at some places.
func (t Table) Unread(read []int) (unread []string) {
	for i, heading := range t.Headings {
		filled := func(r Row) bool { return i < len(r.Cells) && r.Cells[i] != "" }
		if heading != "" && !slices.Contains(read, i) && slices.ContainsFunc(t.Rows, filled) {
			unread = append(unread, heading)
		}
	}
	return unread
}

// Read takes a table with any of the usual separators. It is given a function that counts the headings which it
// knows in a row, and returns 0 if that is not the row of headings.
func Read(text string, known func(cells []string) int) (Table, error) {
	text = separatorLine.ReplaceAllString(text, "\n")
	// The separator is the one under which most headings mean something.
	var t Table
	var reader *csv.Reader
	most := 0
	for _, separator := range ",;\t|" {
		r := csvReader(text, separator)
		r.LazyQuotes = true
		if headings, count := findHeadings(r, known); count > most {
			most = count
			t.Headings = headings
			reader = r
		}
	}
	if reader == nil {
		return Table{}, ErrNoHeadings
	}
	for {
		row, err := t.readRow(reader, text)
		if errors.Is(err, io.EOF) {
			return t, nil
		}
		if err != nil {
			return Table{}, err
		}
		// A list that was printed in pages has its headings again on each.
		if cmp.Or(row.Cells...) != "" && !slices.Equal(row.Cells, t.Headings) {
			t.Rows = append(t.Rows, row)
		}
	}
}

func (t Table) readRow(reader *csv.Reader, text string) (Row, error) {
	start := reader.InputOffset()
	cells, err := reader.Read()
	if err != nil {
		return Row{}, err
	}
	line, _ := reader.FieldPos(0)
	if runsOn(cells, text[start:reader.InputOffset()], reader.Comma) {
		return Row{}, fmt.Errorf("line %d: a quotation mark is never closed", line)
	}
	trim(cells)
	if extra := cmp.Or(cells[min(len(cells), len(t.Headings)):]...); extra != "" {
		return Row{}, fmt.Errorf("line %d: %q is under no heading; a cell that holds %q must be in quotation marks", line, extra, string(reader.Comma))
	}
	return Row{Line: line, Cells: cells}, nil
}

func trim(cells []string) {
	for i, cell := range cells {
		cells[i] = strings.TrimSpace(cell)
	}
}

func csvReader(text string, separator rune) *csv.Reader {
	r := csv.NewReader(strings.NewReader(text))
	r.Comma = separator
	r.FieldsPerRecord = -1
	r.TrimLeadingSpace = separator != '\t'
	return r
}

// runsOn reports whether a stray quotation mark has made one record of several lines. A cell that is rightly quoted may have several.
func runsOn(cells []string, record string, separator rune) bool {
	if !slices.ContainsFunc(cells, func(cell string) bool { return strings.Contains(cell, "\n") }) {
		return false
	}
	_, err := csvReader(record, separator).Read()
	return err != nil
}

func findHeadings(r *csv.Reader, known func(cells []string) int) (headings []string, count int) {
	for range mostTitleRows + 1 {
		cells, err := r.Read()
		if err != nil {
			break
		}
		trim(cells)
		if count := known(cells); count > 0 {
			return cells, count
		}
	}
	return nil, 0
}
