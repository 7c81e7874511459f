package table

import (
	"regexp"
	"slices"
	"strings"
)

// A die cannot be unrolled, so a modifier is either counted or refused. This file reads those that
// stand among a roll's options, and purpose.go refuses any that are left.

// These are parts of patterns.
const (
	minusSign    = `[-−–‐‑‒➖]`
	anySign      = `(?:\+ ?` + minusSign + `|[+➕]|` + minusSign + `|plus|minus)`
	modifierName = `(?:drms?|dms?|mods?|modifiers?)`
)

var (
	// modifierPhrase is "+1", "+ -5", "(+1 -2)", "plus 1", "with a DRM of +1" and the like.
	// It ends its word, so the odds in "d6 - 3-1 on Tobruk" are none.
	modifierPhrase = regexp.MustCompile(`(?i)^(?P<open>[(\[{] ?)?(?:(?:with|at) (?:an? )?)?(?:` + modifierName + ` ?(?:of|=)? ?)?` +
		`(?P<terms>` + anySign + ` ?\d+(?:` + anySign + `\d+)*(?: ` + anySign + `\d+)*)(?: ?` + modifierName + `)?` +
		`(?P<close> ?[)\]}])?,?(?P<next>$|[ <>≥≤(\[])`)
	modifierTerm = regexp.MustCompile(`(?i)` + anySign + ` ?\d+`)
	negative     = regexp.MustCompile(`(?i)` + minusSign + `|—|minus|less|subtract|penalty`)
	digits       = regexp.MustCompile(`\d+`)

	// dashThenOdds and dashThenCount start with what may be a dash before a purpose.
	dashThenOdds  = regexp.MustCompile(`^` + minusSign + ` \d+` + minusSign + `\d`)
	dashThenCount = regexp.MustCompile(`^` + minusSign + ` \d+ (\p{Lu}?\p{Ll}+)`)

	joinedToDice     = regexp.MustCompile(`(?i)^(\d*d(?:\d+|%))((?:[+➕(\[{]|` + minusSign + `).*)$`)
	spacedComparison = regexp.MustCompile(`(?i)\b(re-?roll(?:ing)? [<>=≥≤]+) (\d)`)
)

// separateModifiers parts the dice from what is joined to them, so that every modifier is read in one way.
func separateModifiers(w *words) {
	if m := joinedToDice.FindStringSubmatch(w.peek()); m != nil {
		w.rest = slices.Concat(m[1:], w.rest[1:])
	}
	// A sign that stood alone would be taken for a part of the keyword.
	w.rest = strings.Fields(spacedComparison.ReplaceAllString(strings.Join(w.rest, " "), "$1$2"))
}

// readModifier reads one modifier, and reports false if what comes next is none.
func (d *Dice) readModifier(w *words) (bool, error) {
	text := w.String()
	m := modifierPhrase.FindStringSubmatch(text)
	if m == nil || dashThenOdds.MatchString(text) {
		return false, nil
	}
	part := func(name string) string { return m[modifierPhrase.SubexpIndex(name)] }
	if (part("open") == "") != (part("close") == "") {
		return false, nil
	}
	if after := dashThenCount.FindStringSubmatch(text); after != nil && !strings.EqualFold(after[1], "for") {
		return false, errModifierOrDash
	}
	for _, term := range modifierTerm.FindAllString(part("terms"), -1) {
		d.Modifier += signedValue(term)
		if max(d.Modifier, -d.Modifier) > mostModifier {
			return false, errModifier
		}
	}
	w.rest = strings.Fields(part("next") + text[len(m[0]):])
	return true, nil
}

// signedValue is what a modifier adds. One that is written with no digits is past every limit.
func signedValue(modifier string) int {
	n := atoi(digits.FindString(modifier))
	if negative.MatchString(modifier) {
		return -n
	}
	return n
}

// overrides reports whether an option has been given that replaces one in the dice as they were before.
func (d Dice) overrides(before Dice) bool {
	changed := func(old, now Span) bool { return old.Set() && old != now }
	return changed(before.Hits, d.Hits) || changed(before.Again, d.Again) || changed(before.Explode, d.Explode) ||
		before.Keep != 0 && before.Keep != d.Keep
}
