package spelling

import (
	"regexp"
	"slices"
	"strings"
	"unicode/utf8"
)

// Notation is what Cut must be told of a game's orders. Any part may be left out.
type Notation struct {
	// Opens reports whether words start as an order does. Only such an order can
	// have a comment in brackets or after a dash.
	Opens func(words []string) bool
	// Takes reports whether words in brackets or after a dash could be more of the
	// order before them, or with none before, an order. If not they are a comment.
	Takes func(order, aside []string) bool
	// FreeText finds text that must stay as typed. It is given the Plain line from
	// the start of an order on, and the lines below. It returns the offset at which
	// the text starts, or -1, and how many of the lines below belong to it.
	FreeText func(order string, below []string) (start, lines int)
	// Doubt says why an order's punctuation could be read two ways, if it could.
	Doubt func(order string) (reason, correction string)
	// DoubtDropped does the same for what is taken off an order: it is given that, and the line as
	// typed, with its comments and closing stop.
	DoubtDropped func(order, typed string) (reason string)
	// Divide parts a phrase that holds several orders with no semicolons between.
	Divide func(phrase string) []string
}

// Notated is a game's view that has a Notation.
type Notated interface{ Notation() Notation }

func (n Notation) opens(words []string) bool {
	return n.Opens != nil && len(words) > 0 && n.Opens(words)
}

// Kind is a sort of Piece.
type Kind int

// A Phrase may be an order or prose. Free is an order that ends in free text, and
// Continued is a further line of that text.
const (
	Phrase Kind = iota
	Free
	Continued
	Comment
	Doubtful
)

// Piece is a part of a typed line.
type Piece struct {
	Kind Kind
	// Line counts from zero.
	Line int
	// Typed is for quoting to its writer. Text is for a game and its journal, and
	// has no bullet or comment; for a Doubtful piece it is a likely correction.
	Typed, Text string
	// Doubt is what to tell the writer of a Doubtful piece.
	Doubt string
}

// Cut divides lines at semicolons and comments, and tidies what may be orders. It
// is for letters only: a journal holds its results, and is never cut again, so a
// change here cannot alter a replay.
func (n Notation) Cut(lines []string) []Piece {
	var pieces []Piece
	for i := 0; i < len(lines); i++ {
		c := cutter{Notation: n, number: i, typed: []rune(lines[i]), line: Plain(lines[i]), below: lines[i+1:]}
		for rest := c.line; strings.TrimSpace(rest) != ""; {
			rest = c.next(rest)
		}
		pieces = append(pieces, c.pieces...)
		for range c.continued {
			i++
			pieces = append(pieces, Piece{Kind: Continued, Line: i, Typed: lines[i], Text: lines[i]})
		}
	}
	return pieces
}

// maxMarks bounds the work of one line.
const maxMarks = 200

// cutter works along one line. Every "rest" is a tail of its plain form.
type cutter struct {
	Notation
	number int
	typed  []rune
	line   string
	below  []string

	pieces           []Piece
	marks, continued int
}

// asTyped returns what was typed from one tail of the line up to a later one.
func (c *cutter) asTyped(from, to string) string {
	return string(c.typed[len(c.typed)-utf8.RuneCountInString(from) : len(c.typed)-utf8.RuneCountInString(to)])
}

func (c *cutter) piece(kind Kind, from, to, text string) Piece {
	return Piece{Kind: kind, Line: c.number, Typed: strings.TrimSpace(c.asTyped(from, to)), Text: text}
}

// giveUp gives up on the rest of the line.
func (c *cutter) giveUp(from, meant, reason string) string {
	p := c.piece(Doubtful, from, "", meant)
	p.Doubt = reason
	c.pieces = append(c.pieces, p)
	return ""
}

// next cuts off one phrase with its comments, and returns the rest.
func (c *cutter) next(from string) string {
	rest := c.afterBullets(from)
	lead := from[:len(from)-len(rest)]
	if strings.Contains(lead, "~~") && c.opens(leadingWords(rest)) {
		return c.giveUp(from, "", "This order seems to be struck out. Leave it out, or write it without the ~~ marks.")
	}
	if c.FreeText != nil && rest != "" {
		if start, lines := c.FreeText(rest, c.below); start >= 0 {
			text := unwrap(lead, rest[:start], c.asTyped(rest[start:], ""))
			c.pieces = append(c.pieces, c.piece(Free, from, "", text))
			c.continued = lines
			return ""
		}
	}
	var order string
	var comments []Piece
	for rest != "" {
		m := findMark(rest)
		c.marks++
		if c.marks > maxMarks {
			return c.giveUp(from, "", "This line has too many parts. Write one order to a line.")
		}
		order += rest[:m.start]
		rest = rest[m.start:]
		after := rest[m.end-m.start:]
		if m.kind == semicolon {
			break
		}
		switch meaning, doubt := c.classify(order, m, after); meaning {
		case unclear:
			return c.giveUp(from, correction(order, m), doubt)
		case onlyComment:
			if m.kind == dash {
				after = ""
			}
			comments = append(comments, c.piece(Comment, rest, after, ""))
			order += " "
		case partOfOrder:
			// What is inside may hold marks of its own.
			order += rest[:m.opener]
			after = rest[m.opener:]
		}
		rest = after
	}
	whole := c.piece(Phrase, from, rest, tidy(order))
	if c.DoubtDropped != nil {
		if reason := c.DoubtDropped(whole.Text, Plain(whole.Typed)); reason != "" {
			return c.giveUp(from, "", reason)
		}
	}
	var parts []string
	if c.Divide != nil {
		parts = c.Divide(whole.Text)
	}
	if len(parts) < 2 || len(parts) > maxMarks {
		c.add(whole)
	} else {
		for _, part := range parts {
			c.add(Piece{Kind: Phrase, Line: c.number, Typed: tidy(part), Text: tidy(part)})
		}
	}
	c.pieces = append(c.pieces, comments...)
	return strings.TrimPrefix(rest, ";")
}

func (c *cutter) add(p Piece) {
	if c.Doubt != nil && c.opens(leadingWords(p.Text)) {
		if reason, meant := c.Doubt(p.Text); reason != "" {
			p.Kind = Doubtful
			p.Doubt = reason
			p.Text = meant
		}
	}
	if strings.ContainsFunc(p.Text, isWordRune) || p.Kind == Doubtful {
		c.pieces = append(c.pieces, p)
	}
}

var opening = regexp.MustCompile("[" + emphasis + "]+$")

// unwrap joins an order to its free text, without the close of any emphasis that
// opened before the order: that is no part of the text.
func unwrap(lead, order, text string) string {
	marks := []rune(strings.ReplaceAll(opening.FindString(lead), "«", "»"))
	slices.Reverse(marks)
	closing := string(marks)
	typed := []rune(text)
	switch {
	case closing == "":
	case strings.Contains(order, closing):
		order = strings.Replace(order, closing, "", 1)
	case strings.HasPrefix(Plain(text), closing):
		text = string(typed[len(marks):])
	case strings.HasSuffix(Plain(text), closing):
		text = string(typed[:len(typed)-len(marks)])
	}
	return order + text
}
