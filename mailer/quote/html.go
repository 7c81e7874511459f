package quote

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"strings"
	"unicode"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"

	"github.com/induna/induna/mailer/internal/prose"
)

var (
	blockTags = []atom.Atom{
		atom.Div, atom.P, atom.Li, atom.Tr, atom.Blockquote, atom.Pre, atom.Hr, atom.Table, atom.Ul, atom.Ol, atom.Center,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6,
		atom.Dt, atom.Dd, atom.Section, atom.Article, atom.Header, atom.Footer,
	}
	emptyTags = []atom.Atom{atom.Br, atom.Hr, atom.Img, atom.Meta, atom.Link, atom.Wbr, atom.Input, atom.Col, atom.Base, atom.Area}
	// pageTags are left out, since a quoted page brings its own and text may follow their ends.
	pageTags = []atom.Atom{atom.Html, atom.Head, atom.Body}
	// The next of these ends the last.
	selfEndingTags = []atom.Atom{atom.P, atom.Li, atom.Td, atom.Th, atom.Tr, atom.Dt, atom.Dd}
)

// HTMLToText lays out HTML as the lines that its writer saw, with a ">" before quotations.
func HTMLToText(source string) string {
	pg := NewPage(Limits{}, func(string) {}) // Its spare room is more than anyone would read.
	pg.AddHTML(WithoutInlineData(source))
	var out strings.Builder
	for _, l := range pg.lines {
		if l.quoted() && !strings.HasPrefix(l.text, ">") {
			out.WriteString("> ")
		}
		out.WriteString(l.text + "\n")
	}
	return strings.TrimSuffix(out.String(), "\n")
}

// WithoutInlineData drops the pictures in data: URLs, which can be nearly all of a page. RFC 2397.
func WithoutInlineData(source string) string {
	var out strings.Builder
	for {
		before, rest, found := strings.Cut(source, ";base64,")
		if !found && out.Len() == 0 {
			return source
		}
		out.WriteString(before)
		if !found {
			return out.String()
		}
		out.WriteString(";base64,")
		source = rest
		if at := strings.LastIndex(before, "data:"); at > 0 && strings.ContainsRune(`"'=(`, rune(before[at-1])) {
			source = strings.TrimLeftFunc(rest, inBase64)
		}
	}
}

func inBase64(r rune) bool {
	return r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r) || r == '+' || r == '/' || r == '\n')
}

// element is an open tag, with the style that it has and has inherited.
type element struct {
	name  atom.Atom
	style elementStyle
	block bool
	// paragraph is true of a plain block in a table's cell, whose ends break the line only if the cell has more.
	paragraph bool
	// ended is set when its end tag came too early, within a block.
	ended bool
}

// layout turns a stream of tags into lines. It builds no tree, whose cost a
// sender could choose, and so has no limit to the depth of a page.
type layout struct {
	page *Page
	open []element
	// places lists where each kind of tag is in open, and blocks where the blocks are.
	places map[atom.Atom][]int
	blocks []int

	line   []byte
	markup markup
	space  bool
	cell   cell
	// row is true once the line holds the text of several cells.
	row bool

	// wrapper is the depth of the open quotation wrapper or zero, wrapped its first
	// line, and holdsQuotation whether it has a quotation as a child.
	wrapper, wrapped int
	holdsQuotation   bool
	// cited is set by a quotation that is marked as more than an indent.
	cited bool
}

// AddHTML adds the lines that the writer of some HTML saw.
func (pg *Page) AddHTML(source string) {
	first := len(pg.lines)
	l := layout{page: pg, open: []element{{}}, places: map[atom.Atom][]int{}}
	tokens := html.NewTokenizer(strings.NewReader(source))
	tokens.SetMaxBuf(spareBytes)
	for !pg.full {
		kind := tokens.Next()
		if kind == html.ErrorToken {
			pg.full = !errors.Is(tokens.Err(), io.EOF)
			break
		}
		l.token(kind, tokens)
	}
	l.closeTo(1)
	l.endLine()
	// Thunderbird indents with a bare blockquote, and other programs quote with one.
	for i := first; i < len(pg.lines) && !l.cited; i++ {
		if pg.lines[i].markup == asIndented {
			pg.lines[i].markup = asQuotation
		}
	}
}

func (l *layout) token(kind html.TokenType, tokens *html.Tokenizer) {
	if kind == html.TextToken {
		l.text(tokens.Text())
		return
	}
	name, hasAttributes := tokens.TagName()
	tag := atom.Lookup(name)
	switch {
	case tag == 0 || slices.Contains(pageTags, tag):
	case tag == atom.Br:
		if !l.top().style.hidden {
			l.lineBreak()
		}
	case kind == html.EndTagToken:
		l.end(tag)
	case slices.Contains(emptyTags, tag) || kind == html.SelfClosingTagToken:
		if slices.Contains(blockTags, tag) {
			l.endLine()
		}
	default:
		l.start(tag, readAttributes(tokens, hasAttributes))
	}
}

func (l *layout) top() element { return l.open[len(l.open)-1] }

func (l *layout) start(tag atom.Atom, a attributes) {
	block := slices.Contains(blockTags, tag)
	top := l.top().name
	endsItsLike := top == tag && slices.Contains(selfEndingTags, tag)
	if endsItsLike || top == atom.P && block {
		l.closeTo(len(l.open) - 1)
	}
	outer := l.top().style
	e := element{name: tag, style: outer.within(tag, a)}
	opensQuotation := e.style.markup == asQuotation && outer.markup != asQuotation
	e.block = block || opensQuotation
	plainBlock := (tag == atom.P || tag == atom.Div) && e.style.markup == outer.markup
	e.paragraph = l.cell.open && plainBlock && !a.named(wrapperNames)
	if e.block {
		l.endBlock(e)
		l.blocks = append(l.blocks, len(l.open))
	}
	if tag == atom.Td || tag == atom.Th {
		l.startCell()
	}
	l.cited = l.cited || opensQuotation
	l.holdsQuotation = l.holdsQuotation || len(l.open) == l.wrapper+1 && tag == atom.Blockquote
	if l.wrapper == 0 && tag != atom.Blockquote && a.named(wrapperNames) {
		l.wrapper = len(l.open)
		l.wrapped = len(l.page.lines)
		l.holdsQuotation = false
	}
	l.places[tag] = append(l.places[tag], len(l.open))
	l.open = append(l.open, e)
}

func (l *layout) end(tag atom.Atom) {
	places := l.places[tag]
	if len(places) == 0 {
		if tag == atom.P {
			l.endLine()
		}
		return
	}
	at := places[len(places)-1]
	// As in a browser, a stray </span> does not end the quotation that it is in.
	aroundBlock := len(l.blocks) > 0 && l.blocks[len(l.blocks)-1] > at
	if aroundBlock && !l.open[at].block && tag != atom.Td {
		l.open[at].ended = true
		return
	}
	l.closeTo(at)
}

func (l *layout) closeTo(depth int) {
	for len(l.open) > depth || l.top().ended {
		e := l.top()
		l.open = l.open[:len(l.open)-1]
		l.places[e.name] = l.places[e.name][:len(l.places[e.name])-1]
		if e.name == atom.Td || e.name == atom.Th {
			l.endCell()
		}
		if e.block {
			l.blocks = l.blocks[:len(l.blocks)-1]
			l.endBlock(e)
		}
		if len(l.open) == l.wrapper {
			l.closeWrapper()
		}
	}
}

// closeWrapper decides what a wrapper held. Around blockquotes it also holds
// whatever was typed between them; with none, it is the quotation.
func (l *layout) closeWrapper() {
	l.endLine()
	l.wrapper = 0
	lines := l.page.lines[l.wrapped:]
	above := 0
	for _, line := range lines {
		if l.holdsQuotation || above <= 1 && (line.quoted() || line.markup == asIndented) {
			return
		}
		if line.text != "" {
			above++
		}
	}
	for i := range lines {
		lines[i].markup = asQuotation
		lines[i].blockquoted = true
	}
}

func (l *layout) text(text []byte) {
	style := l.top().style
	if style.hidden {
		return
	}
	if style.font != prose.InLetters {
		text = bytes.Map(style.font.Shows, text)
	}
	for _, c := range text {
		switch {
		case c == '\n' && style.preformatted:
			l.newLine()
		case style.preformatted && l.page.lifter.open != nil && style.markup != asQuotation:
			l.markup = style.markup
			l.line = append(l.line, c)
		case c == ' ' || c == '\n' || c == '\t' || c == '\f':
			l.space = true
		default:
			if l.cell.breakDue {
				l.endLine()
			}
			if len(l.line) == 0 {
				l.markup = style.markup
			} else if l.space {
				l.line = append(l.line, ' ')
			}
			l.line = append(l.line, c)
			l.space = false
		}
	}
}

func (l *layout) endLine() {
	if len(l.line) > 0 {
		l.newLine()
	}
}

func (l *layout) newLine() {
	l.breakCell()
	if l.space && bytes.Equal(l.line, []byte("--")) {
		l.line = append(l.line, ' ')
	}
	if len(l.line) == 0 {
		l.markup = unmarked
	}
	before := len(l.page.lines)
	l.page.add(string(l.line), l.markup)
	if l.row && len(l.page.lines) > before {
		l.page.lines[before].row = true
	}
	l.line = l.line[:0]
	l.row = false
}

// tagBreaks are what stands in the text for those tags that part words.
var tagBreaks = map[string]string{
	"br": "\n", "p": "\n", "div": "\n", "tr": "\n", "li": "\n", "pre": "\n", "blockquote": "\n",
	"title": "\n", "style": "\n", "body": "\n",
	"h1": "\n", "h2": "\n", "h3": "\n", "td": " ", "th": " ",
}

// WithoutTags keeps what a reader of the page would leave out, such as hidden text and long quotations.
func WithoutTags(page string) string {
	var text strings.Builder
	tokens := html.NewTokenizer(strings.NewReader(page))
	for {
		switch tokens.Next() {
		case html.ErrorToken:
			return text.String()
		case html.TextToken, html.CommentToken:
			text.Write(tokens.Text())
		default:
			name, _ := tokens.TagName()
			text.WriteString(tagBreaks[string(name)])
		}
	}
}
