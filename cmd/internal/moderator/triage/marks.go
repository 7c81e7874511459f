package triage

import (
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/moderator/request"
	"github.com/induna/induna/cmd/internal/replykey"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
)

// Relays, forwarding rules and groups put the marks of lists and programs on people's letters, and
// their users cannot stop them. This file tells such letters from the mail that the marks are meant for.

// weighMarks takes a letter for a person's after all, if what it shows of one outweighs its marks.
func (id Identifier) weighMarks(in *Incoming, f *Facts) (err error) {
	marks := f.Letter.Marks
	if marks == nil || strings.EqualFold(f.Letter.From, id.Address) {
		return nil
	}
	var personal bool
	switch {
	case f.Released:
		personal = true // It was weighed before it was held.
	case !marks.Automatic && names(marks.Addresses, id.Address):
		personal = true // The list is the club's own address, so every letter has its marks.
	case f.Key.ForCampaign():
		personal, err = id.campaignerWrote(in, f.Key.Campaign)
	case f.Key.ForSeat():
		personal, err = id.playerWrote(in, f.Key.Seat)
	default:
		personal, err = id.memberWrote(f.Letter, f.Key)
	}
	f.Automatic = !personal
	return err
}

// playerWrote reports whether a marked letter is from a seat's holder, and asks for something.
func (id Identifier) playerWrote(in *Incoming, key store.KeyRef) (bool, error) {
	s, err := id.findSeat(key.SeatRef)
	if err != nil || !s.Holder.Has(in.Letter.From) {
		return false, err
	}
	l, err := id.letterFor(in, s)
	if err != nil {
		return false, err
	}
	automatic := in.Letter.Marks.Automatic
	if automatic && (l.Forged || key.Number < s.Game.Seat(s.Role).Floor) {
		return false, nil
	}
	r := id.requestOf(in, s, l)
	if !automatic && (!l.Readable() || len(r.Files) > 0) {
		return true, nil
	}
	if len(r.Press) > 0 || slices.ContainsFunc(r.Orders.Orders(), hasSeveralWords) {
		return true, nil
	}
	// What is left may be chance: "Status: Open", "Help Desk" or "Done" in a responder's letter.
	attempted := len(r.Orders.With(engine.Wrong)) > 0 || r.Muddled || r.Unread.Mistakes != nil
	assents := r.Assent() != command.Silent
	asks := r.NeedsSeat() || len(r.Commands)+len(r.Orders.With(engine.Query)) > 0 || attempted || assents
	if asks && !automatic {
		return true, nil
	}
	// A game ignores "Yes", which may still confirm orders that are held.
	if assents && command.AssentOf(r.Typed[0]) != command.Silent {
		return true, nil
	}
	return (asks || r.Help || r.Rules) && comesToThePoint(r.Typed, r.Ignored), nil
}

// memberWrote reports whether a marked letter that has no seat's key holds commands which a person meant.
func (id Identifier) memberWrote(l message.Letter, key replykey.Found) (bool, error) {
	// With no key, all that gets through is a newcomer whose relay marks every letter.
	if !key.Club && (l.Marks.List || l.Marks.Automatic) {
		return false, nil
	}
	r, err := request.ReadForClub(l, id.Rules, id.Scenarios)
	if err != nil {
		return false, err
	}
	direct := comesToThePoint(r.Typed, r.Ignored)
	assents := r.Assent != command.Silent
	switch {
	case !key.Club:
		return direct && r.Has("REGISTER"), nil
	case l.Marks.Automatic && l.Forged:
		return false, nil
	case !l.Marks.Automatic && (request.SurelyCommands(r.Reading) || assents || !l.Readable()):
		return true, nil
	}
	asks := r.Commands != nil || r.Wrong != nil || r.Asks || assents
	return direct && asks, nil
}

func hasSeveralWords(line string) bool { return len(spelling.Words(line)) > 1 }

// comesToThePoint reports whether a letter's first line, after any greeting, was heeded. A responder starts with prose.
func comesToThePoint(typed, ignored []string) bool {
	const longestGreeting = 3
	lines := request.Heeded(typed, nil)
	asks := request.Heeded(typed, ignored)
	if len(asks) == 0 {
		return false
	}
	greeting := len(spelling.Words(lines[0])) <= longestGreeting && !strings.ContainsAny(lines[0], "0123456789#")
	if greeting && lines[0] != asks[0] {
		lines = lines[1:]
	}
	return lines[0] == asks[0]
}
