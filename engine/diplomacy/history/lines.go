package history

import (
	"errors"
	"strings"

	"github.com/induna/induna/engine"
)

// line is one of a text's, with single spaces between its words and none at its ends.
type line struct {
	text   string
	number int
}

func linesOf(text string) (lines []line) {
	for raw := range strings.Lines(text) {
		lines = append(lines, line{text: strings.Join(strings.Fields(raw), " "), number: len(lines) + 1})
	}
	return lines
}

// mistake puts a cause at the line.
func (l line) mistake(cause error) error { return &engine.LineError{Line: l.number, Cause: cause} }

// lineOf returns the line of a mistake, or 0.
func lineOf(err error) int {
	if at, ok := errors.AsType[*engine.LineError](err); ok {
		return at.Line
	}
	return 0
}
