package campaignmail

import (
	"cmp"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func help(l *letter, c Command) error {
	answer := &l.answer().Letter
	answer.Help = true
	if topic, _ := command.HelpTopic(append([]string{"HELP"}, c.Words...)); topic != "" {
		answer.Topics = append(answer.Topics, topic)
	}
	return nil
}

func status(l *letter, _ Command) error {
	seat, err := l.seat()
	if err != nil {
		return err
	}
	if !seat.IsMaster() {
		if l.answer().Letter.Orders != nil {
			return nil
		}
		return campaigns.ShowHeldOrders(l.c, seat)
	}
	if err := campaigns.ShowRoster(l.c, seat); err != nil {
		return err
	}
	if err := campaigns.ShowDesk(l.c); err != nil || l.c.Tx.Sender.Host {
		return err // The rest is the master's secret.
	}
	if err := campaigns.ShowRolls(l.c); err != nil {
		return err
	}
	if err := campaigns.ShowMessages(l.c); err != nil {
		return err
	}
	return campaigns.ShowDraft(l.c)
}

func sendRecord(l *letter, c Command) error {
	l.answer().Draft.Record = true
	return noMore(c)
}

func listSeats(l *letter, c Command) error {
	seat, err := l.seat()
	if err != nil {
		return err
	}
	if err := noMore(c); err != nil {
		return err
	}
	return campaigns.ShowRoster(l.c, seat)
}

func report(l *letter, c Command) error {
	if l.answer().Letter.Report != nil {
		return command.Wrong("One letter can ask for one report.")
	}
	return l.resendTo(l.From.Role, c)
}

// resendTo sends a seat its report of the turn that a command names, or its newest.
func (l *letter) resendTo(role engine.Role, c Command) (err error) {
	turn := l.c.LastPlayed()
	if len(c.Words) > 0 {
		turn, err = number(c, "the number of a turn")
		if err != nil {
			return err
		}
	}
	found, err := campaigns.Resend(l.c, role, turn)
	if err == nil && !found {
		return command.Wrong("The seat %s has no report of turn %d. The last turn that was played is %d.", role, max(0, turn), max(0, l.c.LastPlayed()))
	}
	return err
}

func final(l *letter, c Command) error {
	seat, err := l.seat()
	if err != nil {
		return err
	}
	// Orders that were sent back are final as soon as they are sent again.
	if l.c.Stage == store.Closed && l.Orders != nil {
		return nil
	}
	if err := campaigns.CheckTakesOrders(l.c, seat); err != nil {
		return err
	}
	if seat.Orders == nil && l.Orders == nil {
		return command.Wrong("You have no orders for this turn. Send them with FINAL or, to give none, send ORDERS and END ORDERS with nothing between.")
	}
	seat.Final = true
	l.c.Clock.AnyFinal = true
	if err := l.c.PutSeat(seat); err != nil {
		return err
	}
	return noMore(c)
}

func notFinal(l *letter, c Command) error {
	if err := l.c.ChangeSeat(l.From.Role, func(seat *store.CampaignSeat) { seat.Final = false }); err != nil {
		return err
	}
	return noMore(c)
}

func resign(l *letter, c Command) error {
	seat, err := l.seat()
	switch {
	case err != nil:
		return err
	case len(c.Words) > 0:
		return command.Wrong("To give up your seat, write RESIGN alone on its line. An order for the game goes among your orders.")
	case seat.Out || seat.Member == 0:
		return command.Wrong("You are out of this campaign already.")
	}
	l.c.Tx.Answer(templates.Note{Kind: templates.NoteCampaignResigned, Game: l.c.Name, Role: seat.Role})
	return campaigns.Vacate(l.c, seat)
}

func handOver(l *letter, c Command) error {
	seat, err := l.seat()
	if err != nil {
		return err
	}
	w := command.WordsOf(c.Words...)
	w.Take("TO")
	if w.Empty() || seat.Out || l.c.Tx.Sender.Host {
		return command.Wrong("HANDOVER needs a seat of your own that is in play, and the name of the member who is to have it.")
	}
	heir, err := directory.TakeLast(l.c.Tx, w)
	if err != nil {
		return err
	}
	if err := l.c.Tx.Spend("HANDOVER commands", 1); err != nil {
		return err
	}
	return campaigns.HandOver(l.c, seat, heir)
}

// mostPressBytes is for one message, and mostPress is how many a player's letter may have.
const mostPressBytes, mostPress = 16 << 10, 20

func press(l *letter, c Command) error {
	from, err := l.seat()
	switch {
	case err != nil:
		return err
	case c.Text == nil:
		return command.Wrong("This press is empty. Write its text after a colon, as in PRESS all: We want peace.")
	case len(strings.Join(c.Text, "\n")) > mostPressBytes:
		return command.Wrong("One piece of press can be at most %s.", spelling.Size(mostPressBytes))
	case from.Out && l.c.Stage != store.Over:
		return command.Wrong("An eliminated seat can send no press until the campaign is over.")
	}
	if !from.IsMaster() {
		if err := l.c.Tx.Spend("pieces of press", mostPress); err != nil {
			return err
		}
	}
	to, err := l.pressReaders(from, c)
	if err != nil {
		return err
	}
	waits, err := campaigns.SendPress(l.c, from, to, c.Text)
	if err != nil {
		return err
	}
	note := templates.Note{Kind: templates.NoteCampaignPressed, Name: cmp.Or(engine.JoinRoles(to), "everyone"), Lines: c.Text, Sealed: waits}
	note.Name = strings.ReplaceAll(note.Name, string(campaign.Master), "the "+l.c.MasterTitle())
	l.answer().Add(note)
	return nil
}

// pressReaders returns nil for everyone.
func (l *letter) pressReaders(from store.CampaignSeat, c Command) (to []engine.Role, err error) {
	w := command.WordsOf(c.Words...)
	w.Take("TO")
	names := namesIn(w.All())
	if len(names) == 1 && strings.EqualFold(names[0], string(campaign.Everyone)) {
		return nil, nil
	}
	for _, name := range names {
		roles, err := l.pressRoles(from, name)
		if err != nil {
			return nil, err
		}
		to = append(to, roles...)
	}
	to = slices.DeleteFunc(to, func(role engine.Role) bool { return role == from.Role })
	if len(to) == 0 {
		return nil, command.Wrong("After PRESS, name some other seats, or ALL, or %s.", strings.ToUpper(l.c.MasterTitle()))
	}
	slices.SortFunc(to, campaign.CompareSeats)
	return slices.Compact(to), nil
}

// pressRoles returns those that one word names. A player can name only their own side, or they would learn who is on another.
func (l *letter) pressRoles(from store.CampaignSeat, name string) (roles []engine.Role, err error) {
	if campaign.NamesMaster(name) {
		master, err := l.c.Seat(campaign.Master)
		if err == nil && master.Member == 0 {
			err = command.Wrong("This campaign has no %s of its own. APPEAL writes to the club's master.", l.c.MasterTitle())
		}
		return []engine.Role{campaign.Master}, err
	}
	side := engine.Role(strings.ToLower(name))
	if !l.c.HasSeat(side) && (from.Side == side || from.IsMaster()) {
		seats, err := l.c.Players()
		for _, seat := range seats {
			if seat.Side == side && !seat.Out {
				roles = append(roles, seat.Role)
			}
		}
		if err != nil || roles != nil {
			return roles, err
		}
	}
	seat, err := l.findSeat(name)
	if err == nil && seat.Member == 0 {
		err = command.Wrong("Nobody plays %s at present.", seat.Role)
	}
	return []engine.Role{seat.Role}, err
}
