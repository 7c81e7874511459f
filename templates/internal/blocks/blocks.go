// Package blocks finds the headings, paragraphs, lists and grids in a letter's
// plain text, so that the HTML can show the same words without repeating them.
// The template "blocks" gives each kind its markup.
package blocks

import (
	"regexp"
	"strings"

	"github.com/induna/induna/templates/internal/plaintext"
)

// Block is a run of plain text lines of one kind, for HTML to set.
type Block struct {
	Kind  Kind
	Lines []string
}

// Kind says how a Block is shown. Templates compare it with the strings below.
type Kind string

const (
	heading   Kind = "heading"
	paragraph Kind = "paragraph"
	bullets   Kind = "bullets"
	// quotation is someone else's words, and orders are lines that a player might type.
	quotation Kind = "quotation"
	orders    Kind = "orders"
	// A note is indented, and a detail indented again.
	note   Kind = "note"
	detail Kind = "detail"
	// grid needs a fixed-width font.
	grid Kind = "grid"
)

var (
	// orderLine matches a line that starts with a verb in capitals, or with a unit's letter as in "A Par - Bur".
	orderLine  = regexp.MustCompile(`^[A-Z]{4,}( |$)|^(SET|BAN|BID|END|NEW|NO|NOT|IF) |^([AF]|Build [AF]|Disband [AF]) [A-Z].*[^.]$|^Waive$`)
	inColumns  = regexp.MustCompile(`\S {3,}\S.* {2,}\S`)
	markedHead = regexp.MustCompile(`^#+ `)
)

// Parse reads text as the templates write it, before it is wrapped. Players'
// words are always indented, so they can never pass for a heading or our own prose.
func Parse(text string) (all []Block) {
	open := false
	for line := range strings.SplitSeq(text, "\n") {
		line = strings.TrimRight(line, " \t")
		if line == "" {
			open = false
			continue
		}
		kind, content := classify(line)
		if n := len(all); open && all[n-1].Kind == kind && kind != heading {
			all[n-1].Lines = append(all[n-1].Lines, content)
		} else {
			all = append(all, Block{Kind: kind, Lines: []string{content}})
		}
		open = true
	}
	return all
}

func isDigest(word string) bool {
	return len(word) == 64 && strings.Trim(word, "0123456789abcdef") == ""
}

func classify(line string) (Kind, string) {
	line, unwrapped := strings.CutPrefix(line, plaintext.Verbatim)
	rest := strings.TrimLeft(line, " ")
	switch indent := len(line) - len(rest); {
	case unwrapped && !strings.HasPrefix(line, "  |"):
		return grid, line
	case indent == 0 && markedHead.MatchString(line):
		return heading, markedHead.ReplaceAllString(line, "")
	case indent == 0 && strings.HasPrefix(line, "- "):
		return bullets, line[2:]
	case indent == 0 && line == strings.ToUpper(line) && line != strings.ToLower(line):
		return heading, line
	case indent == 0:
		return paragraph, line
	case rest == "|" || strings.HasPrefix(rest, "| "):
		return quotation, strings.TrimPrefix(rest[1:], " ")
	case indent < 4 && orderLine.MatchString(rest) || isDigest(rest):
		return orders, rest
	case indent >= 4 && strings.Contains(rest, "   ") && inColumns.MatchString(rest):
		return grid, line[4:]
	case indent >= 4:
		return detail, rest
	}
	return note, rest
}
