// Package render parses template files and runs them, as plain text or as HTML.
// It decides which of several templates with one name applies, and supplies the
// functions that all templates share. It knows nothing of what letters say.
package render

import (
	"fmt"
	html "html/template"
	"maps"
	"slices"
	"strings"
	text "text/template"
	"text/template/parse"

	"github.com/induna/induna/templates/internal/blocks"
)

// The templates for the club's notes, topics of help and terms of the glossary have names that start with these.
const (
	NotePrefix  = "note "
	TopicPrefix = "help "
	TermPrefix  = "term "
)

// Renderer runs one game's templates. It is safe for concurrent use.
type Renderer struct {
	text *text.Template
	html *html.Template
}

// New takes the common templates among some sources, and lays one game's over
// them. Within each of those two groups, the last template of a name wins.
func New(rules string, sources []Source, gameFuncs text.FuncMap) (*Renderer, error) {
	// The library would not let an empty template replace another, so only the winners are added.
	textTrees := map[string]*parse.Tree{}
	htmlTrees := map[string]*parse.Tree{}
	for _, folder := range slices.Compact([]string{"", rules}) {
		for _, src := range sources {
			switch {
			case src.Rules != folder:
			case src.IsHTML:
				maps.Copy(htmlTrees, src.Trees)
			default:
				maps.Copy(textTrees, src.Trees)
			}
		}
	}
	r := &Renderer{}
	r.text = text.New("").Funcs(commonFuncs).Funcs(gameFuncs).Funcs(r.textFuncs())
	r.html = html.New("").Funcs(commonFuncs).Funcs(gameFuncs).Funcs(r.htmlFuncs())
	for name, tree := range textTrees {
		if _, err := r.text.AddParseTree(name, tree); err != nil {
			return nil, fmt.Errorf("adding the template %q: %w", name, err)
		}
	}
	// Escaping rewrites a tree, so each game needs its own copy.
	for name, tree := range htmlTrees {
		if _, err := r.html.AddParseTree(name, tree.Copy()); err != nil {
			return nil, fmt.Errorf("adding the HTML template %q: %w", name, err)
		}
	}
	return r, nil
}

// Names lists the text templates whose names start with a prefix, in order and without it.
func (r *Renderer) Names(prefix string) []string {
	var names []string
	for _, t := range r.text.Templates() {
		if name, found := strings.CutPrefix(t.Name(), prefix); found {
			names = append(names, name)
		}
	}
	slices.Sort(names)
	return names
}

// Text returns a text template's result as it is.
func (r *Renderer) Text(name string, data any) (string, error) {
	var out strings.Builder
	err := r.text.ExecuteTemplate(&out, name, data)
	return out.String(), err
}

// Words returns a text template's result on one line.
func (r *Renderer) Words(name string, data any) (string, error) {
	raw, err := r.Text(name, data)
	return strings.Join(strings.Fields(raw), " "), err
}

// HTML returns an HTML template's result, without its empty lines.
func (r *Renderer) HTML(name string, data any) (string, error) {
	var out, tidy strings.Builder
	if err := r.html.ExecuteTemplate(&out, name, data); err != nil {
		return "", err
	}
	for line := range strings.Lines(out.String()) {
		if line != "\n" {
			tidy.WriteString(line)
		}
	}
	return tidy.String(), nil
}

// htmlFuncs let HTML borrow the wording of the plain text, so that it is written once.
func (r *Renderer) htmlFuncs() text.FuncMap {
	return text.FuncMap{"words": r.Words, "prose": r.prose, "preformatted": preformatted}
}

// prose returns a text template's result as headings, paragraphs and lists.
func (r *Renderer) prose(name string, data any) (html.HTML, error) {
	raw, err := r.Text(name, data)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = r.html.ExecuteTemplate(&out, "blocks", blocks.Parse(raw))
	return html.HTML(out.String()), err // The template "blocks" has escaped it.
}

// preformatted sets a text line for line. Its lines end in a character reference, so that HTML leaves the empty ones in.
func preformatted(text string) html.HTML {
	escaped := strings.ReplaceAll(html.HTMLEscapeString(strings.Trim(text, "\n")), "\n\n", "\n&#10;")
	return html.HTML(`<pre style="margin:0;font:inherit;white-space:pre-wrap">` + escaped + "</pre>") // It has just been escaped.
}

// note is a piece of the club's news. The first line of its template is a headline, and the rest is its body.
type note interface{ TemplateName() string }

// textFuncs call a template whose name is known only at run time, which the language itself cannot do.
func (r *Renderer) textFuncs() text.FuncMap {
	return text.FuncMap{
		"headline": func(n note) (string, error) {
			raw, err := r.Text(n.TemplateName(), n)
			headline, _, _ := strings.Cut(raw, "\n")
			return headline, err
		},
		"note": func(n note) (string, error) {
			raw, err := r.Text(n.TemplateName(), n)
			_, body, _ := strings.Cut(raw, "\n")
			return body, err
		},
		"topic": func(topic string) (string, error) { return r.Text(TopicPrefix+topic, nil) },
	}
}
