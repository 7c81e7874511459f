package lesson

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// Factual is a View that can say what holds in it. Lessons are judged by the Umpire's.
type Factual interface {
	// Facts are short sentences about the position and the last step. The game's manual lists their forms.
	Facts() []string
}

// negation starts a pattern that no fact may fit.
const negation = "not "

// Facts are those of an answer that has been played out.
type Facts []string

func factsOf(state engine.State, prefix string) (facts Facts) {
	view, ok := state.View(engine.Umpire).(Factual)
	if !ok {
		return nil
	}
	for _, fact := range view.Facts() {
		facts = append(facts, prefix+fact)
	}
	return facts
}

// whole compiles a pattern that must fit all of a fact, in any letter case. Read has checked it.
func whole(pattern string) *regexp.Regexp { return regexp.MustCompile(`(?i)^(?:` + pattern + `)$`) }

// Fit reports whether all of some patterns hold.
func (facts Facts) Fit(patterns []string) bool {
	for _, pattern := range patterns {
		pattern, negated := strings.CutPrefix(pattern, negation)
		if slices.ContainsFunc(facts, whole(pattern).MatchString) == negated {
			return false
		}
	}
	return true
}

// Judge reports whether an answer with some facts is good, and explains it.
func (l Lesson) Judge(facts Facts) (right bool, why string) {
	if facts.Fit(l.Goal) {
		return true, l.Right
	}
	for _, m := range l.Mistakes {
		if facts.Fit(m.When) {
			return false, m.Say
		}
	}
	return false, l.Wrong
}
