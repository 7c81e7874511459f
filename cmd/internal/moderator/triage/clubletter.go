package triage

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator/confirm"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/store"
)

// identifyClubLetter reads a letter that has a member's key, that of a request to confirm, or none.
func (id Identifier) identifyClubLetter(in *Incoming, f *Facts) error {
	if f.Key.Club && !f.Proven() {
		return nil
	}
	if f.Key.Club {
		if err := id.recall(&f.Letter, f.Sender, ""); err != nil {
			return err
		}
		if err := id.checkRate(f); err != nil || f.OverRate {
			return err
		}
	}
	r, err := request.ReadForClub(f.Letter, id.Rules, id.Scenarios)
	if err != nil {
		return err
	}
	c := &Club{Request: r, Guest: id.Practice && (id.Open || f.Sender.Membership == store.Active)}
	f.Club = c

	f.Confirmation = confirm.JudgeCommands(f.Key.Pending, f.Letter, r, f.Sender)
	switch {
	case f.Confirmation.Verdict == confirm.Confirmed:
		c.Request.Commands, c.ReadBack = confirm.WithCommands(*f.Key.Pending, r.Commands)
	case f.Key.Club && f.Key.Pending == nil && r.Commands == nil:
		// A bare yes or no answers a challenge, if the subject is that of one.
		c.Request.Commands = command.Answering(f.Letter.Subject, r.Assent)
	}
	c.Delivery = id.Tx.Sign(fmt.Sprintf("delivery %s %q %q", f.Letter.From, f.OwnID(), c.Request.Lines()))
	c.SecondCopy = id.wasObeyed(f.Letter, c.Delivery)

	if f.Key.Pending != nil || f.Letter.Forged || !f.Letter.Readable() {
		return nil
	}
	if err := id.readForLikelySeat(in, f); err != nil {
		return err
	}
	return id.readForLesson(f)
}

// readForLikelySeat reads the letter again for the game that its sender may have meant, in case it is orders that have lost their key.
func (id Identifier) readForLikelySeat(in *Incoming, f *Facts) error {
	r := f.Club.Request
	ref, _, err := LikelySeat(id.Tx, f.Sender, r.Games)
	if err != nil || ref.Game == "" {
		return err
	}
	s, err := id.findSeat(ref)
	if err != nil {
		return err
	}
	l := f.Letter
	// A file that comes with the club's commands is for no game, unless one is named.
	if s.Game.About.Relays && (r.Commands == nil || names(r.Games, ref.Game)) {
		l = in.WithFiles(id.Limits)
	}
	s.Request = id.requestOf(in, s, l)
	s.Boxes = l.Boxes
	f.Seat = s
	return nil
}

func names(list []string, name string) bool {
	return slices.ContainsFunc(list, func(other string) bool { return strings.EqualFold(other, name) })
}

// LikelySeat finds the one seat that a member can mean: theirs in a game that is named or, if none
// is, in their only running game. It is empty if there is no one such seat. Their running games are listed too.
func LikelySeat(tx *store.Tx, member store.Member, named []string) (seat store.SeatRef, running []string, err error) {
	if member.ID == 0 || member.Membership == store.Banned {
		return seat, nil, nil
	}
	likely, err := tx.Seats().HeldBy(member.ID)
	if err != nil {
		return seat, nil, fmt.Errorf("reading the sender's seats: %w", err)
	}
	for _, ref := range likely {
		running = append(running, ref.Game)
	}
	// A subject's other tags, such as [EXTERNAL], name no game.
	named = slices.DeleteFunc(slices.Clone(named), func(name string) bool { return !tx.Games().Has(name) })
	if len(named) > 0 {
		likely = nil
	}
	for _, name := range named {
		g, err := gametx.Find(tx, name)
		if err != nil {
			return seat, nil, err
		}
		for _, held := range g.Seats {
			if held.Member == member.ID {
				likely = append(likely, store.SeatRef{Game: g.Name, Role: held.Role})
			}
		}
	}
	likely = slices.Compact(likely)
	if len(likely) == 1 {
		seat = likely[0]
	}
	return seat, slices.Compact(running), nil
}
