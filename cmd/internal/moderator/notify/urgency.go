package notify

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// labelFor makes a letter's label. The outbox decides when a letter goes, and this tells it how much the reader needs it.
func labelFor(e envelope, w Worded) store.Queued {
	q := store.Queued{Game: e.game, Role: e.role, NewKey: e.newKey, Rank: e.rank, Trigger: e.trigger, Bytes: int64(len(w.Text))}
	l := w.letter
	if l != nil && l.Campaign != nil {
		return labelForCampaign(q, e.draft.Campaign)
	}
	needsReplay := l != nil && (l.Record || l.History != nil)
	q.Slow = needsReplay || strings.Contains(w.Text, string(engine.SealedFile))
	// An observer's letters are about many games, and have no seat to tell them apart by.
	if l == nil || l.Lesson != nil || e.draft == nil || e.rank >= store.Courtesy {
		return q
	}
	q.Bytes += gametx.SizeOf(FilesIn(l.Press))
	q.Carries = !l.Long()
	if e.trigger != nil || !fitsInside(*l) {
		return q
	}
	q.Urgency = urgencyOf(*l, e)
	if q.Urgency != store.SendAlone {
		q.Rank = store.Reply
	}
	q.Carries = q.Urgency != store.SendWhenRoom
	return q
}

// fitsInside reports whether nothing that matters is lost if a letter goes inside a later one.
func fitsInside(l templates.Letter) bool {
	switch {
	case l.Long(), l.Help, l.Rules, l.Record, l.Repeat != "":
		return false // It has more than a shortened letter keeps.
	case l.NewKey, l.Confirming(), l.Refusal != nil && l.Refusal.Press != nil:
		return false // Its key must be replied to.
	case l.Master, l.Arrived != "", !l.Restored.IsZero(), l.Game.Hold != nil:
		return false // It tells of something that must be noticed.
	}
	return l.Receipt == nil || l.Receipt.Asked == nil
}

func urgencyOf(l templates.Letter, e envelope) store.Urgency {
	game := l.Game
	// At a table every act is a step, and most concern a seat only when its own turn comes.
	freeAct := game.Status.StepShape() == engine.FreeActs && l.News && l.Notes == nil
	switch {
	case e.answers && tellsNothingNew(l, freeAct):
		return store.SendWithNext
	case freeAct && !e.answers && !game.Status.Awaits(game.Role):
		return store.SendGathered
	case e.rank == store.Report, l.Report && !e.answers:
		return store.SendAlone
	case e.answers:
		return store.SendPromptly
	case game.Name == "" && hasNote(l, templates.NoteChallenged, templates.NoteOfferWithdrawn):
		return store.SendWhenRoom // No game waits for these.
	}
	return store.SendGathered
}

func hasNote(l templates.Letter, kinds ...templates.NoteKind) bool {
	return slices.ContainsFunc(l.Notes, func(n templates.Note) bool { return slices.Contains(kinds, n.Kind) })
}

// tellsNothingNew is true of a receipt for faultless press, or for a table's acts that involve no chance.
func tellsNothingNew(l templates.Letter, freeAct bool) bool {
	r := l.Receipt
	if r == nil || l.Refusal != nil || l.Notes != nil {
		return false
	}
	if r.Trial || r.Said != "" || len(r.Wrong)+len(r.Queries) > 0 {
		return false
	}
	if r.Orders == nil {
		return r.Press != nil && !l.Report
	}
	return freeAct && r.Foreseen
}
