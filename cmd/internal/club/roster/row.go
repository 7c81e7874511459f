package roster

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"unicode"

	"golang.org/x/text/width"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
)

// column is a part of a roster.
type column string

const (
	addressColumn column = "address"
	nameColumn    column = "name"
	// handleColumn may hold a name, but may as well hold a nickname or a membership number.
	handleColumn    column = "player"
	firstColumn     column = "first name"
	lastColumn      column = "last name"
	zoneColumn      column = "zone"
	ratingColumn    column = "rating"
	deviationColumn column = "deviation"
	gamesColumn     column = "games"
	rulesColumn     column = "game"
)

// row is one line of a roster.
type row struct {
	line  int
	cells map[column]string
}

// Google puts ":::" between the addresses in a cell.
var betweenAddresses = regexp.MustCompile(`\s*(:::|[;,|])\s*|\s+(/|or|and)\s+|\s+`)

// address is the row's or, if its cell has several, the first.
func (r row) address() (string, error) {
	cell := strings.Trim(strings.ReplaceAll(r.cells[addressColumn], "mailto:", ""), " ;,")
	if cell == "" {
		return "", errors.New("it has no address; if such lines are for past members, give --past")
	}
	several := betweenAddresses.Split(cell, -1)
	if slices.ContainsFunc(several, func(piece string) bool { return !strings.Contains(piece, "@") }) {
		return message.ParseAddress(cell)
	}
	return message.ParseAddress(several[0])
}

// name puts together the name to publish. It is empty if the row gives none.
func (r row) name() string {
	whole := r.namePart(nameColumn)
	first := r.namePart(firstColumn)
	last := r.namePart(lastColumn)
	if first != "" && last != "" {
		if whole != "" {
			return whole
		}
		return first + " " + last
	}
	if handle := r.namePart(handleColumn); whole == "" && (first+last == "" || holdsWords(handle, first+last)) {
		return handle
	}
	// "Name" is the first name beside "Surname", and the surname beside "First name".
	if holdsWords(whole, first+last) {
		return whole
	}
	return strings.Join(strings.Fields(first+" "+whole+" "+last), " ")
}

// namePart passes over a number, and the address that an address book shows for want of a name.
func (r row) namePart(c column) string {
	cell := r.cells[c]
	isAddress := strings.Contains(cell, "@") && !strings.Contains(cell, " ")
	if isAddress || !strings.ContainsFunc(cell, unicode.IsLetter) {
		return ""
	}
	return cell
}

func holdsWords(name, part string) bool {
	spaced := func(text string) string { return " " + strings.ToLower(strings.Join(spelling.Words(text), " ")) + " " }
	return part == "" || strings.Contains(spaced(name), spaced(part))
}

// noFigure has what rating lists write in place of a number, folded. A dash or a question mark folds to nothing.
var noFigure = []string{
	"", "u", "ur", "unr", "unrat", "unrated", "notrated", "notyetrated", "norating", "nonrated", "nr", "unranked", "ungraded", "ung",
	"na", "no", "none", "nil", "null", "nan", "unknown", "x", "new", "newcomer", "novice", "beginner",
	"p", "prov", "provisional", "pending", "tbd", "tba", "tbc", "inactive",
}

var (
	grouped = regexp.MustCompile(`^\d[,.'’ ]\d{3}([.,]\d+)?$`)
	decimal = regexp.MustCompile(`^\d+([.,]\d+)?([eE]\+?\d+)?$`)
)

func (r row) hasFigure(c column) bool { return !slices.Contains(noFigure, spelling.Fold(r.cells[c])) }

// figure reads a number in any country's way: 1,650.5 or 1.650,5. It is 0 for a cell that says so, or has none.
func (r row) figure(c column, least, most float64) (float64, error) {
	if !r.hasFigure(c) {
		return 0, nil
	}
	text := width.Fold.String(r.cells[c])
	if grouped.MatchString(text) {
		text = text[:1] + strings.TrimLeft(text[1:], ",.'’ ")
	}
	n, err := strconv.ParseFloat(strings.Replace(text, ",", ".", 1), 64)
	if err != nil || !decimal.MatchString(text) || n != 0 && (n < least || n > most) {
		return 0, fmt.Errorf("the %s %q is not a number from %v to %v", c, r.cells[c], least, most)
	}
	return n, nil
}
