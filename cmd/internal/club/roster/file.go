package roster

import (
	"errors"

	"github.com/induna/induna/cmd/internal/club/spreadsheet"
)

// sheet is a roster that has been divided into rows.
type sheet struct {
	rows []row
	// unread are the headings of columns that hold something, and mean nothing here.
	unread []string
	// addressBook is true of a mail program's export, in which a contact may have no address.
	addressBook bool
}

// read takes a file apart. It need have no column of addresses if its members may be past ones.
func read(f spreadsheet.File, past bool) (sheet, error) {
	if f.IsWorkbook() {
		return sheet{}, errors.New("this is a spreadsheet's own file; save it as CSV")
	}
	text, err := f.Text()
	if err != nil {
		return sheet{}, err
	}
	if isVCard(text) {
		return readVCards(text)
	}
	return readSpreadsheet(text, past)
}
