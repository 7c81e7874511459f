package campaignmail

import (
	"errors"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/campaigns"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

func collect(l *letter, c Command) error {
	if err := noMore(c); err != nil {
		return err
	}
	return campaigns.ShowOrders(l.c)
}

// returnOrders asks some seats for new ones, even after the deadline. Those that they had stand until then.
func returnOrders(l *letter, c Command) error {
	seats, err := l.findInPlay(c, c.Words)
	switch {
	case err != nil:
		return err
	case c.Text == nil:
		return command.Wrong("After RETURN and a seat, write a colon and what is wrong with its orders.")
	case l.c.Stage != store.TakingOrders && l.c.Stage != store.Closed:
		return command.Wrong("There are no orders to send back just now.")
	}
	for _, seat := range seats {
		seat.Returned = true
		seat.Final = false
		seat.LastLetter = engine.Digest{}
		if err := l.c.PutSeat(seat); err != nil {
			return err
		}
		l.c.Urgent(seat.Role).Add(templates.Note{Kind: templates.NoteCampaignReturned, Lines: c.Text})
		if err := campaigns.ShowHeldOrders(l.c, seat); err != nil {
			return err
		}
	}
	return nil
}

func readName(word string) (engine.Role, error) {
	role, err := campaign.ReadSeat(word)
	if err != nil {
		return "", command.Wrong("%s.", spelling.Capitalise(err.Error()))
	}
	return role, nil
}

// addPositions makes seats for members to take.
func addPositions(l *letter, c Command) error {
	var seats []campaigns.NewSeat
	for _, name := range namesIn(strings.Join(c.Words, " ")) {
		role, err := readName(name)
		if err != nil {
			return err
		}
		seats = append(seats, campaigns.NewSeat{Role: role})
	}
	if seats == nil {
		return command.Wrong("After POSITIONS, name the seats, with one word for each.")
	}
	return campaigns.AddSeats(l.c, seats...)
}

// headAndSeats reads a command such as "SIDE allies: wellington, picton". The head is empty if it is NONE.
func (l *letter) headAndSeats(c Command, example string) (head engine.Role, seats []store.CampaignSeat, err error) {
	if len(c.Words) != 1 || c.Text == nil {
		return "", nil, command.Wrong("%s is written like this: %s", c.verb.name, example)
	}
	seats, err = l.findInPlay(c, c.Text)
	if err != nil || strings.EqualFold(c.Words[0], "NONE") {
		return "", seats, err
	}
	head, err = readName(c.Words[0])
	return head, seats, err
}

// rearranged has the umpire shown the seats again, and any draft, whose readers may have changed.
func (l *letter) rearranged() error {
	draft, err := l.c.Draft()
	if err != nil {
		return err
	}
	if l.c.Stage == store.Sending {
		return command.Wrong("The reports are being sent. Send this again once they have gone.")
	}
	l.redrafted = l.redrafted || draft != nil
	return listSeats(l, Command{})
}

func setSide(l *letter, c Command) error {
	side, seats, err := l.headAndSeats(c, "SIDE allies: wellington, picton")
	if err != nil {
		return err
	}
	if l.c.HasSeat(side) {
		return command.Wrong("There is a seat called %s, so a side cannot be.", side)
	}
	for _, seat := range seats {
		if err := l.changeSide(seat, side); err != nil {
			return err
		}
	}
	return l.rearranged()
}

// changeSide takes a seat that goes over to another side out of its chain of command, so that no copy crosses the lines.
func (l *letter) changeSide(seat store.CampaignSeat, side engine.Role) error {
	if seat.Side != "" && seat.Side != side {
		seat.Superior = ""
		all, err := l.c.Players()
		if err != nil {
			return err
		}
		for _, other := range all {
			if other.Superior != seat.Role {
				continue
			}
			other.Superior = ""
			if err := l.c.PutSeat(other); err != nil {
				return err
			}
		}
	}
	seat.Side = side
	return l.c.PutSeat(seat)
}

func setCommand(l *letter, c Command) error {
	superior, seats, err := l.headAndSeats(c, "COMMAND wellington: picton, uxbridge")
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if err := l.checkChain(superior, seat); err != nil {
			return err
		}
		seat.Superior = superior
		if err := l.c.PutSeat(seat); err != nil {
			return err
		}
	}
	return l.rearranged()
}

func (l *letter) checkChain(superior engine.Role, subordinate store.CampaignSeat) error {
	for above := superior; above != ""; {
		seat, err := l.findSeat(string(above))
		switch {
		case err != nil:
			return err
		case seat.Role == subordinate.Role:
			return command.Wrong("%s cannot be under %s, who would then be under %[1]s.", subordinate.Role, superior)
		case seat.Side != subordinate.Side:
			return command.Wrong("%s and %s are not on the same side, and a superior gets copies of reports.", seat.Role, subordinate.Role)
		}
		above = seat.Superior
	}
	return nil
}

func eliminate(l *letter, c Command) error {
	seats, err := l.findInPlay(c, c.Words)
	if err != nil {
		return err
	}
	for _, seat := range seats {
		if err := campaigns.Eliminate(l.c, &seat); err != nil {
			return err
		}
		seat.Orders = nil
		if err := l.c.PutSeat(seat); err != nil {
			return err
		}
		l.c.Mail(seat.Role).Add(templates.Note{Kind: templates.NoteCampaignEliminated})
	}
	return l.rearranged()
}

func roll(l *letter, c Command) error { return campaigns.Roll(l.c, strings.Join(c.Words, " ")) }

func reveal(l *letter, c Command) error {
	n, err := number(c, "the number of a roll")
	if err != nil {
		return err
	}
	return campaigns.Reveal(l.c, n)
}

func (l *letter) heldMessage(c Command) (store.CampaignMessage, error) {
	n, err := number(c, "the number of a message")
	if err != nil {
		return store.CampaignMessage{}, err
	}
	m, err := l.c.Tx.Store.CampaignMessages().Get(l.c.Name, n)
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return m, err
	}
	if !m.Held {
		return m, command.Wrong("No message %d is held. STATUS lists those that are.", n)
	}
	return m, nil
}

func deliver(l *letter, c Command) error {
	m, err := l.heldMessage(c)
	if err != nil {
		return err
	}
	return campaigns.Deliver(l.c, m)
}

// delay reads "DELAY 7 BY 2 TURNS". With no BY, it is by one.
func delay(l *letter, c Command) error {
	const mostTurns = 100
	turns := 1
	if by := slices.IndexFunc(c.Words, func(word string) bool { return strings.EqualFold(word, "BY") }); by >= 0 {
		w := command.WordsOf(c.Words[by+1:]...)
		turns, _ = w.Number()
		w.Take("TURN", "TURNS")
		if turns < 1 || turns > mostTurns || !w.Empty() {
			return command.Wrong("After BY, write a number of turns from 1 to %d.", mostTurns)
		}
		c.Words = c.Words[:by]
	}
	m, err := l.heldMessage(c)
	if err != nil {
		return err
	}
	m.Due += turns
	return l.c.Tx.Store.CampaignMessages().Put(m)
}

// stop sees that a message never arrives. Its writer is not told.
func stop(l *letter, c Command) error {
	m, err := l.heldMessage(c)
	if err != nil {
		return err
	}
	m.Held = false
	m.Waiting = false
	return l.c.Tx.Store.CampaignMessages().Put(m)
}
