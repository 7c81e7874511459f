package campaignmail

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
)

// Letter is a request, with what is known of the letter that made it.
type Letter struct {
	Request
	From store.SeatRef
	// Key numbers the key that it had. If it had its faction's password instead, that is the seat's current one.
	Key        int
	ByPassword bool
	Received   time.Time
	// Gist is the same for a repeat of it.
	Gist engine.Digest
	// Staged are its reports, if it Posts any, unless StagingError says why not.
	Staged       *campaigns.Posting
	StagingError error
}

// letter is a Letter that is being obeyed.
type letter struct {
	Letter
	c *campaigns.Campaign
	// redrafted is true if it has changed who will get what, so that the umpire must look again before SEND.
	redrafted bool
	wrong     []engine.Line
}

// mostCommands keeps a letter's transaction short. There is room to place each seat of a large umpired campaign.
const mostCommands = 200

// Obey carries out a letter, and returns its mistakes. It goes on past one, so that one answer can name them all.
func Obey(tx *clubtx.Tx, in Letter) (wrong []engine.Line, err error) {
	l := &letter{Letter: in, wrong: slices.Clone(in.Wrong)}
	err = campaigns.Update(tx, in.From.Game, func(c *campaigns.Campaign) error {
		l.c = c
		l.answer().Letter.Ignored = l.Ignored
		l.answer().Letter.Trial = l.Trial
		if len(l.Commands) > mostCommands {
			return l.try(l.Commands[mostCommands].Typed, command.Wrong("One letter can have at most %d commands.", mostCommands))
		}
		if err := l.try("Your orders", l.takeOrders()); err != nil {
			return err
		}
		if err := l.try("Your reports", l.takeReports()); err != nil {
			return err
		}
		if err := l.runCommands(); err != nil {
			return err
		}
		return l.finish()
	})
	return l.wrong, err
}

// try notes a mistake against some words of the letter, and returns any other error.
func (l *letter) try(typed string, err error) error {
	mistake, is := errors.AsType[command.Mistake](err)
	if !is {
		return err
	}
	l.wrong = append(l.wrong, engine.Line{Text: typed, Verdict: engine.Wrong, Note: mistake.Reason, Suggestion: mistake.Suggestion})
	return nil
}

func (l *letter) answer() *clubtx.CampaignMail { return l.c.Mail(l.From.Role) }

func (l *letter) seat() (store.CampaignSeat, error) { return l.c.Seat(l.From.Role) }

func (l *letter) runCommands() error {
	for _, last := range []bool{false, true} {
		for _, c := range l.Commands {
			if c.verb.last != last || l.Trial && !c.verb.asks {
				continue
			}
			if err := l.try(c.Typed, l.runCommand(c)); err != nil {
				return fmt.Errorf("carrying out %s: %w", c.verb.name, err)
			}
		}
	}
	return nil
}

func (l *letter) runCommand(c Command) error {
	v := c.verb
	switch {
	case v.name == "RERUN" && l.c.Umpired():
		return command.Wrong("RERUN is for %s. To correct a report that has gone, write to its seat with PRESS.", v.only)
	case !v.isFor(l.c.Umpired()):
		return command.Wrong("%s is for %s.", v.name, v.only)
	case l.ByPassword && !v.asks && !strings.HasSuffix(v.name, "FINAL"):
		return command.Wrong("A password is enough for orders, but %s must be in a reply to one of the campaign's letters.", v.name)
	case v.asks:
		return v.do(l, c)
	}
	if err := l.checkKey(v.lasting); err != nil {
		return err
	}
	// Players can still talk once it is over.
	if v.name != "PRESS" || l.c.Held {
		if err := l.c.CheckRunning(); err != nil {
			return err
		}
	}
	if err := v.do(l, c); err != nil {
		return err
	}
	if l.From.Role == campaign.Master && !slices.Contains([]string{"PRESS", "ROLL", "SEND"}, v.name) {
		l.answer().Letter.Done = append(l.answer().Letter.Done, c.Typed)
	}
	return nil
}

// checkKey refuses what was written for an earlier turn.
func (l *letter) checkKey(lasting bool) error {
	seat, err := l.seat()
	if err != nil {
		return err
	}
	// A mail server's clock is kept to the second, and may not quite agree with ours.
	writtenBefore := l.ByPassword && l.Received.Before(l.c.Clock.Opened.Add(-2*time.Second))
	if writtenBefore {
		return command.Wrong("Your letter came before turn %d opened, so it was written for the turn before.", l.c.Turn)
	}
	if l.Key >= seat.TurnKey || lasting && l.Key >= seat.TurnKey-1 {
		return nil
	}
	return command.Wrong("You replied to a letter from before the newest reports, so this may have been meant for an earlier turn. " +
		"If you mean it for this one, send it again in reply to this letter.")
}

func (l *letter) takeOrders() error {
	if l.Orders == nil {
		return nil
	}
	seat, err := l.seat()
	if err != nil {
		return err
	}
	if err := campaigns.CheckTakesOrders(l.c, seat); err != nil {
		return err
	}
	if err := l.checkKey(false); err != nil {
		return err
	}
	if err := campaigns.CheckOrders(l.c, seat, l.Orders); err != nil {
		return err
	}
	if l.Trial {
		campaigns.ShowReceipt(l.c, seat, l.Orders)
		return nil
	}
	return campaigns.HoldOrders(l.c, seat, l.Orders, l.Received)
}

func (l *letter) takeReports() error {
	if !l.Posts() || l.StagingError != nil || l.Trial {
		return l.StagingError
	}
	if err := l.checkKey(false); err != nil {
		return err
	}
	if l.Staged == nil {
		return errors.New("the letter's reports were not stored")
	}
	l.redrafted = true
	return campaigns.Post(l.c, *l.Staged)
}

// finish notes the letter in case it comes again, and shows a master how things now stand.
func (l *letter) finish() error {
	if !l.Acts() || l.wrong != nil {
		return nil
	}
	master := l.From.Role == campaign.Master
	err := l.c.ChangeSeat(l.From.Role, func(seat *store.CampaignSeat) {
		seat.LastLetter = l.Gist
		if master && !l.c.Tx.Sender.Host {
			seat.Key++ // The same again, such as another ROLL, is then no repeat.
		}
	})
	if err != nil || !master {
		return err
	}
	if l.redrafted {
		if err := campaigns.ShowDraft(l.c); err != nil {
			return err
		}
	}
	return campaigns.ShowDesk(l.c)
}

// Repeat answers a letter that is the same as its seat's last, and does nothing twice.
func Repeat(tx *clubtx.Tx, from store.SeatRef) error {
	return campaigns.Update(tx, from.Game, func(c *campaigns.Campaign) error {
		l := &letter{Letter: Letter{From: from}, c: c}
		l.answer().Letter.Repeat = true
		return status(l, Command{})
	})
}

// Refused keeps a turn from being run early with the orders that a refused letter was meant to replace.
func Refused(tx *clubtx.Tx, in Letter) error {
	return campaigns.Update(tx, in.From.Game, func(c *campaigns.Campaign) error {
		c.Urgent(in.From.Role)
		seat, err := c.Seat(in.From.Role)
		if err != nil || !seat.Final || in.Trial || in.Key < seat.TurnKey || c.Stage != store.TakingOrders {
			return err
		}
		seat.Final = false
		seat.LastLetter = engine.Digest{}
		return c.PutSeat(seat)
	})
}

// noMore refuses any words after a verb that takes none.
func noMore(c Command) error {
	if len(c.Words) > 0 {
		return command.Wrong("%s stands alone on its line.", c.verb.name)
	}
	return nil
}

// number reads the one whole number that follows a verb.
func number(c Command, what string) (int, error) {
	w := command.WordsOf(c.Words...)
	w.Take("TURN", "ROLL", "MESSAGE")
	n, found := w.Number()
	if !found || !w.Empty() {
		return 0, command.Wrong("After %s, write %s.", c.verb.name, what)
	}
	return n, nil
}

// findSeat returns the seat that a word names, by its name or else by the program's number for it.
func (l *letter) findSeat(word string) (store.CampaignSeat, error) {
	if role := engine.Role(strings.ToLower(word)); role != campaign.Master && l.c.HasSeat(role) {
		return l.c.Seat(role)
	}
	seats, err := l.c.Players()
	if err != nil {
		return store.CampaignSeat{}, err
	}
	var names []string
	for _, seat := range seats {
		if seat.ID == word {
			return seat, nil
		}
		names = append(names, string(seat.Role))
	}
	if near, found := spelling.Nearest(word, names); found {
		return store.CampaignSeat{}, command.Wrong("There is no seat called %.40q. Is it %s?", word, near)
	}
	return store.CampaignSeat{}, command.Wrong("There is no seat called %.40q. SEATS lists them.", word)
}

// findInPlay returns the seats that some words name, of which there must be at least one.
func (l *letter) findInPlay(c Command, words []string) (seats []store.CampaignSeat, err error) {
	for _, name := range namesIn(strings.Join(words, " ")) {
		seat, err := l.findSeat(name)
		if err != nil {
			return nil, err
		}
		if seat.Out {
			return nil, command.Wrong("The seat %s has been eliminated.", seat.Role)
		}
		seats = append(seats, seat)
	}
	if seats == nil {
		return nil, command.Wrong("%s needs the name of a seat. HELP gives an example.", c.verb.name)
	}
	return seats, nil
}
