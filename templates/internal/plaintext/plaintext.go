// Package plaintext wraps the text that templates write, so that they can have a
// paragraph on a line. Relayed words keep their bar on every line, and so can
// never pass for the moderator's own or for orders.
package plaintext

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"
)

// Width leaves room for a reply's quotation marks within 76 columns.
const Width = 70

// Wrap wraps each long line under its own indent, and allows no more than one
// empty line in a row.
func Wrap(text string) string {
	var out strings.Builder
	blank := true
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.TrimRight(line, " \t")
		if line != "" || !blank {
			wrapLine(&out, line)
		}
		blank = line == ""
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}

// Verbatim starts a line, such as a row of a map, that must not be wrapped.
// Control characters are removed from incoming mail, so no player can type it.
const Verbatim = "\x01"

var listNumber = regexp.MustCompile(`^\d+\. `)

func wrapLine(out *strings.Builder, line string) {
	if kept, ok := strings.CutPrefix(line, Verbatim); ok || utf8.RuneCountInString(line) <= Width {
		out.WriteString(kept + "\n")
		return
	}
	rest := strings.TrimLeft(line, " ")
	indent := line[:min(len(line)-len(rest), Width/2)]
	hang := indent
	switch {
	// Every line of someone else's words keeps its bar.
	case strings.HasPrefix(rest, "| "):
		indent += "| "
		hang = indent
		rest = rest[2:]
	case strings.HasPrefix(rest, "- "):
		hang += "  "
	case listNumber.MatchString(rest):
		hang += strings.Repeat(" ", len(listNumber.FindString(rest)))
	// An indented line that is not prose is one item, and what follows hangs from it.
	case indent != "" && !strings.HasSuffix(rest, "."):
		hang += "  "
	}
	for runes := []rune(rest); len(runes) > 0; indent = hang {
		end := lineEnd(runes, Width-len(indent))
		out.WriteString(strings.TrimRight(indent+string(runes[:end]), " ") + "\n")
		for runes = runes[end:]; len(runes) > 0 && runes[0] == ' '; {
			runes = runes[1:]
		}
	}
}

// lineEnd breaks at the last space that fits, or in a word if there is none. A
// place is not parted from its number.
func lineEnd(runes []rune, room int) int {
	if len(runes) <= room {
		return len(runes)
	}
	for i := room; i > 0; i-- {
		if runes[i] == ' ' && (i+2 >= len(runes) || runes[i+1] != '(' || !unicode.IsDigit(runes[i+2])) {
			return i
		}
	}
	return room
}
