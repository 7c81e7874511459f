package spreadsheet

import (
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine/spelling"
)

// textMark is what a spreadsheet's user types before a cell that is to stay text.
const textMark = "'"

// needsMark reports whether a spreadsheet would take some text for a formula.
func needsMark(text string) bool {
	first, _ := utf8.DecodeRuneInString(spelling.Plain(strings.TrimLeftFunc(text, unicode.IsSpace)))
	return strings.ContainsRune("=+-@", first)
}

// Write writes some rows as CSV in which no cell is a formula. Its byte order mark tells Excel that it is UTF-8.
func Write(to io.Writer, rows [][]string) error {
	var text strings.Builder
	text.WriteString("\ufeff")
	for _, row := range rows {
		cells := make([]string, len(row))
		for i, cell := range row {
			if needsMark(cell) {
				cell = textMark + cell
			}
			// Where semicolons part the cells, one that was not quoted could start a formula.
			cells[i] = `"` + strings.ReplaceAll(afterSemicolon.ReplaceAllString(cell, "$1"+textMark+"$2"), `"`, `""`) + `"`
		}
		text.WriteString(strings.Join(cells, ",") + "\r\n")
	}
	_, err := io.WriteString(to, text.String())
	return err
}

var afterSemicolon = regexp.MustCompile(`([;\t] *)([=+@-])`)
