package webmail

import (
	"regexp"
	"slices"
	"strings"
)

// paragraph is plain text, with the way that it may be fitted to a narrow screen.
type paragraph struct {
	Shape shape
	Text  string
}

// shape is also a class in the style sheet.
type shape string

const (
	// prose was wrapped by its sender, and may be wrapped afresh.
	prose shape = "prose"
	// grid is a map or a table, whose lines must stay whole.
	grid shape = "grid"
	// lines keep their breaks, and wrap if they must.
	lines shape = "lines"
)

// fullLine is the length from which a line is taken to have been broken for want of room.
const fullLine = 55

var (
	blankLine = regexp.MustCompile(`\n[ \t]*\n`)
	columns   = regexp.MustCompile(`\S {3,}\S|[-+=|]{8}`)
)

// paragraphs divides a plain-text letter for the page.
func paragraphs(text string) []paragraph {
	var all []paragraph
	for _, block := range blankLine.Split(strings.TrimRight(text, " \n"), -1) {
		all = append(all, paragraph{Shape: shapeOf(block), Text: block})
	}
	return all
}

func shapeOf(block string) shape {
	if columns.MatchString(block) {
		return grid
	}
	each := strings.Split(block, "\n")
	brokenEarly := slices.ContainsFunc(each[:len(each)-1], func(line string) bool { return len(line) < fullLine })
	indented := strings.Contains(block, "\n ") || strings.Contains(block, "\n>")
	if brokenEarly || indented {
		return lines
	}
	return prose
}
