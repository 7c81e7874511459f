// Package templates turns what one player may know into the letters that they
// read. It is given views, and never a game's state.
package templates

import (
	"embed"
	"fmt"
	"io/fs"
	"path"
	"strings"
	"text/template"
)

//go:embed text
var embedded embed.FS

// Set is the wording of every letter.
type Set struct {
	// games holds, for each set of rules, the common templates with its own added.
	// The empty name has the common ones alone.
	games map[string]*template.Template
}

// Load reads the built-in templates, then any further trees laid out like them:
// common files at the top, and a folder for each set of rules.
func Load(more ...fs.FS) (*Set, error) {
	builtIn, err := fs.Sub(embedded, "text")
	if err != nil {
		return nil, err
	}
	trees := append([]fs.FS{builtIn}, more...)
	s := &Set{games: map[string]*template.Template{"": template.New("").Funcs(functions).Funcs(zuluWarFunctions)}}
	for _, pattern := range []string{"*.*", "*/*.*"} {
		for _, tree := range trees {
			files, err := fs.Glob(tree, pattern)
			for _, file := range files {
				if err == nil {
					err = s.parse(tree, file)
				}
			}
			if err != nil {
				return nil, fmt.Errorf("loading templates: %w", err)
			}
		}
	}
	return s, nil
}

func (s *Set) parse(tree fs.FS, file string) (err error) {
	rules := strings.TrimPrefix(path.Dir(file), ".")
	if s.games[rules] == nil {
		if s.games[rules], err = s.games[""].Clone(); err != nil {
			return err
		}
	}
	_, err = s.games[rules].ParseFS(tree, file)
	return err
}

// Page is a letter's words.
type Page struct{ Subject, Text string }

// Write words a letter.
func (s *Set) Write(l Letter) (Page, error) {
	subject, err := s.render(l.Game.Rules, "subject", l)
	if err != nil {
		return Page{}, err
	}
	text, err := s.render(l.Game.Rules, "letter", l)
	return Page{strings.Join(strings.Fields(subject), " "), text}, err
}

// Position words a game's view alone, with nothing about letters or dice.
func (s *Set) Position(g Game) (string, error) { return s.render(g.Rules, "position", Letter{Game: g}) }

func (s *Set) render(rules, name string, l Letter) (string, error) {
	t := s.games[rules]
	if t == nil {
		return "", fmt.Errorf("there are no templates for the rules %q", rules)
	}
	var out strings.Builder
	if err := t.ExecuteTemplate(&out, name, l); err != nil {
		return "", err
	}
	return layOut(out.String()), nil
}
