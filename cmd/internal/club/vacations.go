package club

import (
	"cmp"
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// vacationLeft is what remains of a calendar year's allowance. It is negative if that is overdrawn.
func (m *Meeting) vacationLeft(member store.Member, year int) time.Duration {
	left := m.Vacation
	first := time.Date(year, time.January, 1, 0, 0, 0, 0, m.Zone)
	for _, v := range member.Vacations {
		from := max(v.From.Sub(first), 0)
		to := min(v.To.Sub(first), first.AddDate(1, 0, 0).Sub(first))
		left -= max(0, to-from)
	}
	return left
}

func (m *Meeting) vacation(w *words) (err error) {
	me := m.from.Member
	me.Vacations = slices.Clone(me.Vacations)
	news := templates.Note{Kind: templates.NoteBack, Who: me.PublicName()}
	switch {
	case w.empty():
		news.Kind = ""
	case w.take("END", "OVER", "CANCEL", "OFF"):
		err = m.endVacation(w, &me)
	default:
		var span store.Span
		span, err = m.readVacation(w)
		if err == nil {
			news.Kind = templates.NoteAway
			news.At = span.From
			news.Length = span.To.Sub(span.From)
			err = m.book(&me, span)
		}
	}
	if err = cmp.Or(err, m.save(me)); err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteVacation}
	// Several commands in one letter get one list, as it stands after the last.
	m.Answer = slices.DeleteFunc(m.Answer, func(n templates.Note) bool { return n.Kind == note.Kind })
	note.Card, err = m.card(me)
	if err == nil && len(note.Card.Vacations) > 0 {
		err = m.eachSeat(me.ID, func(g Game, seat *store.Seat) error {
			if !seat.Vacant.IsZero() {
				note.Lines = append(note.Lines, g.Stored().Name)
			}
			return nil
		})
	}
	m.answer(note)
	if news.Kind == "" {
		return err
	}
	return errors.Join(err, m.tellTablemates(news))
}

// tellTablemates tells those who play with the sender, and winds their games' clocks.
// Nobody gets the news both with a name and as of an anonymous game.
func (m *Meeting) tellTablemates(news templates.Note) error {
	named, masked, err := m.tablemates(m.from.ID)
	m.tellAt(store.Bulletin, news, slices.DeleteFunc(slices.Clone(named), func(id store.MemberID) bool { return id == m.from.ID })...)
	for _, g := range masked {
		news.Who = ""
		news.Game = g.Name
		m.tellAt(store.Bulletin, news, slices.DeleteFunc(seated(g), func(id store.MemberID) bool { return id == m.from.ID || slices.Contains(named, id) })...)
	}
	return err
}

func (m *Meeting) book(me *store.Member, span store.Span) error {
	// Those of long ago touch neither an allowance nor a running clock.
	me.Vacations = slices.DeleteFunc(me.Vacations, func(v store.Span) bool { return v.To.Before(m.Now.AddDate(-2, 0, 0)) })
	for _, v := range me.Vacations {
		if v.From.Before(span.To) && span.From.Before(v.To) {
			return wrong("That overlaps a vacation that you have booked. VACATION lists it, and VACATION END with one of its dates takes it back.")
		}
	}
	before := *me
	me.Vacations = append(me.Vacations, span)
	slices.SortFunc(me.Vacations, func(a, b store.Span) int { return a.From.Compare(b.From) })
	for year := span.From.In(m.Zone).Year(); year <= span.To.In(m.Zone).Year(); year++ {
		if m.vacationLeft(*me, year) < min(0, m.vacationLeft(before, year)) {
			return wrong("You have %s of vacation left in %d. For longer, ask your opponents with PAUSE.", spelling.Length(m.vacationLeft(before, year)), year)
		}
	}
	return nil
}

// endVacation gives back what has not been taken of one: that of a date, or else the first that is not over.
func (m *Meeting) endVacation(w *words, me *store.Member) (err error) {
	day := m.Now
	dated := !w.empty()
	if dated {
		w.take("FROM", "ON")
		day, err = m.moment(w, false)
	}
	// The Judge lets the end be given too, though the start is enough to find it.
	if err == nil && w.take(untilWords...) {
		_, _, err = w.dateOrLength()
	}
	i := slices.IndexFunc(me.Vacations, func(v store.Span) bool { return v.To.After(m.Now) && v.To.After(day) })
	err = cmp.Or(err, w.end())
	switch {
	case err != nil:
		return err
	case dated && (i < 0 || me.Vacations[i].From.Sub(day) >= clock.Day):
		return wrong("You have no vacation booked for that day. VACATION lists those that you have.")
	case i < 0:
		return wrong("You have no vacation booked.")
	case me.Vacations[i].From.Before(m.Now):
		me.Vacations[i].To = m.Now.UTC()
	default:
		me.Vacations = slices.Delete(me.Vacations, i, i+1)
	}
	return nil
}
