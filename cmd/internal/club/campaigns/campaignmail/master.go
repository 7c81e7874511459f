package campaignmail

import (
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// checkOpen refuses a command that needs the turn to be taking orders.
func (l *letter) checkOpen() error {
	switch {
	case l.c.Stage == store.Gathering:
		return command.Wrong("The first turn has yet to open. START opens it.")
	case l.c.Stage == store.Previewing:
		return command.Wrong("A preview of turn %d is waiting. SEND it or DISCARD it first.", l.c.Turn)
	case l.c.Stage != store.TakingOrders || l.c.Job.Rerun != "":
		return command.Wrong("Orders for turn %d have closed, and it is being worked out.", l.c.Turn)
	}
	return nil
}

func run(l *letter, c Command) error {
	if err := noMore(c); err != nil {
		return err
	}
	if err := l.checkOpen(); err != nil {
		return err
	}
	return campaigns.Close(l.c)
}

// preview runs one turn so, or says whether all are.
func preview(l *letter, c Command) error {
	w := command.WordsOf(c.Words...)
	switch {
	case w.Take("ON", "ALWAYS"):
		l.c.Terms.Preview = true
	case w.Take("OFF", "NEVER"):
		l.c.Terms.Preview = false
	case !w.Empty():
		return command.Wrong("PREVIEW alone runs this turn for you to look at. PREVIEW ON or OFF says whether every turn waits for that.")
	default:
		err := run(l, c)
		l.c.Job.Preview = true
		return err
	}
	return nil
}

func send(l *letter, c Command) error {
	if err := noMore(c); err != nil {
		return err
	}
	if l.redrafted {
		l.answer().Letter.Ignored = append(l.answer().Letter.Ignored, c.Typed+" (you must first see who will get what)")
		return nil
	}
	draft, err := l.c.Draft()
	switch {
	case err != nil:
		return err
	case l.c.Stage == store.Sending:
		return command.Wrong("The reports are being sent already.")
	case draft != nil && l.Key < draft.ShownKey:
		return command.Wrong("SEND must be in reply to the letter that shows who will get what, or a later one. STATUS shows that again.")
	case draft != nil && l.c.Stage == store.TakingOrders:
		return command.Wrong("Orders can still be changed, so you may not have seen the last. RUN closes them, and sends them all to you.")
	}
	l.answer().Letter.Done = append(l.answer().Letter.Done, c.Typed)
	return campaigns.Approve(l.c)
}

func discard(l *letter, c Command) error {
	if err := noMore(c); err != nil {
		return err
	}
	return campaigns.Discard(l.c)
}

func rerun(l *letter, c Command) error {
	if err := l.checkOpen(); err != nil {
		return err
	}
	if err := campaigns.CheckRerun(l.c); err != nil {
		return err
	}
	if c.Text == nil || len(c.Words) > 0 {
		return command.Wrong("After RERUN, write a colon and the reason, which every player will read.")
	}
	l.c.Job = store.TurnJob{Rerun: c.Text[0]}
	return nil
}

func notice(l *letter, c Command) error {
	const mostBytes = 4 << 10
	switch {
	case len(c.Words) == 1 && strings.EqualFold(c.Words[0], "NONE"):
	case len(c.Words) > 0 || c.Text == nil:
		return command.Wrong("After NOTICE, write a colon and the text, or NONE.")
	case len(strings.Join(c.Text, "\n")) > mostBytes:
		return command.Wrong("A notice can be at most %s.", spelling.Size(mostBytes))
	}
	l.c.Notice = c.Text
	return nil
}

func resend(l *letter, c Command) error {
	seats, err := l.findInPlay(c, c.Words[:min(1, len(c.Words))])
	if err != nil {
		return err
	}
	c.Words = c.Words[1:]
	return l.resendTo(seats[0].Role, c)
}

func deadline(l *letter, c Command) error {
	if err := l.checkOpen(); err != nil {
		return err
	}
	w := command.WordsOf(c.Words...)
	when, err := w.Deadline(l.c.Tx.Calendar())
	switch {
	case err != nil:
		return err
	case !w.Empty():
		return command.Wrong("%q is not understood in a date.", w.Peek())
	case !when.After(l.c.Tx.Now):
		return command.Wrong("That time has passed. RUN closes the orders now.")
	}
	l.moveDeadline(when)
	return nil
}

func (l *letter) moveDeadline(when time.Time) {
	l.c.SetDeadline(when)
	l.announceDeadline()
}

// announceDeadline tells the players once, however many of a letter's commands concern it.
func (l *letter) announceDeadline() {
	if l.c.Tx.Count("news of the deadline") == 1 {
		l.c.Announce(templates.Note{Kind: templates.NoteCampaignDeadline})
	}
}

func pause(l *letter, c Command) error {
	if err := l.checkOpen(); err != nil {
		return err
	}
	if l.c.Clock.Paused {
		return command.Wrong("The campaign is paused already.")
	}
	l.c.Clock.Paused = true
	l.announceDeadline()
	return noMore(c)
}

func resume(l *letter, c Command) error {
	if !l.c.Clock.Paused {
		return command.Wrong("The campaign is not paused.")
	}
	soonest := clock.SoonestDeadline(l.c.Terms, l.c.Tx.Now)
	l.moveDeadline(slices.MaxFunc([]time.Time{soonest, l.c.Clock.Deadline}, time.Time.Compare))
	return noMore(c)
}

// replace puts some seats on offer.
func replace(l *letter, c Command) error {
	seats, err := l.findInPlay(c, c.Words)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if seat.Member == 0 {
			return command.Wrong("Nobody plays %s, which is on offer already.", seat.Role)
		}
		l.c.Tx.Tell(templates.Note{Kind: templates.NoteCampaignTaken, Game: l.c.Name, Role: seat.Role}, seat.Member)
		if err := campaigns.Vacate(l.c, seat); err != nil {
			return err
		}
	}
	return nil
}

// end finishes the campaign now or, if there are reports waiting, with those.
func end(l *letter, c Command) error {
	if c.Text == nil || len(c.Words) > 0 {
		return command.Wrong("After END CAMPAIGN, write a colon and the result, which everyone will read.")
	}
	draft, err := l.c.Draft()
	switch {
	case err != nil:
		return err
	case draft == nil:
		return campaigns.End(l.c, c.Text[0])
	case l.c.Stage == store.Sending:
		return command.Wrong("To end the campaign with these reports, send END CAMPAIGN first, and SEND in your next letter.")
	}
	draft.Result = c.Text[0]
	l.redrafted = true
	return campaigns.KeepDraft(l.c, *draft)
}
