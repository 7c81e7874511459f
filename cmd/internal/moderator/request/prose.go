package request

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// inCapitals is true of a word with no small letter, and so of a number too.
func inCapitals(word string) bool { return word == strings.ToUpper(word) }

// byLine groups pieces by the line that they were cut from.
func byLine(pieces []spelling.Piece, each func(from, to int)) {
	for from := 0; from < len(pieces); {
		to := from
		for to < len(pieces) && pieces[to].Line == pieces[from].Line {
			to++
		}
		each(from, to)
		from = to
	}
}

// rejoinSentences puts back together the lines whose semicolons only part clauses.
func (r *parser) rejoinSentences(cut []spelling.Piece) (pieces []spelling.Piece) {
	byLine(cut, func(from, to int) {
		line := cut[from:to]
		whole := spelling.Piece{Line: line[0].Line, Typed: r.Typed[line[0].Line]}
		sentence := len(line) > 1 && line[0].Kind == spelling.Phrase && !r.meansSomething(line[0].Text) &&
			(to == len(cut) || cut[to].Kind != spelling.Continued)
		for _, p := range line {
			sentence = sentence && r.isClause(p)
			if p.Kind != spelling.Comment {
				whole.Text = strings.TrimPrefix(whole.Text+"; "+p.Text, "; ")
			}
		}
		if sentence {
			line = []spelling.Piece{whole}
		}
		pieces = append(pieces, line...)
	})
	return pieces
}

// isClause is true of "resign yourself to it", and false of "resign" or "move Gyln 23".
func (r *parser) isClause(p spelling.Piece) bool {
	words := spelling.Words(p.Text)
	if p.Kind == spelling.Doubtful || p.Kind == spelling.Free && strings.Contains(p.Text, ":") {
		return false
	}
	if !r.meansSomething(p.Text) {
		return true
	}
	wordy := len(words) > 2 && !inCapitals(words[0]) && !slices.ContainsFunc(words, spelling.IsNumber)
	return wordy && r.seat.view.Check([]string{p.Text}).With(engine.Accepted) == nil
}

const partOfASentence = "This shares its line with other words, so it may be part of a sentence. If it is an order, give it a line of its own."

// refuseProse refuses what would be obeyed, but may only be part of a sentence.
func (r *parser) refuseProse() {
	ignored := func(i int) bool { return r.verdicts[i].Verdict == engine.Ignored }
	chatty := -2 // the last line that ended in prose or a comment
	byLine(r.pieces, func(from, to int) {
		line := r.pieces[from].Line
		firstProse := to
		for i := to - 1; i >= from; i-- {
			if ignored(i) && r.pieces[i].Kind == spelling.Phrase {
				firstProse = i
			}
		}
		for i := from; i < to; i++ {
			p := r.pieces[i]
			if r.verdicts[i].Verdict != engine.Accepted || p.Kind == spelling.Continued {
				continue
			}
			words := spelling.Words(p.Text)
			bare := declaration(words) != "" || len(words) == 1 && !isCommand(words) && r.verdicts[i].Note != ""
			switch {
			case bare && firstProse < to:
				r.refuse(i, "", partOfASentence)
			case i > firstProse:
				r.refuse(i, p.Text, partOfASentence)
			case bare && strings.Contains(p.Text, "?"):
				r.refuse(i, strings.ToUpper(strings.Join(words, " ")), "This cannot be taken back, so write it with no question mark.")
			case bare && chatty == line-1 && !inCapitals(p.Text) && runsOn(r.Typed[line-1], r.Typed[line], p.Text):
				r.refuse(i, strings.ToUpper(p.Text), "This may be the end of the sentence above it. If it is an order, write it in capitals.")
			}
		}
		if ignored(to - 1) {
			chatty = line
		}
	})
}

var (
	// jest is a smiley, a picture or a trailing off after a word.
	jest = regexp.MustCompile(`\pL.*(?:[:;=]-?[()]|\p{So}|\.\.|…)`)
	// denial is a comment in brackets or after a dash that may take back the word before it.
	denial = regexp.MustCompile(`(?i)^[^#/].*(?:\?|n't\b|\b(?:not|never|no|nope|hardly|jok\w+|kidding|maybe|perhaps|ha|lol)\b)`)
	// taunt is such a comment that may turn the word on the other player.
	taunt = regexp.MustCompile(`(?i)^[^#/].*\byou`)
)

// inEarnest reports whether a piece that can end the game has nothing beside it to cast doubt.
func (r *parser) inEarnest(i int) bool {
	p := r.pieces[i]
	typed := spelling.Plain(p.Typed)
	for _, next := range r.pieces[i+1:] {
		if next.Kind != spelling.Comment || next.Line != p.Line {
			break
		}
		comment := spelling.Plain(next.Typed)
		typed = strings.Replace(typed, comment, "", 1)
		if denial.MatchString(comment) || taunt.MatchString(comment) && !inCapitals(p.Text) {
			return false
		}
	}
	return !jest.MatchString(typed)
}

// meansSomething reports whether a phrase would be obeyed or refused outside press.
func (r *parser) meansSomething(text string) bool {
	words := spelling.Words(text)
	return len(words) > 0 && (isCommand(words) || r.seat.view.Check([]string{text}).With(engine.Ignored) == nil)
}

func (r *parser) lineMeansSomething(line string) bool {
	texts, doubtful := phrases([]string{line}, r.seat.view)
	return doubtful != nil || slices.ContainsFunc(texts, r.meansSomething)
}
