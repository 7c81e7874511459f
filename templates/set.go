package templates

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/lesson"
	"github.com/induna/induna/templates/internal/plaintext"
	"github.com/induna/induna/templates/internal/render"
)

// Set is the wording and look of every letter and page. It is safe for concurrent use.
type Set struct {
	// games is keyed by the name of the rules. The empty name has the common templates alone.
	games map[string]*gameSet
	// courses has each game's lessons.
	courses map[string]lesson.Course
	// Digest changes whenever any template does.
	Digest engine.Digest
	// Fallback, if set, writes whatever this Set fails to, and Failed is told why.
	Fallback *Set
	Failed   func(error)
	// builtInFor holds the built-in templates under each reason that a club's own "refusal" has no words for.
	builtInFor map[Reason]*Set
}

// gameSet is the common templates with one game's laid over them, and that game's pictures.
type gameSet struct {
	*render.Renderer
	glossary []Term
	pictures map[string]Picture
	rasters  map[string]Raster
	guides   map[string]Guide
}

// Page is a letter's subject and plain text.
type Page struct{ Subject, Text string }

// Write makes a letter's subject and plain text.
func (s *Set) Write(l Letter) (Page, error) {
	l = s.withHelp(l)
	return withFallback(s.forLetter(l), l.Game.Rules, func(g *gameSet) (Page, error) {
		subject, err := g.Words(l.templateName("subject"), l)
		if err != nil {
			return Page{}, err
		}
		text, err := g.Text(l.templateName("letter"), l)
		if err != nil {
			return Page{}, err
		}
		if subject == "" || strings.TrimSpace(text) == "" {
			return Page{}, errors.New(`the templates "subject" and "letter" must not leave a letter blank`)
		}
		return Page{Subject: subject, Text: plaintext.Wrap(text)}, nil
	})
}

// Position describes a game's view alone, with nothing about letters or dice.
func (s *Set) Position(game Game) (string, error) {
	return withFallback(s, game.Rules, func(g *gameSet) (string, error) {
		text, err := g.Text("position", Letter{Game: game})
		return plaintext.Wrap(text), err
	})
}

// forLetter returns the templates that are to write a letter.
func (s *Set) forLetter(l Letter) *Set {
	if l.Refusal != nil && s.builtInFor[l.Refusal.Reason] != nil {
		return s.builtInFor[l.Refusal.Reason]
	}
	return s
}

// withFallback calls write with one game's templates, and again with the fallback's if that fails.
func withFallback[T any](s *Set, rules string, write func(*gameSet) (T, error)) (T, error) {
	var written T
	var err error
	if g := s.games[rules]; g == nil {
		err = fmt.Errorf("there are no templates for the rules %q", rules)
	} else {
		written, err = write(g)
	}
	if err == nil || s.Fallback == nil {
		return written, err
	}
	s.Failed(err)
	return withFallback(s.Fallback, rules, write)
}

// drawPictures draws each picture that a page of HTML names. The function keep is
// given the picture, and returns what is to stand in the page for its quoted name.
func (g *gameSet) drawPictures(page string, view engine.View, keep func(name string, png []byte) string) (string, error) {
	for _, name := range slices.Sorted(maps.Keys(g.pictures)) {
		quoted := `"cid:` + name + `"`
		if !strings.Contains(page, quoted) {
			continue
		}
		png, err := g.pictures[name](view)
		if err != nil {
			return "", fmt.Errorf("drawing %s: %w", name, err)
		}
		page = strings.ReplaceAll(page, quoted, keep(name, png))
	}
	return page, nil
}
