package diplomacy

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// settings can follow SET, or stand alone.
var settings = []string{"WAIT", "NOWAIT", "DRAW", "NODRAW", "CONCEDE", "NOCONCEDE", "ABSTAIN", "NOABSTAIN"}

var commandWords = slices.Concat(settings, []string{"PHASE", "CLEAR", "PASS", "READY", "WAIVE", "ENDIF", "SUMMARY"})

var synonyms = map[string]string{
	"OFFERDRAW": "DRAW", "ACCEPTDRAW": "DRAW", "VOTEDRAW": "DRAW", "DRAWYES": "DRAW",
	"DRAWNO": "NODRAW", "REFUSEDRAW": "NODRAW", "DECLINEDRAW": "NODRAW", "NOTWAIT": "NOWAIT", "UNREADY": "NOTREADY",
}

// inCapitals reports whether the next word was typed in capitals.
func (w *words) inCapitals() bool {
	typed := w.line[w.tokens[0].from:w.tokens[0].to]
	return typed == strings.ToUpper(typed)
}

// joined is the rest of a line as one word in capitals, so that NO WAIT is NOWAIT.
func (w *words) joined() string {
	word := strings.ToUpper(spelling.Fold(w.rest()))
	if meant, ok := synonyms[word]; ok {
		return meant
	}
	return word
}

// isCommand reports whether the line's letters spell one that changes something.
func (w *words) isCommand() bool {
	rest := w.from(0)
	rest.take("set")
	concedes := rest.is("concede") && len(rest.tokens) <= 3
	return concedes || slices.Contains(settings, rest.joined()) || slices.Contains([]string{"CLEAR", "PASS", "READY"}, w.joined())
}

// command reads a line that is not an order for a unit, and reports whether it is one.
func (r *reader) command(line *words) (engine.Line, bool) {
	if line.done() {
		return engine.Line{}, false
	}
	w := line.from(0)
	inCapitals := line.inCapitals()
	if line.stray != "" && w.isCommand() {
		line.failAtStraySign()
		return wrong("", "%s", line.mistake), true
	}
	switch word := w.joined(); {
	case word == "SUMMARY":
		return engine.Line{Verdict: engine.Query, Note: word}, true
	case word == "CLEAR":
		r.Held = nil
		r.held = nil
		return accepted("CLEAR: every order held for a later phase is dropped"), true
	case word == "NOTREADY":
		r.decides = true
		r.unready = true
		return accepted("%s: the phase is to wait for more orders from you, or for READY", engine.NotReady), true
	case word == "READY":
		r.decides = true
		r.ordered = true
		return accepted("READY"), true
	case word == "PASS":
		return r.readPass(), true
	case w.take("phase"):
		_, err := r.lexicon.board.ReadPhase(w.rest())
		if err != nil && !inCapitals && !strings.ContainsAny(w.line, "0123456789") {
			return engine.Line{}, false
		}
		return r.openPhase(w.rest()), true
	case w.is("if", "else", "elseif", "elsif") || word == "ENDIF":
		return r.branch(r.split(w.line, true), inCapitals)
	}
	// What stands under the name of a later phase must not replace the orders for this one.
	if phase, _, _ := r.heading(w.line); phase > r.phase || phase == r.phase && r.named {
		return r.openPhase(phase.String()), true
	}
	set := w.take("set")
	if r.partialDraws && w.is("draw") && len(w.tokens) > 1 && (set || inCapitals) && w.joined() != "DRAW" && w.joined() != "NODRAW" {
		r.decides = true
		return r.readPartialDraw(w), true
	}
	if answer, ok := r.readSetting(w); ok {
		r.decides = true
		return answer, true
	}
	near, typo := spelling.Nearest(w.peek(0), commandWords)
	switch {
	case set && w.is("draw"):
		return wrong("SET DRAW", "A draw here takes in every power that is in play, so nothing can follow SET DRAW."), true
	case set && typo && slices.Contains(settings, near):
		return wrong("SET "+near, "%q is not a setting.", w.rest()), true
	case set && (inCapitals || len(w.tokens) == 1):
		return wrong("", "After SET, write one of %s. A player can also SET PREFERENCE, ABSENCE or ADDRESS.", spelling.List(settings, "or")), true
	case typo && inCapitals && !line.looksLikeOrder() && !slices.Contains([]string{"DRAW", "NODRAW"}, near):
		// What follows a misspelt PHASE must not be taken for this one.
		if near == "PHASE" {
			r.openPhase("")
		}
		return wrong("", "%q is not understood. Is it %s?", w.rest(), near), true
	}
	return engine.Line{}, false
}

// atPresentPhase reports whether the lines now being read are for this phase, and under no condition.
func (r *reader) atPresentPhase() bool { return r.later == 0 && !r.badPhase && r.branches == nil }

func (r *reader) readPass() engine.Line {
	if !r.atPresentPhase() {
		return wrong("", "PASS is only for the present phase, so put it above any PHASE.")
	}
	r.noteAttempt()
	r.ordered = true
	r.pass()
	return accepted("PASS: whatever has no order gets the default one")
}

// readSetting reads a vote or a wish to wait. They are for the present phase.
func (r *reader) readSetting(w *words) (engine.Line, bool) {
	votes := &r.Votes
	concedes := w.is("concede") && (len(w.tokens) <= 3 || w.inCapitals())
	mayEndGame := w.joined() == "DRAW" || w.joined() == "ABSTAIN" || concedes
	if !r.version1 && mayEndGame && !r.atPresentPhase() {
		return wrong("", "A vote cannot be sent ahead, and this one is not counted. If it is for %s, put it above any PHASE.", r.phase), true
	}
	switch w.joined() {
	case "WAIT":
		r.Waits = true
		return accepted("SET WAIT: %s will not be played before its deadline", r.phase), true
	case "NOWAIT":
		r.Waits = false
		return accepted("SET NOWAIT: %s may be played early", r.phase), true
	case "DRAW":
		votes.Draw = true
		votes.Among = nil
		votes.Abstain = false
		return accepted("SET DRAW: a secret vote, for this phase only"), true
	case "NODRAW":
		votes.Draw = false
		votes.Among = nil
		votes.Abstain = false
		return accepted("SET NODRAW"), true
	case "NOCONCEDE":
		votes.Concede = nil
		votes.Abstain = false
		return accepted("SET NOCONCEDE"), true
	case "ABSTAIN":
		*votes = Votes{Abstain: true}
		return accepted("SET ABSTAIN: in this phase, you accept any draw or concession that the rest vote for"), true
	case "NOABSTAIN":
		votes.Abstain = false
		return accepted("SET NOABSTAIN"), true
	}
	if !concedes {
		return engine.Line{}, false
	}
	w.take("concede")
	w.take("to")
	rivals := slices.DeleteFunc(slices.Clone(r.active), func(p *Power) bool { return p == r.power })
	meant := rolesStarting(w.peek(0), rivals)
	if named := r.lexicon.powers[w.peek(0)]; slices.Contains(rivals, named) {
		meant = []*Power{named}
	}
	if len(meant) != 1 || len(w.tokens) != 1 {
		return wrong("", "After CONCEDE, name another power that is in play: %s.", spelling.List(rivals, "or")), true
	}
	votes.Concede = meant[0]
	votes.Abstain = false
	return accepted("SET CONCEDE %s: a secret vote, for this phase only", meant[0]), true
}

// readPartialDraw reads a vote for a draw among the powers that it names, in full or by their initials.
func (r *reader) readPartialDraw(w *words) engine.Line {
	if !r.atPresentPhase() {
		return wrong("", "A vote cannot be sent ahead, and this one is not counted. If it is for %s, put it above any PHASE.", r.phase)
	}
	w.take("draw")
	w.take("among", "between", "of", "for")
	var named []*Power
	for _, t := range w.tokens {
		some := r.powersIn(t.word)
		if some == nil && t.word != "and" && t.word != moveSign {
			return wrong("", "After SET DRAW, name the powers that are to share it, from %s.", spelling.List(r.active, "and"))
		}
		named = append(named, some...)
	}
	among := only(r.active, func(p *Power) bool { return slices.Contains(named, p) })
	if len(among) < 2 {
		return wrong("", "A draw is shared by two or more. SET CONCEDE is a vote that one power wins.")
	}
	r.Votes.Draw = true
	r.Votes.Among = among
	r.Votes.Abstain = false
	return accepted("SET DRAW %s: a secret vote, for this phase only", spelling.List(among, "and"))
}

// powersIn reads a word as one of the powers in play, or as the initials of several. It returns none if it is neither.
func (r *reader) powersIn(word string) (named []*Power) {
	if power := r.lexicon.powers[word]; slices.Contains(r.active, power) {
		return []*Power{power}
	}
	for _, letter := range word {
		fits := rolesStarting(string(letter), r.active)
		if len(fits) != 1 || slices.Contains(named, fits[0]) {
			return nil
		}
		named = append(named, fits[0])
	}
	return named
}

func rolesStarting(start string, among []*Power) []*Power {
	return only(among, func(p *Power) bool { return strings.HasPrefix(string(p.Role()), start) })
}
