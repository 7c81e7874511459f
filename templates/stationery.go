package templates

import (
	"errors"
	html "html/template"
	"maps"
	"slices"
	"strings"
	text "text/template"
	"text/template/parse"
)

// stationery is one game's templates.
type stationery struct {
	rules string
	text  *text.Template
	html  *html.Template
}

func newStationery(rules string, sources []source) (*stationery, error) {
	// Only the last of each name is added, since an empty template would not replace another.
	textTrees := map[string]*parse.Tree{}
	htmlTrees := map[string]*parse.Tree{}
	for _, folder := range slices.Compact([]string{"", rules}) {
		for _, src := range sources {
			if src.rules == folder && src.isHTML {
				maps.Copy(htmlTrees, src.trees)
			} else if src.rules == folder {
				maps.Copy(textTrees, src.trees)
			}
		}
	}
	st := &stationery{rules: rules, text: text.New("").Funcs(functions).Funcs(gameFunctions)}
	st.text.Funcs(st.textFunctions())
	st.html = html.New("").Funcs(functions).Funcs(gameFunctions).Funcs(st.functions())
	var faults []error
	for name, tree := range textTrees {
		_, err := st.text.AddParseTree(name, tree)
		faults = append(faults, err)
	}
	// Escaping rewrites a tree, so each game needs its own.
	for name, tree := range htmlTrees {
		_, err := st.html.AddParseTree(name, tree.Copy())
		faults = append(faults, err)
	}
	return st, errors.Join(faults...)
}

// functions let HTML borrow the wording of the plain text, so that it is written once.
func (st *stationery) functions() text.FuncMap {
	return text.FuncMap{"words": st.words, "prose": st.prose}
}

// textFunctions choose a template by name, which the language itself cannot.
func (st *stationery) textFunctions() text.FuncMap {
	part := func(n int) func(Note) (string, error) {
		return func(note Note) (string, error) {
			raw, err := st.raw(notePrefix+string(note.Kind), note)
			return append(strings.SplitN(raw, "\n", 2), "")[n], err
		}
	}
	return text.FuncMap{"headline": part(0), "note": part(1), "topic": func(topic string) (string, error) { return st.raw(topicPrefix+topic, nil) }}
}

const notePrefix, topicPrefix = "note ", "help "

func (st *stationery) raw(name string, data any) (string, error) {
	var out strings.Builder
	err := st.text.ExecuteTemplate(&out, name, data)
	return out.String(), err
}

// words is a text template's result on one line.
func (st *stationery) words(name string, data any) (string, error) {
	raw, err := st.raw(name, data)
	return strings.Join(strings.Fields(raw), " "), err
}

// prose is a text template's result as headings, paragraphs and lists.
func (st *stationery) prose(name string, data any) (html.HTML, error) {
	raw, err := st.raw(name, data)
	if err != nil {
		return "", err
	}
	var out strings.Builder
	err = st.html.ExecuteTemplate(&out, "blocks", blocks(raw))
	return html.HTML(out.String()), err // The template "blocks" has escaped it.
}

// set is an HTML template's result, without its empty lines.
func (st *stationery) set(name string, data any) (string, error) {
	var out, tidy strings.Builder
	err := st.html.ExecuteTemplate(&out, name, data)
	for line := range strings.Lines(out.String()) {
		if line != "\n" {
			tidy.WriteString(line)
		}
	}
	return tidy.String(), err
}
