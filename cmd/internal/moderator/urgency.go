package moderator

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// The outbox decides when a letter goes. This file tells it, and the game's clock, how much the reader needs it.

// labelFor makes a letter's label for the outbox.
func labelFor(e envelope, w worded) store.Queued {
	q := store.Queued{Game: e.game, Role: e.role, NewKey: e.newKey, Rank: e.rank, Summons: e.summons, Bytes: int64(len(w.Text))}
	l := w.letter
	q.Slow = l != nil && (l.Record || l.History != nil) || strings.Contains(w.Text, string(engine.SealedFile))
	// An observer's letters are about many games, and have no seat to tell them apart by.
	if l == nil || e.draft == nil || e.rank >= store.Courtesy {
		return q
	}
	q.Bytes += sizeOf(filesIn(l.Press))
	q.Carries = !l.Long()
	if e.summons != nil || !fitsInside(*l) {
		return q
	}
	q.Haste = hasteOf(*l, e.rank, e.thread != nil)
	if q.Haste != store.Alone {
		q.Rank = store.Reply
	}
	q.Carries = q.Haste != store.Wait
	return q
}

// fitsInside reports whether nothing that matters is lost if a letter goes inside a later one.
func fitsInside(l templates.Letter) bool {
	special := l.NewKey || l.Help || l.Rules || l.Record || l.Repeat != "" || l.Arrived != "" || l.Master || !l.Restored.IsZero()
	return !special && !l.Long() && !l.Confirming() && l.Game.Hold == nil && (l.Receipt == nil || l.Receipt.Asked == nil)
}

// offerNotes are those that can wait, since no game does.
var offerNotes = []templates.NoteKind{templates.NoteChallenged, templates.NoteOfferWithdrawn}

func hasteOf(l templates.Letter, rank store.Rank, answer bool) store.Haste {
	game := l.Game
	// At a table every act is a step, and most concern a seat only when its own turn comes.
	freeAct := game.Status.Call > 0 && l.News && l.Notes == nil
	switch {
	case answer && tellsNothingNew(l, freeAct):
		return store.Ride
	case freeAct && !answer && !game.Status.Awaits(game.Role):
		return store.Gather
	case rank == store.Report || l.Report && !answer:
		return store.Alone
	case answer:
		return store.Prompt
	case game.Name == "" && slices.ContainsFunc(l.Notes, func(n templates.Note) bool { return slices.Contains(offerNotes, n.Kind) }):
		return store.Wait
	}
	return store.Gather
}

// tellsNothingNew is true of a receipt for faultless press, or for a table's acts that involve no chance.
func tellsNothingNew(l templates.Letter, freeAct bool) bool {
	r := l.Receipt
	if r == nil || l.Refusal != nil || l.Notes != nil || r.Trial || r.Said != "" || len(r.Wrong)+len(r.Queries) > 0 {
		return false
	}
	if r.Orders == nil {
		return r.Press != nil && !l.Report
	}
	return freeAct && r.Foreseen
}

// stopClockForLetters makes the clock wait for each gathered letter that someone awaited needs in order to play:
// one that names a mistake of theirs, or reports a step. It waits for a summons already.
func (s *sitting) stopClockForLetters() error {
	if s.muted || s.unproven || s.summoned || s.game.Hold != nil {
		return nil
	}
	for _, role := range s.game.Status.WaitingFor {
		letter := s.letters[role]
		if letter == nil || s.debts[role] != 0 || !s.needs(*letter) {
			continue
		}
		member, err := personIn(s.tx, *s.game.Seat(role))
		if err != nil {
			return err
		}
		if member.Membership != store.Active {
			continue
		}
		if s.debts == nil {
			s.debts = map[engine.Role]int{}
		}
		s.debts[role] = clock.Owe(&s.game, s.Now())
		s.tended = true
	}
	return nil
}

func (s *sitting) needs(l templates.Letter) bool {
	if l.Confirming() {
		return false // The game waits for that in another way.
	}
	if l.Refusal != nil || l.Receipt != nil && l.Receipt.Wrong != nil && !l.Receipt.Trial {
		return true
	}
	return s.stepped && l.News && !tellsNothingNew(l, s.game.Status.Call > 0)
}

// lastKeySent returns the number of the seat's newest key that can have reached it. At a table each act
// brings a new key, in a receipt that may be kept back, and a reply to the newest letter must still count.
func (r *reply) lastKeySent() (int, error) {
	last := r.seat.Key
	if r.key >= last || r.game.Status.Call == 0 {
		return last, nil
	}
	queue, err := r.tx.Outbox()
	for _, q := range slices.Backward(queue) {
		if q.Game == r.game.Name && q.Role == r.seat.Role && q.NewKey == last && q.Haste == store.Ride {
			last--
		}
	}
	return last, err
}
