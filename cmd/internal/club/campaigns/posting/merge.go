package posting

import (
	"bytes"
	"encoding/csv"
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
)

// blank is a place in a template, such as {{supplies}}, that a column of the spreadsheet fills.
var blank = regexp.MustCompile(`\{\{([^{}\n]*)\}\}`)

// mergeSheets makes a report from each row of the spreadsheet. Without a template, a spreadsheet is the umpire's own.
func (s *Sorter) mergeSheets() error {
	if s.template == nil {
		for _, sheet := range s.sheets {
			s.strays = append(s.strays, sheet.Name)
		}
		return nil
	}
	if len(s.sheets) != 1 {
		return command.Wrong("A template needs one spreadsheet beside it, saved as CSV and not named for a seat, a side or all. There are %d.", len(s.sheets))
	}
	template, err := textOf(*s.template)
	if err != nil {
		return err
	}
	sheet := s.sheets[0]
	rows, err := rowsOf(sheet)
	if err != nil {
		return err
	}

	// A title may stand above the headings.
	above := max(0, slices.IndexFunc(rows[:min(len(rows), 10)], func(row []string) bool {
		_, err := columnsOf(sheet.Name, row, template)
		return err == nil
	}))
	rows = rows[above:]
	columns, err := columnsOf(sheet.Name, rows[0], template)
	if err != nil {
		return err
	}
	for i, row := range rows[1:] {
		if len(row) > len(rows[0]) && strings.Join(row[len(rows[0]):], "") != "" {
			return command.Wrong("Row %d of %s has more cells than there are headings.", above+i+2, sheet.Name)
		}
		row = append(row, make([]string, len(rows[0]))...)
		report := blank.ReplaceAllStringFunc(template, func(place string) string { return strings.TrimSpace(row[columns[spelling.Fold(place)]]) })
		s.size += len(report)
		if s.size > mostBytes || len(report) > mostFileBytes {
			return command.Wrong("The reports come to more than can be sent.")
		}
		// The first column names the seat, unless another is headed so.
		if err := s.AddSection(row[columns["seat"]], []byte(report)); err != nil {
			return err
		}
	}
	return nil
}

// columnsOf numbers the columns by their folded headings, and sees that each blank in a template has one.
func columnsOf(sheet string, headings []string, template string) (map[string]int, error) {
	columns := map[string]int{}
	for i, heading := range headings {
		folded := spelling.Fold(heading)
		if _, twice := columns[folded]; twice && folded != "" {
			return nil, command.Wrong("%s has two columns headed %q.", sheet, heading)
		}
		columns[folded] = i
	}
	for _, place := range blank.FindAllString(template, -1) {
		if _, found := columns[spelling.Fold(place)]; !found {
			return nil, command.Wrong("The template has %.60s, but the columns of %s are %.400s.", place, sheet, strings.Join(headings, ", "))
		}
	}
	return columns, nil
}

func textOf(file File) (string, error) {
	text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), file.Data)
	if err != nil || !utf8.Valid(text) || bytes.IndexByte(text, 0) >= 0 {
		return "", command.Wrong("%s is not plain text in UTF-8. Save it again as that; a spreadsheet program calls it CSV UTF-8.", file.Name)
	}
	return strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(string(text)), nil
}

// rowsOf returns those that are not empty, starting with the headings. The separator is whichever of the usual three these have most of.
func rowsOf(sheet File) ([][]string, error) {
	text, err := textOf(sheet)
	if err != nil {
		return nil, err
	}
	if strings.HasPrefix(text, "sep=") {
		_, text, _ = strings.Cut(text, "\n")
	}
	headings, _, _ := strings.Cut(strings.TrimLeft(text, "\n"), "\n")
	in := csv.NewReader(strings.NewReader(text))
	in.FieldsPerRecord = -1
	in.Comma = slices.MaxFunc([]rune{',', ';', '\t'}, func(a, b rune) int {
		return strings.Count(headings, string(a)) - strings.Count(headings, string(b))
	})
	rows, err := in.ReadAll()
	if err != nil {
		return nil, command.Wrong("%s cannot be read as CSV: %v.", sheet.Name, err)
	}
	rows = slices.DeleteFunc(rows, func(row []string) bool { return strings.TrimSpace(strings.Join(row, "")) == "" })
	if len(rows) < 2 {
		return nil, command.Wrong("%s needs a row of headings, and then a row for each seat.", sheet.Name)
	}
	return rows, nil
}
