package moderator

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// answerKeyless gives help and public lists to anyone who asks for them alone. All else waits to be confirmed.
func (m *Moderator) answerKeyless(tx *store.Tx, in *incoming) error {
	v, err := m.newVisit(tx, in)
	if err != nil {
		return err
	}
	// To answer junk would mail those whose addresses it forged.
	if in.Junk && (in.Forged || !v.asks && !v.Has("REGISTER") && v.member.ID == 0) {
		return errNotOurs
	}
	// In the built-in post office every sender is known, so a newcomer can play at once.
	admitted := m.Admission == club.Open || v.member.Membership == store.Active
	if m.Practice && admitted && len(v.Commands) == 1 && v.Has("PRACTICE") && v.games == nil && !in.Forged {
		v.member, err = tx.Enrol(in.From, "")
		if err != nil {
			return err
		}
		v.invited = true
		return v.do()
	}
	v.unproven = true
	if in.Forged && v.Commands != nil {
		return m.answerUnproven(tx, in, templates.Letter{Refusal: &templates.Refusal{Reason: templates.Forged}}, nil)
	}
	return v.route()
}

// allowed counts an answer to a letter that anyone could have written, unless the day's allowance is spent.
func (m *Moderator) allowed(tx *store.Tx, in *incoming) (bool, error) {
	// At the built-in post office's page every sender has logged in, and mail costs nothing.
	if m.muted || m.Practice && in.FromPage() {
		return true, nil
	}
	allowed, err := tx.Tally(m.Now(), in.From, m.KeylessPerAddress, m.KeylessInAll)
	if !allowed {
		in.outcome += "; not sent, as the day's allowance is spent"
	}
	return allowed, err
}

// answerUnproven answers a letter that anyone could have written. If its sender has a
// seat in one of the games named, or has only one game, the answer carries that seat's
// key, and otherwise a member's own: it goes to the address on record, so a forger gains nothing.
func (m *Moderator) answerUnproven(tx *store.Tx, in *incoming, letter templates.Letter, games []string) error {
	in.outcome = "answered without a key"
	if letter.Refusal != nil {
		in.outcome = "refused: " + string(letter.Refusal.Reason)
	}
	if allowed, err := m.allowed(tx, in); !allowed || err != nil {
		return err
	}
	member, errMember := senderOf(tx, in)
	seat, running, err := likelySeat(tx, member, games)
	if err = errors.Join(err, errMember); err != nil {
		return err
	}
	if seat.Game != "" {
		s, seat, err := m.sitAs(tx, seat)
		if err == nil {
			*s.letter(seat.Role) = letter
			s.unproven = true
			_, err = s.answer(seat, in.Thread)
		}
		return err
	}
	if letter.Refusal != nil {
		letter.Refusal.Games = running
	}
	// Older references could hold a key that this reader should not be handed back.
	return m.tell(tx, envelope{addressee: replyTo(tx, in, member), rank: store.Courtesy, thread: in.ownID()}, letter)
}

// senderOf returns the member whose address a letter gives, who has no ID if there is none.
func senderOf(tx *store.Tx, in *incoming) (store.Member, error) {
	member, err := tx.MemberAt(in.From)
	if errors.Is(err, store.ErrNotFound) {
		err = nil
	}
	return member, err
}

func replyTo(tx *store.Tx, in *incoming, member store.Member) addressee {
	if member.Address() == "" || member.Membership == store.Banned {
		return addressee{address: in.From}
	}
	return addresseeOf(tx, member)
}

// likelySeat finds the one seat that a member can mean: theirs in a game
// named or, if no game is named, in their only running game. Failing that, it
// returns no seat and lists the running games.
func likelySeat(tx *store.Tx, member store.Member, names []string) (seat store.SeatRef, running []string, err error) {
	if member.ID == 0 || member.Membership == store.Banned {
		return seat, nil, nil
	}
	likely, err := tx.SeatsOf(member.ID)
	for _, seat := range likely {
		running = append(running, seat.Game)
	}
	// A subject's other tags, such as [EXTERNAL], name no game.
	names = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !tx.HasGame(name) })
	if len(names) > 0 {
		likely = nil
	}
	for _, name := range names {
		g, errGame := tx.Game(name)
		for _, seat := range g.Seats {
			if seat.Member == member.ID {
				likely = append(likely, store.SeatRef{Game: g.Name, Role: seat.Role})
			}
		}
		err = errors.Join(err, errGame)
	}
	likely = slices.Compact(likely)
	if len(likely) == 1 {
		seat = likely[0]
	}
	return seat, slices.Compact(running), err
}

// holdOrders keeps a letter that is for a game but has none of its keys, and asks
// the seat's holder to confirm it. It reports false if the letter is for no game.
func (v *visit) holdOrders() (bool, error) {
	ref, _, err := likelySeat(v.tx, v.member, v.games)
	if err != nil || ref.Game == "" || v.in.Forged {
		return false, err
	}
	s, seat, err := v.sitAs(v.tx, ref)
	if err != nil {
		return false, err
	}
	// A file that comes with the club's commands is for no game, unless one is named.
	named := slices.ContainsFunc(v.games, sameAs(ref.Game))
	if named || v.Commands == nil {
		s.readFiles(v.in)
	}
	r := s.readSeatsLetter(v.in, v.in.Letter, ref.Role)
	// The club would take a BROADCAST for a master's, and ENDIF for a slip.
	meant := v.in.SignOn != "" || r.orders.Decides && (s.game.Status.Sealed || named && s.about.Relays)
	enclosed := len(r.files) > 0
	if !r.forSeat() && !enclosed && (!named || !slices.ContainsFunc(r.commands, club.Command.AboutOwnGame)) || v.Commands != nil && len(r.commands) < len(v.Commands) && !meant {
		return false, nil
	}
	if len(r.wrong) > 0 && (!s.game.Status.Sealed || r.muddled || r.unheeded.mistakes != nil) || r.orders.OutOfTurn || enclosed {
		return true, v.answerUnproven(v.tx, v.in, templates.Letter{Refusal: &templates.Refusal{Reason: templates.NoKey, Wrong: r.wrong, Typed: r.unheeded.restated(r.typed), Enclosed: enclosed}}, []string{ref.Game})
	}
	slip := v.newSlip(r.typed)
	slip.Decides = r.orders.Decides && !r.trial
	slip.Seat = (&store.KeyRef{SeatRef: ref, Number: seat.Key})
	if r.trial {
		slip.Lines = append(slip.Lines, "", "CHECK")
	}
	if kept, err := v.keep(slip); !kept || err != nil {
		return true, err
	}
	if r.unheeded.named != nil {
		s.letter(seat.Role).Receipt = &templates.Receipt{Ignored: r.unheeded.named}
	}
	s.unproven = true
	return true, s.askToConfirm(seat, slip, v.in.Thread)
}

func (s *sitting) askToConfirm(seat *store.Seat, slip store.PendingConfirmation, thread []string) error {
	s.letter(seat.Role).Notes = []templates.Note{club.Request(slip)}
	_, err := s.answer(seat, thread)
	return err
}

// newSlip gives the same code to every copy of a letter.
func (v *visit) newSlip(lines []string) store.PendingConfirmation {
	code := v.tx.Sign("slip " + cmp.Or(strings.Join(v.in.ownID(), ""), v.in.id.String()) + "\n" + strings.Join(lines, "\n"))
	return store.PendingConfirmation{Address: cmp.Or(v.member.Address(), v.in.From), Code: code.String()[:8], Received: v.in.Received.UTC(), Lines: lines, Boxes: v.in.Boxes}
}

// keep stores a slip, and reports whether its address is to be asked. A letter gets one request, however often it comes.
func (v *visit) keep(slip store.PendingConfirmation) (bool, error) {
	slips, err := v.tx.Confirmations(slip.Address)
	v.in.outcome = "a second copy of a letter that is held"
	if err != nil || slices.ContainsFunc(slips, func(s store.PendingConfirmation) bool { return s.Code == slip.Code }) {
		return false, err
	}
	v.in.outcome = "held until it is confirmed"
	v.in.settled = true
	if v.unproven {
		if allowed, err := v.allowed(v.tx, v.in); err != nil || !allowed && !slip.Decides {
			return false, err
		} else if !allowed {
			// Orders are not dropped. Their game will ask before it gives up on them, of the newest alone.
			for _, older := range slips {
				if older.Decides && !older.Written && *older.Seat == *slip.Seat {
					err = errors.Join(err, v.tx.DropConfirmation(older))
				}
			}
			return false, errors.Join(err, v.meeting.Keep(slip))
		}
	}
	slip.Written = !v.muted
	return true, v.meeting.Keep(slip)
}
