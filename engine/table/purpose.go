package table

import (
	"regexp"
	"strings"
)

const numberWord = `(?:\d+|one|two|three|four|five|six|seven|eight|nine|ten)`

var (
	// notModifiers are numbers with signs that add nothing to a roll: odds with spaces, a
	// sum of strengths, a number to be reached, a pair of coordinates, and a unit such as 21/5.
	notModifiers = regexp.MustCompile(`(?:^| )\d{1,2} [-–] \d{1,2}\b|(?:^|[ (])\d{1,2}(?:\+\d+)+\b|\d\+ |(?:^|[ (])-?\d{1,2},-?\d+|\d+/\d+`)

	// strayModifier finds what is left. A spaced dash before more words is only a dash.
	strayModifier = regexp.MustCompile(`(?i)` + strings.Join([]string{
		`\b` + modifierName + ` ?(?:of|is|=)? ?` + anySign + `? ?\d+`,
		`[+➕±] ?\(?` + minusSign + `? ?\d+`,
		`(?:^|[ ,=(\[{])(?:` + minusSign + `|—)+\d+(?:$|[^-–:\d\pL]|` + modifierName + `)`,
		`(?:^|[ (\[{])(?:` + minusSign + `|—)+ \(?\d{1,2}(?:$|[,)\]}]| for\b| ` + modifierName + `\b)`,
		`\b(?:plus|minus|less|add|adding|subtract|subtracting|(?:bonus|penalty)(?: of)?) ?` + numberWord + `\b`,
		`\b\d+ ` + modifierName + `\b`,
	}, "|"))

	// strayArithmetic is a sum that the table cannot do, or dice that it would not roll.
	strayArithmetic = regexp.MustCompile(strings.Join([]string{
		`^[(\[]?(?:[+➕±*×÷^=]|/ ?\d|` + minusSign + `\d+[.,/]\d|` + minusSign + `\d+[x*]|(?i:doubled|halved|times|divided|multiplied)\b)`,
		`(?:^|[ (\[])(?:[x×*÷]|times) ?\d+(?:$|[,)\]])`,
		`\b(?:\d+ times|twice|thrice)\W*$`,
		`\b\d+[dD]\d+\b`,
		`(?:[+➕&] ?|` + minusSign + ` ?|\b(?i:plus|minus) |^[(\[])d\d+\b`,
		`[+➕] ?D\d+\b`,
	}, "|"))

	// strayOption says how to read the dice, or who may see them.
	strayOption = regexp.MustCompile(strings.Join([]string{
		`(?i:\b(?:count|counting|re-?roll|re-?rolling|explode|exploding|best|worst|highest|lowest) [<>=≥≤ ]*\d\S*)`,
		`(?i:\b(?:keep|drop|discard|take) (?:the )?(?:\d+ )?(?:high|low|best|worst)(?:est|er)?\b(?:$|[,)]| \d| di(?:c?e)))`,
		`(?i:^\W*(?:(?:keep|drop) \d+|[kd][hl]\d*|k\d+$|explod(?:e|es|ing)\W*$|(?:with )?(?:dis)?advantage\W*$|(?:hidden|private|blind)\W*$))`,
		`(?i:[(\[](?:secret|hidden|private)|\bprivately\b|\bin private\b)`,
		`\b(?:HIDDEN|PRIVATE|(?:HITS|SUCCESSES)(?: ON)? \S*\d)\b`,
		`[<>≥≤]=? ?\d+$`,
	}, "|"))

	arrow = regexp.MustCompile(`[-=]+>`)
)

// strayModifiers lists the words of a purpose that look like modifiers.
func strayModifiers(purpose string) []string {
	return strayModifier.FindAllString(notModifiers.ReplaceAllString(purpose, " # "), -1)
}

// checkPurpose refuses the words after the dice and their options, if they may be meant to change the roll.
func (p rollParser) checkPurpose(purpose string) error {
	purpose = arrow.ReplaceAllString(purpose, " to ")
	if found := strayArithmetic.FindString(purpose); found != "" {
		return wrong("%q would not be counted. A roll has one kind of dice, and whole numbers can be added or taken away, as in ROLL 2d6+1. If it is part of the purpose, put a colon before that.",
			strings.TrimSpace(found))
	}
	if found := strayModifiers(purpose); found != nil {
		return wrong("%q looks like a modifier, and would not be counted. Join it to the dice, as in ROLL 2d6+1. If it is counted there already, put a colon before the purpose.",
			strings.Trim(found[0], " ,([{}])"))
	}
	found := strayOption.FindString(purpose)
	if found == "" {
		found = p.chartAfterOn(&words{rest: strings.Fields(purpose)})
	}
	if found != "" {
		return wrong("%q may be an option, and would have no effect. HELP lists the options, which come straight after the dice. If it is part of the purpose, put a colon before that.",
			found)
	}
	return nil
}

// chartAfterOn finds ON, in capitals, and the name of one of the box's tables.
func (p rollParser) chartAfterOn(w *words) string {
	for !w.empty() {
		if w.next() == "ON" && p.box.chart(w.peek()) != nil {
			return "ON " + w.peek()
		}
	}
	return ""
}

// checkRemarkModifiers lets the words after a roll's colon explain its modifier, but not give it another.
func checkRemarkModifiers(d Dice, remark string) error {
	found := strayModifiers(remark)
	sum := 0
	for _, modifier := range found {
		sum += signedValue(modifier)
	}
	if found == nil || sum == d.Modifier {
		return nil
	}
	return wrong("After the colon, %q looks like a modifier, and would not be counted. Any that are written there must add up to the one on the dice, which is %+d.",
		strings.Trim(found[0], " ,([{}])"), d.Modifier)
}

// continuesRoll reports whether a line that is no order starts with a modifier, as when a mail
// program has broken a roll in two.
func continuesRoll(line string) bool {
	if modifierPhrase.MatchString(line) && !dashThenOdds.MatchString(line) {
		return true
	}
	return len(strings.Fields(line)) <= 4 && strayModifiers(line) != nil
}
