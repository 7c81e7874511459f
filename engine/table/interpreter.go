package table

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// interpreter hands each order of one letter to the part of the table that it is for.
type interpreter struct {
	play *play
	// byVerb is the result of handlers.
	byVerb map[string]handler

	dice     *diceOrders
	cards    *cardOrders
	seals    *sealOrders
	counters *counterOrders
	fakes    *fakeOrders
	turns    *turnOrders
}

// A handler carries out an order, and returns it as understood, in the umpire's words alone.
// Its error is always a *mistake.
type handler func(*words) (note string, err error)

func newInterpreter(p *play, box *Box) *interpreter {
	in := &interpreter{
		play:     p,
		dice:     &diceOrders{play: p, me: p.me, box: box},
		cards:    &cardOrders{play: p, me: p.me},
		seals:    &sealOrders{play: p, me: p.me},
		counters: &counterOrders{play: p, me: p.me, box: box, boards: map[engine.Role]map[string][]string{}},
		fakes:    &fakeOrders{play: p, me: p.me, box: box},
		turns:    &turnOrders{play: p, me: p.me},
	}
	in.byVerb = in.handlers()
	return in
}

// handlers is the table of every order.
func (in *interpreter) handlers() map[string]handler {
	return map[string]handler{
		"ROLL": in.dice.roll, "REROLL": in.dice.reroll,

		"DECK": in.cards.makeDeck, "CUP": in.cards.makeDeck,
		"SHUFFLE": in.cards.shuffle, "RESHUFFLE": in.cards.reshuffle, "REFILL": in.cards.reshuffle,
		"DEAL": in.cards.deal, "LOOK": in.cards.look, "PEEK": in.cards.look, "FLIP": in.cards.flip,
		"PLAY": in.cards.playCards, "LAY": in.cards.playCards, "DISCARD": in.cards.discard,
		"RETURN": in.cards.putBack, "GIVE": in.cards.give, "TAKE": in.cards.take,

		"SEAL": in.seals.seal, "BID": in.seals.bid, "SCRAP": in.seals.scrap,

		"HIDE": in.counters.hide, "DUMMY": in.counters.hide, "REMOVE": in.counters.remove, "SEARCH": in.counters.search,

		"FAKE": in.fakes.fake, "RESOLVE": in.fakes.resolve, "CONTACT": in.fakes.contact,
		"RECON": in.fakes.recon, "CHOOSE": in.fakes.choose,

		"DONE": in.turns.done, "PASS": in.turns.done, "RESULT": in.turns.result,

		// What these mean depends on what they name.
		"DRAW": in.draw, "MOVE": in.move, "PROVE": in.prove, "SHOW": in.show, "REVEAL": in.reveal, "OPEN": in.reveal,
	}
}

// check carries out an order in a dry run, and returns the verdict on it.
func (in *interpreter) check(text string, below []string) engine.Line {
	note, err := in.carryOut(text, below)
	if m, ok := errors.AsType[*mistake](err); ok {
		return engine.Line{Text: text, Verdict: engine.Wrong, Note: m.reason, Suggestion: m.suggestion}
	}
	return engine.Line{Text: text, Verdict: engine.Accepted, Note: note}
}

// carryOut does one order, given its line and the lines of any block that it opens.
func (in *interpreter) carryOut(text string, below []string) (note string, err error) {
	p := in.play
	w, _ := parse(text)
	p.remark = ""
	if !slices.Contains(textVerbs, w.verb) && w.verb != "BID" {
		p.remark = strings.Join(w.text, "")
	}
	handle := in.byVerb[w.verb]
	switch {
	case handle == nil:
		return "", wrong("This is not an order.")
	case p.Result != nil:
		return "", wrong("The game ends with the result that is agreed above this, so put that last.")
	case w.verb != "MOVE" && len(w.rest)+strings.Count(w.String(), ",") > mostWords:
		return "", wrong("This order is too long. Make two of it.")
	case strayManner.MatchString(p.remark):
		return "", errRemark(p.remark)
	case opensBlock(text):
		w.text, err = block(w.verb, below)
		if err != nil {
			return "", err
		}
	}
	if p.strict {
		if err := cmp.Or(checkPublished(w), p.checkRemark(w.verb)); err != nil {
			return "", err
		}
	}
	if p.isReferee(p.writer) {
		return in.asReferee(w, handle)
	}
	return handle(w)
}

// draw is for cards or, alone at a table that has none, offers a drawn game.
func (in *interpreter) draw(w *words) (string, error) {
	if w.empty() && len(in.play.Decks) == 0 {
		return in.turns.result(&words{rest: []string{"DRAW"}})
	}
	return in.cards.draw(w)
}

// move is for a hidden counter if it may name one, and otherwise is words for all to read.
func (in *interpreter) move(w *words) (string, error) {
	mayNameCounter := !w.empty() && len(w.text) <= 1 && len(in.play.me.Counters) > 0
	switch {
	case !mayNameCounter:
		return in.turns.move(w)
	case w.colon || !namesDestination(w):
		return "", wrong("You have hidden counters, so this might give one away. Write MOVE Hornet TO B5 for one of those, or a colon straight after MOVE for words that all will read.")
	}
	return in.counters.hide(w)
}

// prove is for secret rolls, by their numbers, or else for cards.
func (in *interpreter) prove(w *words) (string, error) {
	rest := *w
	rest.take("ROLL", "ROLLS")
	_, numbered := rest.numbers(min(in.play.Rolled+mostRolls, tooMany))
	if !numbered && !w.empty() && len(in.play.Decks) > 0 {
		return in.cards.proveCards(w)
	}
	return in.dice.proveRolls(w)
}

// show is for a seal or for cards. A card in hand wins over a seal of the same name.
func (in *interpreter) show(w *words) (string, error) {
	p := in.play
	to := w.cut("TO")
	if to == nil {
		return "", w.errUsage(fmt.Sprintf("SHOW Ambush TO %s, or TO ALL", p.nextInPlay(p.me.Role)))
	}
	roles, err := p.readRoles(to)
	if err != nil {
		return "", err
	}
	roles = slices.DeleteFunc(roles, func(r engine.Role) bool { return r == p.me.Role })
	if len(roles) == 0 {
		return "", wrong("Name another seat to show it to.")
	}
	if rest := *w; in.seals.findSeal(&rest) != nil && !in.cards.holds(w.String()) {
		return in.seals.showSeal(w, roles)
	}
	return in.cards.showCards(w, roles)
}

// reveal is for any secret that can be named: counters, a seal, a roll or a fake.
func (in *interpreter) reveal(w *words) (string, error) {
	me := in.play.me
	if me.counter(w.String()) != nil {
		return in.counters.revealCounters([]string{w.all()})
	}
	if seal := in.seals.findSeal(w); seal != nil {
		return in.seals.open(seal, w)
	}
	rest := *w
	rest.take("ROLL", "ROLLS")
	_, numbered := rest.number()
	names := slices.Concat(namesOf(me.Seals, Seal.name), namesOf(me.Counters, Counter.name))
	list := new(*w).namesIn(names)
	switch {
	case numbered && len(me.Secrets) > 0:
		return in.prove(w)
	case fakeLabel.MatchString(w.peek()) && len(me.Stacks) > 0:
		return in.fakes.resolve(w)
	case len(list) > 1 && me.counter(list[0]) != nil:
		return in.counters.revealCounters(list)
	case len(names) == 0:
		return "", wrong("You have no seal or hidden counter to reveal. For a card, write PLAY or PROVE.")
	}
	return "", errUnknownName(w.String(), names, func(name string) string { return "REVEAL " + name },
		"You have no seal or hidden counter called %q. You have %s.", w.String(), spelling.List(names, "and"))
}
