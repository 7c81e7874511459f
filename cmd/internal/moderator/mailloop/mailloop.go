// Package mailloop stops the moderator from trading letters for ever with an automatic responder.
//
// Some responders do not say that they are automatic, and they reply with our key. Any line of theirs may happen to be
// a question or a command, so they are known not by their words but by asking for nothing new. [Check] counts each keyed
// letter into its sender's run of such letters. The last answer of a run says that it is the last.
// Orders that would be played always end a run, unless a ticket system has numbered the letter.
package mailloop

import (
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// These are the longest runs of letters from one address that are answered.
const (
	// MostAlike is for letters that have the same text, and ask for nothing.
	MostAlike = 3
	// MostRepeats is for letters that ask only for what earlier ones did.
	MostRepeats = 20
	// MostMistaken is for letters that each have a new mistake.
	MostMistaken = 40
	// MostIdle is for letters of any kind with no orders or press.
	MostIdle = 150
)

// ForgetAfter is how long after its last answer a run is forgotten.
const ForgetAfter = 24 * time.Hour

// requestsKept is how many different requests of a run are remembered.
const requestsKept = 32

// Letter is what a keyed letter comes to, as far as loops are concerned.
type Letter struct {
	From, Subject string
	// Game is empty for a letter to the club.
	Game  string
	Typed []string
	// Asks are the lines that were understood or refused. The rest were ignored.
	Asks []string
	// Terse is true if no line was ignored. A responder has more to say than a bare question.
	Terse bool
	// Mistaken is true if the letter is refused, in whole or in part.
	Mistaken bool
	// Plays is true if it has orders that would be played, and Speaks if it has press that would be sent.
	Plays, Speaks bool
	// Turn tells one turn's orders from the same orders in another.
	Turn string
	// Commands is true if it has commands for the club.
	Commands bool
}

// Treatment is what a letter is allowed.
type Treatment int

// AnswerWithWarning is for the last letter of a run that is answered.
const (
	Answer Treatment = iota
	AnswerWithWarning
	LeaveUnanswered
)

// Check counts a letter into its sender's run. It is called before the letter is obeyed.
func Check(tx *store.Tx, l Letter, now time.Time) (Treatment, error) {
	rate, err := tx.Rates().Get(l.From)
	if err != nil {
		return Answer, fmt.Errorf("looking for a mail loop: %w", err)
	}
	run := &rate.Loop
	tickets := ticketsIn(l.Subject, l.Game)
	if now.Sub(run.Answered) > ForgetAfter || l.Plays && tickets == nil {
		*run = store.LoopCounts{}
	}
	// Someone who writes a few times a day, for months, is in no loop.
	if run.Idle > 0 && run.Idle < MostIdle {
		run.Idle = max(0, run.Idle-int(now.Sub(run.Answered).Hours()))
	}
	text := tx.Sign(fmt.Sprintf("rut %q", l.Typed))
	asked := tx.Sign(fmt.Sprintf("request %s %s %q", l.Game, l.Turn, withoutTickets(l.Asks, tickets))).String()[:12]
	l.Terse = l.Terse && !l.Mistaken && tickets == nil
	count(run, l, text, asked)
	treatment := treatmentOf(*run)
	if treatment != LeaveUnanswered {
		run.Answered = now
	}
	return treatment, tx.Rates().Put(l.From, rate)
}

// count adds a letter to a run, given the digests of its text and of what it asks for.
func count(run *store.LoopCounts, l Letter, text engine.Digest, asked string) {
	// A letter with nothing typed is more likely a person's, whose typing cannot be found.
	if text != run.Text || len(l.Asks) > 0 || len(l.Typed) == 0 {
		run.Same = 0
	}
	run.Text = text
	run.Same++

	isNew := !slices.Contains(run.Requests, asked)
	if isNew {
		run.Requests = append(run.Requests, asked)
		run.Requests = run.Requests[max(0, len(run.Requests)-requestsKept):]
	}
	if isNew || l.Terse && !l.Speaks {
		run.Letters = 0
	}
	run.Letters++

	useful := l.Plays || l.Speaks || l.Commands && l.Terse
	if isNew && useful {
		run.Idle = 0
		run.Mistaken = 0
		return
	}
	// What a responder goes on sending in vain must not count against its owner's own letters.
	if run.Letters <= MostRepeats && run.Same <= MostAlike {
		run.Idle++
	}
	switch {
	case !l.Mistaken:
		run.Mistaken = 0
	case isNew:
		run.Mistaken++
	}
}

func treatmentOf(run store.LoopCounts) Treatment {
	spare := min(MostAlike-run.Same, MostRepeats-run.Letters, MostMistaken-run.Mistaken, MostIdle-run.Idle)
	switch {
	case spare < 0:
		return LeaveUnanswered
	case spare == 0:
		return AnswerWithWarning
	}
	return Answer
}
