package diplomacy

import (
	"slices"
	"strings"
)

// This file settles what a board's own names leave in doubt. None of it has anything to do on the standard board.

// isOrderWord reports whether a word has a meaning in an order, or in a condition.
func isOrderWord(word string) bool {
	return slices.Contains(keywords, word) || zineVerbs[word] != "" || slices.Contains(aidAndKind, word) || slices.Contains(otherOrderWords, word)
}

var otherOrderWords = strings.Fields("my an for from of if else set sea land unit nc sc ec wc pass")

// asProvince is the word for a code that is also a word of an order, once it is known to mean the province. Nobody can type it.
func asProvince(code string) string { return "@" + code }

// beforeProvince are the words that a province can follow.
var beforeProvince = slices.Concat(moveWords, supportWords, convoyWords, retreatWords, disbandWords, buildWords,
	strings.Fields("( in at from if and or not via owns neutral hold"))

// markProvinces finds the ambiguous codes that stand where only a province would make sense, as in "A The - Mem" or "IF NOT And".
func (w *words) markProvinces() {
	if len(w.lexicon.ambiguous) == 0 {
		return
	}
	for i, t := range w.tokens {
		if w.lexicon.ambiguous[t.word] == nil {
			continue
		}
		before := ""
		if i > 0 {
			before = w.tokens[i-1].word
		}
		expected := i == 0 || slices.Contains(beforeProvince, before) || w.lexicon.powers[before] != nil
		if isKind(before) || expected && !w.from(i+1).startsSubject() {
			w.tokens[i].word = asProvince(t.word)
		}
	}
}

func isKind(word string) bool {
	return slices.Contains(armyWords, word) || slices.Contains(fleetWords, word)
}

// startsSubject reports whether the words start with a unit, a province or a condition, as they would after "the" or "not".
func (w *words) startsSubject() bool {
	word := w.peek(0)
	// After a province, AND can only join it to something more.
	joins := word == "and" && len(w.tokens) > 1 && !slices.Contains(slices.Concat(actionWords, []string{"and", "or", ")"}), w.peek(1))
	bracketed := word == "(" && !isCoast(w.peek(1))
	return isKind(word) || word == "unit" || bracketed || w.lexicon.powers[word] != nil || w.lexicon.ambiguous[word] != nil && !joins ||
		!isOrderWord(word) && w.atPlace()
}

// joinPowers makes one word of each power's name that has several.
func (w *words) joinPowers() {
	const longest = 8
	for i := 0; w.lexicon.longPowers != nil && i < len(w.tokens); i++ {
		var parts []string
		length := 1
		joined := w.tokens[i]
		for n, t := range w.tokens[i:min(i+longest, len(w.tokens))] {
			if t.word == moveSign && n > 0 {
				continue
			}
			parts = append(parts, t.word)
			if slices.Contains(w.lexicon.longPowers, strings.Join(parts, " ")) {
				length = n + 1
				joined.word = strings.Join(parts, "")
				joined.to = t.to
			}
		}
		w.tokens = slices.Replace(w.tokens, i, i+length, joined)
	}
}

// powerNext returns the power that the next word names, if any. A power may have the name of a province, as all do in Chaos,
// and is then meant only before a kind of unit.
func (w *words) powerNext() *Power {
	word := w.peek(0)
	if _, length := w.lookUp(); length > 1 || w.lexicon.provinces[word] != nil && !isKind(w.peek(1)) {
		return nil
	}
	return w.lexicon.powers[word]
}
