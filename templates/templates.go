// Package templates turns what one player may know into the letters that they
// read. It is given views, and never a game's state.
package templates

import (
	"errors"
	"fmt"
	html "html/template"
	"io"
	"mime/quotedprintable"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
)

// Set is the wording and look of every letter. It is safe for concurrent use.
type Set struct {
	// games holds, for each set of rules, the common templates with its own added.
	// The empty name has the common ones alone.
	games map[string]*stationery
	// Digest changes whenever any template does.
	Digest engine.Digest
	// Fallback, if set, writes whatever this Set fails to, and Failed is told why.
	Fallback *Set
	Failed   func(error)
}

// Page is a letter's words.
type Page struct{ Subject, Text string }

// Write words a letter.
func (s *Set) Write(l Letter) (Page, error) {
	return try(s, l.Game.Rules, func(st *stationery) (Page, error) {
		subject, errSubject := st.words("subject", l)
		text, err := st.raw("letter", l)
		if err = errors.Join(errSubject, err); err == nil && (subject == "" || strings.TrimSpace(text) == "") {
			err = errors.New(`the templates "subject" and "letter" must not leave a letter blank`)
		}
		return Page{subject, layOut(text)}, err
	})
}

// Position words a game's view alone, with nothing about letters or dice.
func (s *Set) Position(g Game) (string, error) {
	return try(s, g.Rules, func(st *stationery) (string, error) {
		text, err := st.raw("position", Letter{Game: g})
		return layOut(text), err
	})
}

func try[T any](s *Set, rules string, write func(*stationery) (T, error)) (written T, err error) {
	if st := s.games[rules]; st == nil {
		err = fmt.Errorf("there are no templates for the rules %q", rules)
	} else {
		written, err = write(st)
	}
	if err == nil || s.Fallback == nil {
		return written, err
	}
	s.Failed(err)
	return try(s.Fallback, rules, write)
}

// Rich is a letter as HTML, with the pictures that it shows and any file that it encloses.
type Rich struct {
	HTML       string
	Enclosures []mailer.Enclosure
}

// mostHTML is in bytes as sent. Gmail clips a letter at about 102 KB, and the
// rest is room for the frame and the key.
const mostHTML = 95_000

// Illustrate sets a letter as HTML and draws its pictures, which is too slow for
// a transaction. If the HTML would be clipped, the dice go in a file beside it;
// and if that is not enough there is none, and the plain text stands alone.
func (s *Set) Illustrate(l Letter) (Rich, error) {
	return try(s, l.Game.Rules, func(st *stationery) (Rich, error) {
		var pictures []mailer.Enclosure
		enclose := func(prefix string) func(string, []byte) string {
			return func(name string, png []byte) string {
				name = prefix + name
				pictures = append(pictures, mailer.Enclosure{Name: name, MediaType: "image/png", ContentID: name, Data: png})
				return `"cid:` + name + `"`
			}
		}
		page := sheet{Letter: l}
		if l.History != nil && l.History.Turn > 0 {
			for i, past := range l.History.Steps {
				text, err := st.set("past", past)
				if err == nil {
					text, err = st.paint(text, past.Game.View, enclose(fmt.Sprint("past-", i+1, "-")))
				}
				if err != nil {
					return Rich{}, err
				}
				page.Recounted = append(page.Recounted, html.HTML(text)) // A template has escaped it.
			}
		}
		rich, err := st.fit(page)
		if err != nil || rich.HTML == "" {
			return Rich{}, err
		}
		rich.HTML, err = st.paint(rich.HTML, l.Game.View, enclose(""))
		if err != nil {
			return Rich{}, err
		}
		rich.Enclosures = append(rich.Enclosures, pictures...)
		return rich, nil
	})
}

// paint draws each picture that a page names. Keep is given it, and returns what
// is to stand in the page for its quoted name.
func (st *stationery) paint(page string, view engine.View, keep func(name string, png []byte) string) (string, error) {
	for name, paint := range painters[st.rules] {
		quoted := `"cid:` + name + `"`
		if !strings.Contains(page, quoted) {
			continue
		}
		png, err := paint(view)
		if err != nil {
			return "", fmt.Errorf("drawing %s: %w", name, err)
		}
		page = strings.ReplaceAll(page, quoted, keep(name, png))
	}
	return page, nil
}

// DiceFile is the enclosure that holds the dice when the HTML cannot.
const DiceFile = "dice.txt"

func (st *stationery) fit(s sheet) (Rich, error) {
	page, err := st.set("letter", s)
	if err != nil || unclipped(page) {
		return Rich{HTML: page}, err
	}
	s.DiceFile = DiceFile
	page, err = st.set("letter", s)
	if err != nil || !unclipped(page) {
		return Rich{}, err
	}
	dice, err := st.raw("dice", s.Letter)
	return Rich{page, []mailer.Enclosure{{Name: DiceFile, MediaType: "text/plain", Data: []byte(layOut(dice))}}}, err
}

// sheet is what the HTML templates are given.
type sheet struct {
	Letter
	// DiceFile, if set, names the enclosure that holds the dice.
	DiceFile string
	// Recounted is the steps of one turn's History, each with its own pictures.
	Recounted []html.HTML
}

func unclipped(page string) bool {
	// No byte becomes more than three, and a share of a line break.
	if 4*len(page) <= mostHTML {
		return true
	}
	var sent strings.Builder
	w := quotedprintable.NewWriter(&sent)
	_, _ = io.WriteString(w, page) // A Builder takes anything.
	_ = w.Close()
	return sent.Len() <= mostHTML
}
