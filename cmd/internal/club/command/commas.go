package command

import (
	"slices"
	"strings"
)

// A command's words come without their commas, which matter only in names: "Ray, Bob" is not "Ray Bob".

// commas has each two neighbouring words of a command that were typed with a comma between them.
type commas map[[2]string]bool

func commasIn(typed string) commas {
	found := commas{}
	var before []string
	for piece := range strings.SplitSeq(typed, ",") {
		after := strings.Fields(piece)
		if len(before) > 0 && len(after) > 0 {
			found[wordPair(before[len(before)-1], after[0])] = true
		}
		before = after
	}
	return found
}

func wordPair(left, right string) [2]string {
	const marks = `.:;?!*_"“”`
	return [2]string{strings.Trim(left, marks), strings.Trim(right, marks)}
}

func (c commas) between(left, right string) bool { return c[wordPair(left, right)] }

// restore returns some words with their commas put back.
func (c commas) restore(fields []string) []string {
	restored := slices.Clone(fields)
	for i := 1; i < len(fields); i++ {
		if c.between(fields[i-1], fields[i]) {
			restored[i-1] += ","
		}
	}
	return restored
}

// punctuated is the command's words with their commas.
func (c Command) punctuated() []string { return commasIn(c.Typed).restore(c.args) }

// Phrase is the next few words, with their commas.
func (w *Words) Phrase(n int) string { return strings.Join(w.commas.restore(w.Rest[:n]), " ") }

// AllPunctuated takes the rest as one text, with its commas.
func (w *Words) AllPunctuated() string {
	text := w.Phrase(len(w.Rest))
	w.Rest = nil
	return text
}
