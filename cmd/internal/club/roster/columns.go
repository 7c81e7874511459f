package roster

import (
	"errors"
	"maps"
	"regexp"
	"slices"

	"github.com/induna/induna/cmd/internal/club/spreadsheet"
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

// layout is where a spreadsheet keeps each part of a roster.
type layout struct {
	// places has each column's cells. The first of them that holds anything is read.
	places      map[column][]int
	addressBook bool
}

func readSpreadsheet(text string, past bool) (sheet, error) {
	table, err := spreadsheet.Read(text, func(cells []string) int {
		places := layoutOf(cells).places
		named := places[nameColumn] != nil || places[handleColumn] != nil || places[lastColumn] != nil
		if places[addressColumn] == nil && (!past || !named) {
			return 0
		}
		return len(places)
	})
	if errors.Is(err, spreadsheet.ErrNoHeadings) {
		return sheet{}, errors.New(`no column is headed "email" or "address"; the first row must name the columns. ` +
			`For a list of past members, with a column headed "name", give --past`)
	}
	if err != nil {
		return sheet{}, err
	}
	l := layoutOf(table.Headings)
	s := sheet{addressBook: l.addressBook, unread: table.Unread(slices.Concat(slices.Collect(maps.Values(l.places))...))}
	for _, line := range table.Rows {
		if r := l.row(line); len(r.cells) > 0 {
			s.rows = append(s.rows, r)
		}
	}
	return s, nil
}

func layoutOf(cells []string) layout {
	l := layout{places: map[column][]int{}}
	var folded []string
	for _, cell := range cells {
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

func (l layout) row(line spreadsheet.Row) row {
	r := row{line: line.Line, cells: map[column]string{}}
	for c, places := range l.places {
		if cell := line.First(places); cell != "" {
			r.cells[c] = cell
		}
	}
	return r
}
