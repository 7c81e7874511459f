package request

import (
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// refuseWrapped refuses the next line if a mail program may have broken it off a
// one-line text. Joining them could send a private note to the enemy, and leaving
// them apart would let "you might as well / resign." give up the game.
func (r *parser) refuseWrapped(piece int, what, verb string) {
	line := r.pieces[piece].Line
	if piece+1 == len(r.pieces) || r.pieces[piece+1].Line != line+1 {
		return
	}
	belowPress := verb == "PRESS"
	if kind := r.pieces[piece+1].Kind; kind != spelling.Phrase && (belowPress || kind != spelling.Free) {
		return
	}
	next := r.Typed[line+1]
	words := strings.Fields(next)
	if !mayBeWrapped(r.Typed[line], next) || inCapitals(words[0]) && len(words[0]) > 1 {
		return
	}
	first, _ := utf8.DecodeRuneInString(next)
	end, _ := utf8.DecodeLastRuneInString(r.Typed[line])
	doubtful := !strings.ContainsRune(".!?)", end) && (unicode.IsLower(first) || len(words) > 3)
	if text := r.pieces[piece+1].Text; r.meansSomething(text) {
		// A game's text may be a plan, whose later words read like an order that all would hear of.
		restOfPlan := doubtful && !belowPress && unicode.IsLower(first)
		// A bullet in front shows that a new line was meant.
		unbulleted := len(words) == 1 || unicode.IsLetter(first) && strings.HasPrefix(next, text)
		doubtful = restOfPlan || len(spelling.Words(text)) == 1 && unbulleted
	}
	if doubtful {
		r.refuse(piece+1, "", "This may be the end of the %s above it. If so, write nothing after the colon, and close the "+
			"%[1]s with END %s. If not, put an empty line before it.", what, verb)
	}
}

var signOff = regexp.MustCompile(`(?i)^\W*(thanks|thank you|cheers|regards|best|all the best|kind regards|good luck|over to you|your (turn|move|go)|yours)\b`)

// refuseRunOn refuses a line that would be ignored just below a game's one-line text, which cannot be added to once it is played.
func (r *parser) refuseRunOn(piece int, verb string) {
	next := piece + 1
	if next == len(r.pieces) || r.pieces[next].Line != r.pieces[piece].Line+1 || r.pieces[next].Kind != spelling.Phrase {
		return
	}
	text := r.pieces[next].Text
	if r.verdicts[next].Verdict == engine.Ignored && len(strings.Fields(text)) > 2 && !signOff.MatchString(text) {
		r.refuse(next, "", "This may be more of the text above it. If so, write nothing after the colon, and close the "+
			"text with END %s. If not, put an empty line before it.", verb)
	}
}

// runsOn reports whether a mail program may have broken a sentence just before its last words.
func runsOn(line, next, words string) bool {
	last, _ := utf8.DecodeLastRuneInString(line)
	return strings.TrimRight(next, " .!") == words && mayBeWrapped(line, next) && (unicode.IsLetter(last) || last == ',' || last == ';')
}

// mayBeWrapped reports whether the next line would not have fitted on a line.
func mayBeWrapped(line, next string) bool {
	const narrowest, widest = 64, 80
	word, _, _ := strings.Cut(next, " ")
	length := utf8.RuneCountInString(line)
	return length <= widest && length+1+len(word) > narrowest
}
