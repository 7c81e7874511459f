package templates

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/templates/internal/render"
)

// Term is a word that a newcomer may not know. It is worded by the template "term NAME", whose
// first line lists the spellings that call for it in a letter, and whose rest is its meaning.
type Term struct {
	// Rules names the game that it belongs to. It is empty for one of the club's.
	Rules     string `json:",omitempty"`
	Name      string
	Meaning   string
	Spellings []string `json:"-"`
}

// ID tells the term from one of the same name in another game.
func (t Term) ID() string { return t.Rules + "/" + t.Name }

// MostNewWords is how many terms one letter explains. Any others wait until they are next used.
const MostNewWords = 8

func (s *Set) readGlossaries() (err error) {
	// The club's has the empty name, and so is read first.
	for _, rules := range slices.Sorted(maps.Keys(s.games)) {
		g := s.games[rules]
		g.glossary, err = readGlossary(rules, g.Renderer, s.games[""].glossary)
		if err != nil {
			return err
		}
	}
	return nil
}

// readGlossary returns the terms among one game's templates. Those that the club has too remain the club's.
func readGlossary(rules string, r *render.Renderer, club []Term) ([]Term, error) {
	var glossary []Term
	for _, name := range r.Names(render.TermPrefix) {
		text, err := r.Text(render.TermPrefix+name, nil)
		if err != nil {
			return nil, fmt.Errorf("reading the term %q: %w", name, err)
		}
		spellings, meaning, _ := strings.Cut(text, "\n")
		term := Term{Rules: rules, Name: name, Meaning: strings.Join(strings.Fields(meaning), " ")}
		if slices.ContainsFunc(club, func(t Term) bool { return t.Name == name }) {
			term.Rules = ""
		}
		for spelt := range strings.SplitSeq(spellings, ",") {
			if words := ownWords(spelt); words != " " {
				term.Spellings = append(term.Spellings, words)
			}
		}
		switch {
		case term.Meaning != "":
			glossary = append(glossary, term)
		case term.Spellings != nil:
			return nil, fmt.Errorf("the term %q has no meaning, which goes below the line of its spellings", name)
		}
	}
	return glossary, nil
}

// TermsIn lists the terms of a game and of the club that some text uses, but for those that its reader knows.
// The game's come first, and each kind is in order of use.
func (s *Set) TermsIn(rules, text string, known func(Term) bool) []Term {
	g := s.games[rules]
	if g == nil {
		return nil
	}
	words := sync.OnceValue(func() string { return ownWords(text) })
	var used []Term
	firstUse := map[string]int{}
	for _, term := range g.glossary {
		if known(term) {
			continue
		}
		if at := term.firstUse(words()); at >= 0 {
			used = append(used, term)
			firstUse[term.Name] = at
		}
	}
	slices.SortStableFunc(used, func(a, b Term) int {
		return cmp.Or(strings.Compare(b.Rules, a.Rules), firstUse[a.Name]-firstUse[b.Name])
	})
	return used
}

// firstUse returns where the term first stands in a result of ownWords, or -1.
func (t Term) firstUse(words string) int {
	first := -1
	for _, spelt := range t.Spellings {
		if at := strings.Index(words, spelt); at >= 0 && (first < 0 || at < first) {
			first = at
		}
	}
	return first
}

// ownWords returns a text's words in lower case, with one space on each side of each.
// It leaves out other people's, which stand behind a bar.
func ownWords(text string) string {
	words := append(make([]byte, 0, len(text)+2), ' ')
	for line := range strings.Lines(text + "\n") {
		if strings.HasPrefix(line, "  |") {
			continue
		}
		for _, r := range line {
			if unicode.IsLetter(r) {
				words = utf8.AppendRune(words, unicode.ToLower(r))
			} else if words[len(words)-1] != ' ' {
				words = append(words, ' ')
			}
		}
	}
	return string(words)
}
