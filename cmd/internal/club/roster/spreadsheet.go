package roster

import (
	"encoding/csv"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// headings has what each column may be called, folded, with the surest first.
var headings = map[column][]string{
	addressColumn:   {"primaryemail", "email", "emailaddress", "emailaddresses", "emails", "emailadresse", "courriel", "mail", "mailaddress"},
	nameColumn:      {"fullname", "name", "names", "playername", "membername", "contactname", "nom"},
	handleColumn:    {"displayname", "player", "member", "nickname"},
	firstColumn:     {"firstname", "firstnames", "givenname", "givennames", "forename", "forenames", "christianname", "first", "vorname", "prénom"},
	lastColumn:      {"lastname", "surname", "familyname", "last", "nachname"},
	zoneColumn:      {"timezone", "zone", "tz"},
	ratingColumn:    {"rating", "glicko", "elo", "rtg"},
	deviationColumn: {"deviation", "rd", "ratingdeviation"},
	gamesColumn:     {"ratedgames", "gamesplayed", "games", "played"},
	rulesColumn:     {"game", "rules"},
}

// oneOfSeveralAddresses matches the folded headings of address books, which have room for several to a
// contact: "E-mail 1 - Value", "E-mail 2 Address", "Secondary Email", "Email (home)" and the like.
var oneOfSeveralAddresses = regexp.MustCompile(
	`^(` + addressKinds + `email(address)?|email(address)?(\d+(value|address)?|` + addressKinds + `))$`)

const addressKinds = `(primary|secondary|home|work|personal|business|other|alternate|alternative|contact|player|member)`

// mostTitleRows is how many rows may stand above the headings.
const mostTitleRows = 10

var separatorLine = regexp.MustCompile(`^"?sep=(.)"?\n`)

// layout is where a spreadsheet keeps each part of a roster.
type layout struct {
	headings []string
	// places has each column's cells. The first of them that holds anything is read.
	places      map[column][]int
	addressBook bool
}

// readSpreadsheet takes a table with any of the usual separators.
func readSpreadsheet(text string) (sheet, error) {
	text = separatorLine.ReplaceAllString(text, "\n")
	// The separator is the one under which most headings mean something.
	var l layout
	var reader *csv.Reader
	for _, separator := range ",;\t|" {
		r := csvReader(text, separator)
		r.LazyQuotes = true
		if found := findLayout(r); len(found.places) > len(l.places) {
			l = found
			reader = r
		}
	}
	if reader == nil {
		return sheet{}, errors.New(`no column is headed "email" or "address"; the first row must name the columns`)
	}

	s := sheet{addressBook: l.addressBook}
	filled := make([]bool, len(l.headings))
	for {
		start := reader.InputOffset()
		cells, err := reader.Read()
		if errors.Is(err, io.EOF) {
			s.unread = l.unread(filled)
			return s, nil
		}
		if err != nil {
			return sheet{}, err
		}
		line, _ := reader.FieldPos(0)
		if runsOn(cells, text[start:reader.InputOffset()], reader.Comma) {
			return sheet{}, fmt.Errorf("line %d: a quotation mark is never closed", line)
		}
		for i, cell := range cells {
			cells[i] = strings.TrimSpace(cell)
			if cells[i] == "" {
				continue
			}
			if i >= len(filled) {
				return sheet{}, fmt.Errorf("line %d: %q is under no heading; a cell that holds %q must be in quotation marks", line, cells[i], string(reader.Comma))
			}
			filled[i] = true
		}
		// A list that was printed in pages has its headings again on each.
		if r := l.row(line, cells); len(r.cells) > 0 && !slices.Equal(cells, l.headings) {
			s.rows = append(s.rows, r)
		}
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

// findLayout reads as far as the first row with a heading for addresses. The layout is empty if there is none.
func findLayout(r *csv.Reader) layout {
	for range mostTitleRows + 1 {
		cells, err := r.Read()
		if err != nil {
			break
		}
		if l := layoutOf(cells); l.places[addressColumn] != nil {
			return l
		}
	}
	return layout{}
}

func layoutOf(cells []string) layout {
	l := layout{places: map[column][]int{}}
	var folded []string
	for _, cell := range cells {
		l.headings = append(l.headings, strings.TrimSpace(cell))
		folded = append(folded, spelling.Fold(cell))
	}
	place := func(c column, name string) {
		for i, heading := range folded {
			if heading == name {
				l.places[c] = append(l.places[c], i)
			}
		}
	}
	for c, names := range headings {
		for _, name := range names {
			place(c, name)
		}
	}
	for i, heading := range folded {
		if oneOfSeveralAddresses.MatchString(heading) {
			l.places[addressColumn] = append(l.places[addressColumn], i)
			l.addressBook = true
		}
	}
	// Beside a column for email, this one is for the postman.
	if l.places[addressColumn] == nil {
		place(addressColumn, "address")
	}
	// Nobody in a rating list can be left out.
	l.addressBook = l.addressBook && l.places[ratingColumn] == nil
	return l
}

func (l layout) row(line int, cells []string) row {
	r := row{line: line, cells: map[column]string{}}
	for c, places := range l.places {
		for _, i := range places {
			if i < len(cells) && cells[i] != "" {
				r.cells[c] = strings.Join(strings.Fields(cells[i]), " ")
				break
			}
		}
	}
	return r
}

// unread lists the headings of those filled columns that are no part of a roster.
func (l layout) unread(filled []bool) []string {
	read := map[int]bool{}
	for _, places := range l.places {
		for _, i := range places {
			read[i] = true
		}
	}
	var unread []string
	for i, heading := range l.headings {
		if filled[i] && !read[i] && heading != "" {
			unread = append(unread, heading)
		}
	}
	return unread
}
