package campaignmail

import (
	"cmp"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// A change to the terms holds from the next turn, whose letters give the new ones.
func (l *letter) termsChanged(format string, args ...any) error {
	l.answer().Letter.ShowTerms = true
	if l.c.Stage == store.Gathering {
		return nil
	}
	return l.c.Intervene(format, args...)
}

func setTitle(l *letter, c Command) error {
	const longest = 60
	title := strings.Join(c.Words, " ")
	if title == "" || utf8.RuneCountInString(title) > longest {
		return command.Wrong("After TITLE, write one of up to %d letters.", longest)
	}
	l.c.Title = campaigns.Publishable(title)
	return nil
}

// setSeats lists the seats, or says up to how many there may be.
func setSeats(l *letter, c Command) error {
	if len(c.Words) == 0 {
		return listSeats(l, c)
	}
	seats, err := number(c, "how many there may be, or 0 to let nobody else join")
	if err != nil {
		return err
	}
	if seats > campaign.MostSeats {
		return command.Wrong("A campaign can have at most %d seats.", campaign.MostSeats)
	}
	l.c.Terms.Seats = seats
	l.answer().Letter.ShowTerms = true
	return nil
}

func setPace(l *letter, c Command) error {
	w := command.WordsOf(c.Words...)
	pace, err := w.Length(time.Hour, 90*clock.Day)
	if err != nil {
		return err
	}
	if !w.Empty() {
		return command.Wrong("After PACE, write one length of time, such as 7 days.")
	}
	l.c.Terms.Pace = pace
	l.c.Terms.Schedule = ""
	return l.termsChanged("set the time for each turn to %s.", spelling.Length(pace))
}

func setSchedule(l *letter, c Command) error {
	schedule, err := clock.ParseSchedule(strings.Join(c.Words, " "), l.c.Tx.Calendar().Zone)
	if err != nil {
		return command.Wrong("%v", err)
	}
	l.c.Terms.Schedule = schedule.String()
	// The present deadline stands, unless it has become a holiday.
	if l.c.Stage == store.TakingOrders && !l.c.Clock.Paused && schedule.IsHoliday(l.c.Clock.Deadline) {
		l.moveDeadline(schedule.Next(l.c.Clock.Deadline))
	}
	return l.termsChanged("set the deadlines to %s.", schedule)
}

func setEarly(l *letter, c Command) error {
	w := command.WordsOf(c.Words...)
	if err := w.Early(&l.c.Terms.Timing); err != nil {
		return err
	}
	if !w.Empty() {
		return command.Wrong("%q is not understood after EARLY.", w.Peek())
	}
	if l.c.Terms.NeverEarly {
		return l.termsChanged("ruled that no turn is worked out before its deadline.")
	}
	return l.termsChanged("ruled that a turn can be worked out early, once all orders are final.")
}

func setTurns(l *letter, c Command) error {
	if command.WordsOf(c.Words...).Take("OPEN", "NONE") {
		l.c.Terms.LastTurn = 0
		return l.termsChanged("made the campaign open-ended.")
	}
	last, err := number(c, "the number of the last, or OPEN")
	if err != nil {
		return err
	}
	if last < max(1, l.c.Turn) {
		return command.Wrong("The last turn cannot be before turn %d.", max(1, l.c.Turn))
	}
	l.c.Terms.LastTurn = last
	return l.termsChanged("ruled that turn %d is the last.", last)
}

func setMessages(l *letter, c Command) error {
	rule, turns, err := campaigns.ReadMessageRule(c.Words, l.c.Umpired())
	if err != nil {
		return err
	}
	opensMail := rule == store.ReadMessages || rule == store.HeldMessages
	wasPrivate := l.c.Terms.Messages == store.FreeMessages
	l.c.Terms.Messages = rule
	l.c.Terms.MessageTurns = turns
	// Nobody may be left believing that their press is private.
	if opensMail && wasPrivate {
		for _, role := range l.c.Listed(store.SeatsInPlay) {
			l.c.Urgent(role).Letter.ShowTerms = true
		}
	}
	return l.termsChanged("changed the terms for press to %s.", cmp.Or(rule, "free"))
}
