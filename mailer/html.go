package mailer

import (
	"regexp"
	"slices"
	"strings"

	"golang.org/x/net/html"
	"golang.org/x/net/html/atom"
)

var (
	quoteClass     = regexp.MustCompile(`(?i)(gmail|yahoo|protonmail|zmail)_(quote|extra)|moz-cite-prefix`)
	signatureClass = regexp.MustCompile(`(?i)[_-]signature\b|^\s*signature\b`)
	keepsLines     = regexp.MustCompile(`(?i)white-space(-collapse)?:\s*(pre|break-spaces)`)
	borderless     = regexp.MustCompile(`(?i)border:\s*(none|0)[^-]*$`)
	htmlSpace      = regexp.MustCompile(`[ \t\n\f]+`)

	blockTags = []atom.Atom{
		atom.Div, atom.P, atom.Li, atom.Tr, atom.Blockquote, atom.Pre, atom.Hr, atom.Table, atom.Ul, atom.Ol,
		atom.H1, atom.H2, atom.H3, atom.H4, atom.H5, atom.H6, atom.Dt, atom.Dd, atom.Section, atom.Article,
	}
)

// htmlToText lays out HTML as the lines that its writer saw. Quotations and
// marked signatures get a ">" in front.
func htmlToText(source string) string {
	root, err := html.Parse(strings.NewReader(source))
	if err != nil {
		return ""
	}
	var l layout
	l.node(root, layoutStyle{})
	return l.out.String()
}

type layout struct {
	out strings.Builder
	// midLine is true once the current line has text.
	midLine bool
	space   bool
}

type layoutStyle struct{ quoted, preformatted bool }

func (l *layout) node(n *html.Node, style layoutStyle) {
	switch {
	case n.Type == html.TextNode:
		l.text(n.Data, style)
		return
	case n.DataAtom == atom.Head || n.DataAtom == atom.Style || n.DataAtom == atom.Script,
		// A line struck out has been taken back.
		n.DataAtom == atom.S || n.DataAtom == atom.Strike || n.DataAtom == atom.Del,
		strings.Contains(attribute(n, "style"), "line-through"):
		return
	case n.DataAtom == atom.Br:
		l.newLine()
		return
	}
	names, css := attribute(n, "class")+" "+attribute(n, "id"), attribute(n, "style")
	// Gmail indents typed text with a blockquote that has no border.
	quote := n.DataAtom == atom.Blockquote && !borderless.MatchString(css) || attribute(n, "type") == "cite" ||
		signatureClass.MatchString(names) ||
		// Gmail's wrapper also holds whatever is typed between the quotations.
		quoteClass.MatchString(names) && !holdsBlockquote(n)
	style.quoted = style.quoted || quote
	style.preformatted = style.preformatted || n.DataAtom == atom.Pre || keepsLines.MatchString(css)
	block := quote || slices.Contains(blockTags, n.DataAtom)
	if block && l.midLine {
		l.newLine()
	}
	for child := range n.ChildNodes() {
		l.node(child, style)
	}
	if block && l.midLine {
		l.newLine()
	}
	l.space = l.space || n.DataAtom == atom.Td
}

func (l *layout) text(text string, style layoutStyle) {
	if !style.preformatted {
		text = htmlSpace.ReplaceAllString(text, " ")
	}
	for i, line := range strings.Split(text, "\n") {
		if i > 0 {
			l.newLine()
		}
		words := strings.Trim(line, " ")
		l.space = l.space || strings.HasPrefix(line, " ")
		if words == "" {
			continue
		}
		if !l.midLine && style.quoted {
			l.out.WriteString("> ")
		} else if l.midLine && l.space {
			l.out.WriteByte(' ')
		}
		l.out.WriteString(words)
		l.midLine, l.space = true, strings.HasSuffix(line, " ")
	}
}

func (l *layout) newLine() {
	l.out.WriteByte('\n')
	l.midLine = false
}

func attribute(n *html.Node, name string) string {
	for _, a := range n.Attr {
		if a.Key == name {
			return a.Val
		}
	}
	return ""
}

func holdsBlockquote(n *html.Node) bool {
	for child := range n.ChildNodes() {
		if child.DataAtom == atom.Blockquote || attribute(child, "class") == "gmail_quote" {
			return true
		}
	}
	return false
}
