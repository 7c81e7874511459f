package members

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// vacationLeft is what remains of a calendar year's allowance. It is negative if that is overdrawn.
func vacationLeft(club policy.Policy, member store.Member, year int) time.Duration {
	left := club.Vacation
	first := time.Date(year, time.January, 1, 0, 0, 0, 0, club.Zone)
	for _, v := range member.Vacations {
		from := max(v.From.Sub(first), 0)
		to := min(v.To.Sub(first), first.AddDate(1, 0, 0).Sub(first))
		left -= max(0, to-from)
	}
	return left
}

// Vacation carries out VACATION, which lists, books or ends one.
func Vacation(tx *clubtx.Tx, w *command.Words) error {
	if w.Empty() {
		return showVacations(tx)
	}
	me := tx.Sender.Member
	me.Vacations = slices.Clone(me.Vacations)
	news := templates.Note{Kind: templates.NoteBack, Who: me.PublicName()}
	if w.Take("END", "OVER", "CANCEL", "OFF") {
		if err := endVacation(tx, w, &me); err != nil {
			return err
		}
	} else {
		span, err := w.Absence(tx.Calendar())
		if err != nil {
			return err
		}
		if err := book(tx, &me, span); err != nil {
			return err
		}
		news.Kind = templates.NoteAway
		news.At = span.From
		news.Length = span.To.Sub(span.From)
	}
	if err := tx.SaveMember(me); err != nil {
		return err
	}
	if err := showVacations(tx); err != nil {
		return err
	}
	if err := campaigns.NoteVacations(tx, me.ID); err != nil {
		return err
	}
	return tellOpponents(tx, news)
}

// showVacations answers with the sender's, and names the games in which they come too late to keep a seat.
func showVacations(tx *clubtx.Tx) error {
	card, err := cardOf(tx, tx.Sender.Member)
	if err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteVacation, Card: card}
	if len(card.Vacations) > 0 {
		held, err := tx.SeatsOf(tx.Sender.ID)
		if err != nil {
			return err
		}
		for _, seat := range held {
			if !seat.Vacant.IsZero() {
				note.Lines = append(note.Lines, seat.Game.Name)
			}
		}
	}
	// Several commands in one letter get one list, as it stands after the last.
	tx.Notes.Answer = slices.DeleteFunc(tx.Notes.Answer, func(n templates.Note) bool { return n.Kind == note.Kind })
	tx.Answer(note)
	return nil
}

// tellOpponents tells those who play with the sender. It loads their games, so each one's timer is set afresh when it is saved.
// Nobody gets the news both with a name and as of an anonymous game.
func tellOpponents(tx *clubtx.Tx, news templates.Note) error {
	named, anonymous, err := games.Opponents(tx, tx.Sender.ID)
	if err != nil {
		return err
	}
	tx.TellAt(store.Bulletin, news, tx.Others(named)...)
	news.Who = ""
	for _, g := range anonymous {
		news.Game = g.Name
		untold := slices.DeleteFunc(tx.Others(clubtx.Seated(g)), func(id store.MemberID) bool { return slices.Contains(named, id) })
		tx.TellAt(store.Bulletin, news, untold...)
	}
	return nil
}

func book(tx *clubtx.Tx, me *store.Member, span store.Span) error {
	// Those of long ago touch neither an allowance nor a running clock.
	me.Vacations = slices.DeleteFunc(me.Vacations, func(v store.Span) bool { return v.To.Before(tx.Now.AddDate(-2, 0, 0)) })
	for _, v := range me.Vacations {
		if v.From.Before(span.To) && span.From.Before(v.To) {
			return command.Wrong("That overlaps a vacation that you have booked. VACATION lists it, and VACATION END with one of its dates takes it back.")
		}
	}
	before := *me
	me.Vacations = slices.Concat(me.Vacations, []store.Span{span})
	slices.SortFunc(me.Vacations, func(a, b store.Span) int { return a.From.Compare(b.From) })
	zone := tx.Policy.Zone
	for year := span.From.In(zone).Year(); year <= span.To.In(zone).Year(); year++ {
		had := vacationLeft(tx.Policy, before, year)
		if vacationLeft(tx.Policy, *me, year) < min(0, had) {
			return command.Wrong("You have %s of vacation left in %d. For longer, ask your opponents with PAUSE.", spelling.Length(had), year)
		}
	}
	return nil
}

// endVacation gives back what has not been taken of one: that of a date, or else the first that is not over.
func endVacation(tx *clubtx.Tx, w *command.Words, me *store.Member) (err error) {
	day := tx.Now
	dated := !w.Empty()
	if dated {
		w.Take("FROM", "ON")
		day, err = w.Start(tx.Calendar())
		if err != nil {
			return err
		}
	}
	// The Judge lets the end be given too, though the start is enough to find it.
	if err := w.SkipUntil(); err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	i := slices.IndexFunc(me.Vacations, func(v store.Span) bool { return v.To.After(tx.Now) && v.To.After(day) })
	switch {
	case dated && (i < 0 || me.Vacations[i].From.Sub(day) >= clock.Day):
		return command.Wrong("You have no vacation booked for that day. VACATION lists those that you have.")
	case i < 0:
		return command.Wrong("You have no vacation booked.")
	case me.Vacations[i].From.Before(tx.Now):
		me.Vacations[i].To = tx.Now.UTC()
	default:
		me.Vacations = slices.Delete(me.Vacations, i, i+1)
	}
	return nil
}
