package diplomacy

import (
	"regexp"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// This file turns the words of the zines and of other sites into the ones that parse.go reads.
// None of it applies to an entry of version 1.

// zineNames are more of otherNames, each of one word.
const zineNames = `
adr ads
aeg aes
bar brn
bla blk bls
bot gbo gbot gofb
eas emd
eng enc ench echan
hel hgb hlg
ion ios
iri irs
lvn lvo
lvp lpo lvpl
lyo gly glyon gofl
mao matl
nwg ngs norg norwsea
nwy nway nry
ska skg skagerrack skagerack
stp spb petrograd
tyr tyo tya
tys tyrh trn tyrhenian
wes wmd
yor yks`

// addSynonyms leaves out any that means something else on the board.
func (lex *lexicon) addSynonyms() {
	lex.synonyms = map[string][]string{"&": {"and"}, "&&": {"and"}, "|": {"or"}, "||": {"or"}}
	for p, names := range lex.standardNames(zineNames) {
		for _, name := range names[1:] {
			if lex.provinces[name] == nil && lex.ambiguous[p.Code()] == nil {
				lex.synonyms[name] = []string{p.Code()}
			}
		}
	}
	// Stpsc is Stp/sc.
	for _, coast := range lex.board.Places[len(lex.board.Provinces):] {
		parts := strings.Split(coast.Code(), "/")
		if lex.provinces[parts[0]+parts[1]] == nil {
			lex.synonyms[parts[0]+parts[1]] = parts
		}
	}
}

// zineVerbs come after a unit.
var zineVerbs = map[string]string{
	"std": "h", "stds": "h", "sts": "h", "hld": "h", "standing": "h",
	"sups": "s", "supps": "s", "spt": "s", "spts": "s",
	"cv": "c", "cvy": "c", "cvys": "c", "convs": "c",
	"ret": "r", "rets": "r", "retreating": "r", "disb": "d", "destroys": "d",
}

// aidAndKind are a support or convoy and the kind of unit that it is for, as one word.
var aidAndKind = []string{"sa", "sf", "ca", "cf"}

// nationalities stand between a support or convoy and a kind of unit.
var nationalities = map[string]string{
	"aus": "austria", "eng": "england", "e": "england", "fra": "france", "fre": "france", "fr": "france", "ger": "germany", "g": "germany",
	"ita": "italy", "it": "italy", "i": "italy", "rus": "russia", "r": "russia", "tur": "turkey", "turk": "turkey", "t": "turkey",
}

// noBuild is webDiplomacy's wording for a waive, in its order form and in its history, and the zines'.
var noBuild = regexp.MustCompile(`(?i)^\W*(?:wait\W+postpone build|postpone (?:(?:a|one|the) )?build|(?:do not|don.t) use build(?: orders?)?|build (?:waived|postponed))\W*$`)

// translate replaces each word that has a more usual one. The new words keep its place in the line.
func (w *words) translate() {
	if noBuild.MatchString(w.line[:w.end()]) {
		w.tokens = []token{{word: "waive", from: w.tokens[0].from, to: w.end()}}
		return
	}
	for i := len(w.tokens) - 1; i >= 0; i-- {
		var meant []token
		for _, word := range w.usualWords(i) {
			t := w.tokens[i]
			t.word = word
			meant = append(meant, t)
		}
		if meant != nil {
			w.tokens = slices.Replace(w.tokens, i, i+1, meant...)
		}
	}
}

// usualWords returns nil if the word at some place is usual already. Those after it must have been translated.
func (w *words) usualWords(i int) []string {
	word := w.peek(i)
	if i == 0 {
		return w.lexicon.synonyms[word]
	}
	aids := slices.Contains(supportWords, w.peek(i-1)) || slices.Contains(convoyWords, w.peek(i-1))
	beforeKind := slices.Contains(armyWords, w.peek(i+1)) || slices.Contains(fleetWords, w.peek(i+1))
	switch {
	case zineVerbs[word] != "":
		return []string{zineVerbs[word]}
	case slices.Contains(aidAndKind, word) && w.from(i+1).namesProvince():
		return []string{word[:1], word[1:]}
	case w.lexicon.powers[nationalities[word]] != nil && aids && beforeKind:
		return []string{nationalities[word]}
	}
	return w.lexicon.synonyms[word]
}

// These are parts of resultNotes.
const (
	resultWord = `(?:fail(?:s|ed)?|succeed(?:s|ed)|success(?:ful)?|resolved|ok|bounce[ds]?|(?:support )?cut|void|dislodged|destroyed|disrupted|no convoy)`
	resultList = resultWord + `(?:, ?` + resultWord + `)*(?: (?:by|from|with) (?:[af] )?\w+(?: ?- ?\w+)?)?`
)

// resultNotes end an order that was copied from some site's results: webDiplomacy's "(fail)", the Judge's "(*bounce*)",
// PlayDiplomacy's "-> resolved" and Backstabbr's "FAILS (the reason)". A smiley says no more than they do.
var resultNotes = regexp.MustCompile(`(?:[ .]*(?:` + strings.Join([]string{
	`(?i:[(\[][* ]*` + resultList + `[* ]*[)\]])`,
	`(?i:(?:->|→) ?` + resultList + `)`,
	`\b(?:SUCCEEDS|FAILS)(?: ?\([^()]*\))?`,
	`[:;]-?[()]`,
}, "|") + `))+[ .]*$`)

// dropResultNotes leaves out the words of any.
func (w *words) dropResultNotes() {
	if !strings.ContainsAny(w.line, "()[>→") && !spelling.Mentions(w.line, "SUCCEEDS", "FAILS") {
		return
	}
	if found := resultNotes.FindStringIndex(w.line); found != nil && found[0] > 0 {
		w.tokens = slices.DeleteFunc(w.tokens, func(t token) bool { return t.from >= found[0] })
	}
}

// destinationFirst reads the rest of a support or convoy in webDiplomacy's order of words: "hold to Marseilles",
// "move to Burgundy from Paris" or "an army to Belgium from London". It reports false if the words are in the usual order.
func (w *words) destinationFirst(o *typedOrder) bool {
	if o.Verb == Support && w.take("hold") {
		w.take("to", "of", "for")
		o.Aided = w.unit()
		return true
	}
	rest := w.from(0)
	rest.take("move")
	rest.take("an", "the")
	army := rest.take(armyWords...)
	if !rest.take("to", "into") {
		return false
	}
	w.tokens = rest.tokens
	o.To = w.place()
	if !w.take("from") {
		w.fail("This does not say where the unit comes from. Write it as A Mar S A Par - Bur, or F Nth C A Lon - Bel.")
		return true
	}
	o.Aided = w.unit()
	if army {
		o.Aided.Kind = Army
	}
	return true
}

var mutualSupport = regexp.MustCompile(`(?i)^(.+?)[ )]MS[ (](.+)$`)

// eachSupport turns the zines' "A Mar MS A Bur" into its two orders. Any other text is returned alone.
func (lex *lexicon) eachSupport(text string) []string {
	m := mutualSupport.FindStringSubmatch(text)
	if m == nil || !lex.namesOnlyUnit(m[1]) || !lex.namesOnlyUnit(m[2]) {
		return []string{text}
	}
	return []string{m[1] + " S " + m[2], m[2] + " S " + m[1]}
}

// meaningless are the marks that can stand between an order's words, or after them, and say nothing.
var meaningless = regexp.MustCompile(`[\s\pZ\p{Cf}\pM.,:;'’‘"“”«»*_` + "`" + `()\[\]{}…•☺☹👍\x{1F600}-\x{1F644}]|!+\s*$`)

// straySign returns the first mark in the line that is no word and may mean something, such as the ! of "IF !Bur".
func (w *words) straySign() string {
	from := 0
	for i, t := range w.tokens {
		between := w.line[min(from, t.from):t.from]
		from = t.to
		if between == "" || between == " " {
			continue
		}
		if isCoast(t.word) || i > 0 && w.isCoastOf(i-1, t.word) || i > 0 && slices.Contains([]string{"a", "f"}, w.peek(i-1)) {
			between = strings.Replace(between, "/", "", 1)
		}
		// Only at the end of the line is a ! an exclamation.
		if stray := meaningless.ReplaceAllString(between+".", ""); stray != "" {
			return stray
		}
	}
	if from == len(w.line) {
		return ""
	}
	return meaningless.ReplaceAllString(spelling.Plain(resultNotes.ReplaceAllString(w.line[from:], "")), "")
}

// isCoastOf reports whether a word names a coast of the province that the nth word does.
func (w *words) isCoastOf(n int, word string) bool {
	p := w.lexicon.provinces[w.peek(n)]
	return p != nil && w.lexicon.board.Place(p.Code()+"/"+word) != nil
}

func isCoast(word string) bool {
	return compass[word] != "" || slices.Contains([]string{"nc", "sc", "ec", "wc"}, word)
}
