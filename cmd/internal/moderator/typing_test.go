package moderator_test

import (
	"slices"
	"testing"
)

func TestCommentsStayOutOfTheJournal(t *testing.T) {
	c := zuluWar(t)
	sent := c.reply(zola, "1. move Godide -> 34 (Anne always falls for this); set bluff -1. # private\n// so is this")
	c.says(sent[zola], "MOVE Godide 34 SET BLUFF -1", "| (Anne always falls for this) | # private | // so is this")
	c.says(sent[anne], "your move", "!falls for", "!# private")
	if got := c.journal()[1].Orders; !slices.Equal(got, []string{"move Godide -> 34", "set bluff -1"}) {
		t.Errorf("the journal has %q", got)
	}
	c.replays(c.game().Ledger.Seed)
}

func TestTypingHabitsWithoutAKey(t *testing.T) {
	c := zuluWar(t)
	c.Practice = true
	c.inert(c.fresh("", "a) help // I am new; thanks"), eve, "HOW THE CLUB WORKS")
	c.inert(c.fresh("", "• odds 8 v 20 (just curious); ODDS 9 v 20."), eve, "ODDS 8 RIFLES", "ODDS 9 RIFLES")
	c.inert(c.fresh("", "ODDS -8 v 20"), eve, "cannot have a sign")
	c.inert(c.fresh("", "Check.\nPRACTICE"), eve, "would be accepted")
	c.says(c.deliver(c.fresh("", "1. *Practice* british."))[eve], "You play the British", "!not read as")
}

func TestPracticeInAReply(t *testing.T) {
	c := zuluWar(t)
	report := c.newest[zola]
	c.inertReply(zola, "PRACTICE chess", "not a game")
	c.inertReply(zola, "practice", "No orders")
	for range 3 {
		c.inert(c.answer(report, zola, "PRACTISE Zulu War as British"), zola, "[practice-", "You play the British", "Unrated")
	}
	c.inert(c.answer(report, zola, "PRACTICE"), zola, "the most allowed")
}
