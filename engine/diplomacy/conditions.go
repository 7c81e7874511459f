package diplomacy

import (
	"slices"
	"strings"

	"github.com/induna/induna/engine"
)

// mostNesting bounds both IF within IF and brackets within brackets.
const mostNesting = 10

// branch is an IF that has not yet met its ENDIF.
type branch struct {
	// holds is true if the lines now being read apply, and settled once those of any part have.
	holds, settled bool
	// final is true after ELSE, and broken once a condition could not be read.
	final, broken bool
	// held is true if its IF is among the lines held.
	held bool
}

func (r *reader) applies() bool {
	return !slices.ContainsFunc(r.branches, func(b branch) bool { return !b.holds })
}

// branch reads IF, ELSE IF, ELSE or ENDIF, and reports false for a sentence that starts like one.
func (r *reader) branch(w *words, inCapitals bool) (engine.Line, bool) {
	ends := w.joined() == "ENDIF"
	otherwise := w.is("else", "elseif", "elsif")
	tests := w.is("if", "elseif", "elsif") || w.peek(1) == "if"
	w.skip("else", "elseif", "elsif", "if")
	c := condition{words: w, pos: r.pos}
	said := "ELSE"
	holds := true
	if ends {
		said = "ENDIF"
	} else if tests {
		holds = c.either()
		said = "IF " + strings.NewReplacer("( ", "(", " )", ")").Replace(strings.Join(c.said, " "))
		if otherwise {
			said = "ELSE " + said
		}
	}
	w.take("then")
	if !ends && !w.done() {
		w.fail("%q is not understood in a condition.", w.rest())
	}
	w.failAtStraySign()
	// Under a PHASE, an IF that is passed over would let its orders stand whatever happens.
	whole := r.split(w.line, false)
	heads := whole.namesProvince() && (strings.HasSuffix(w.line, ":") || whole.peek(len(whole.tokens)-1) == "then")
	mayBeProse := !r.named || len(whole.tokens) > 3 && !whole.namesProvince()
	if w.mistake != "" && !inCapitals && !heads && mayBeProse {
		return engine.Line{}, false
	}
	return r.applyBranch(said, holds, w.mistake), true
}

func (r *reader) applyBranch(said string, holds bool, mistake string) engine.Line {
	opens := strings.HasPrefix(said, "IF")
	last := len(r.branches) - 1
	switch {
	case opens:
		r.branches = append(r.branches, branch{})
		last++
		if !r.named && !r.fromHeld {
			mistake = "IF is for orders sent ahead, so it needs a PHASE line above it, such as PHASE " + (r.phase + 1).String() + "."
		} else if last >= mostNesting {
			mistake = "There are too many IF lines within each other here."
		}
	case last < 0:
		// Its IF may have been misspelt, and what follows is only half of a choice.
		if said != "ENDIF" {
			r.branches = []branch{{broken: true}}
		}
		return wrong("", "No IF is open here.")
	case said != "ENDIF" && r.branches[last].final:
		mistake = "This IF has had its ELSE already."
	}
	b := &r.branches[last]
	// What is held must stay balanced, so a broken IF is closed only if it was opened.
	kept := r.later != 0 && !slices.ContainsFunc(r.branches[:last], func(b branch) bool { return b.broken })
	b.broken = b.broken || mistake != ""
	balanced := !b.broken || said == "ENDIF" && b.held
	if kept && balanced && len(r.held) < 2*mostHeldLines {
		r.held = append(r.held, said)
		b.held = true
	}
	b.holds = holds && !b.settled
	b.final = said == "ELSE" || b.final
	b.settled = b.settled || b.holds
	if said == "ENDIF" {
		r.branches = r.branches[:last]
	}
	if mistake != "" {
		return wrong("", "%s", mistake)
	} else if b.broken {
		return accepted("")
	}
	return accepted("%s", said)
}

// condition reads and answers a question about where units stand. In version 1, AND binds more tightly than OR.
type condition struct {
	*words
	pos *position
	// said is the question as understood.
	said  []string
	depth int
}

func (c *condition) accept(words ...string) bool {
	found := c.take(words...)
	if found {
		c.said = append(c.said, strings.ToUpper(words[0]))
	}
	return found
}

func (c *condition) either() bool {
	holds, hasAnd := c.both()
	hasOr := false
	for c.mistake == "" && c.accept("or") {
		other, otherHasAnd := c.both()
		holds = holds || other
		hasAnd = hasAnd || otherHasAnd
		hasOr = true
	}
	// The Judge reads such a mix from left to right, and most programs take AND first.
	if hasAnd && hasOr && !c.version1 {
		c.fail("This mixes AND and OR, so it could be read in two ways. Put brackets round the part that is to be taken first, as in IF (Par OR Bur) AND Bel.")
	}
	return holds
}

func (c *condition) both() (holds, hasAnd bool) {
	holds = c.one()
	for c.mistake == "" && c.accept("and") {
		holds = c.one() && holds
		hasAnd = true
	}
	return holds, hasAnd
}

func (c *condition) one() bool {
	c.depth++
	if c.depth > mostNesting {
		c.fail("This condition has too many parts within parts.")
		return false
	}
	defer func() { c.depth-- }()
	if c.accept("not", "no") {
		return !c.one()
	}
	if c.accept("(") {
		holds := c.either()
		if !c.accept(")") {
			c.fail("A bracket in this condition is not closed.")
		}
		return holds
	}
	// A coast may be in brackets too.
	i := slices.IndexFunc(c.tokens, func(t token) bool { return t.word == "(" })
	if i > 0 && c.peek(i+2) == ")" && len(c.peek(i+1)) == 2 {
		c.tokens = slices.Concat(c.tokens[:i], c.tokens[i+1:i+2], c.tokens[i+3:])
	}
	asked := c.unit()
	c.said = append(c.said, strings.TrimSpace(asked.Power.Adjective()+" "+asked.String()))
	u := c.pos.unitAt(asked.At)
	powerFits := asked.Power == nil || asked.Power == u.Power
	kindFits := asked.Kind == 0 || asked.Kind == u.Kind
	coastFits := !asked.At.IsCoast() || asked.At == u.At
	return u.Exists() && powerFits && kindFits && coastFits
}
