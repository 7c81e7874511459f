package moderator

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// reply is a letter known to come from a seat.
type reply struct {
	*sitting
	in     *incoming
	seat   *store.Seat
	member store.Member
	// key is the number of its key.
	key int
	// lastSent is that of the newest key which the seat can have had, if later ones wait in receipts that are being kept back.
	lastSent int
	// current and recent say whether that is the seat's present one, and
	// whether it is that or the one before.
	current, recent bool
	// held is the seat's letter whose files wait for their readers, if there is one. Resumed is true if this one gives them.
	held    *store.PendingConfirmation
	resumed bool
	request
}

func (m *Moderator) answerKeyed(tx *store.Tx, in *incoming, ref store.KeyRef) error {
	s, seat, err := m.sitAs(tx, ref.SeatRef)
	if err != nil {
		return err
	}
	member, err := personIn(tx, *seat)
	in.masked = s.game.Masked()
	if err != nil {
		return err
	}
	if reason := distrust(in, member); reason != "" {
		if sender, err := tx.MemberAt(in.From); err == nil && sender.ID != member.ID && slices.ContainsFunc(seat.Former, func(t store.Tenure) bool { return t.Member == sender.ID }) {
			reason = templates.Unseated
		}
		return m.answerUnproven(tx, in, templates.Letter{Refusal: &templates.Refusal{Reason: reason}}, []string{ref.Game})
	}
	if err := heardFrom(tx, in.From); err != nil {
		return err
	}
	s.readFiles(in)
	if err := recall(tx, in, s.game.Name); err != nil {
		return err
	}
	switch admitted, until, err := m.admit(tx, in); {
	case err == nil && !until.IsZero():
		s.letter(seat.Role).HeldUntil = until
		_, err = s.answer(seat, in.Thread)
		return err
	case err != nil || !admitted:
		return err
	}
	if err := s.holdIfOvertaken(in, *seat, ref.Number); err != nil {
		return err
	}
	// A letter that showed a restore to be wrong must show it again after the next.
	in.settled = s.game.Hold == nil || s.game.Moved()
	// A finished game has not heard that its player's keys were withdrawn.
	if seat.Epoch != member.Epoch {
		seat.Epoch = member.Epoch
		if err := s.Rekey(seat.Role); err != nil {
			return err
		}
	}
	r := &reply{sitting: s, in: in, seat: seat, member: member, key: ref.Number}
	r.lastSent, err = r.lastKeySent()
	if err != nil {
		return err
	}
	r.held, err = r.heldFiles()
	if err != nil {
		return err
	}
	if done, err := r.confirm(); done || err != nil {
		return err
	}
	return r.deal()
}

func distrust(in *incoming, holder store.Member) templates.Reason {
	switch {
	case !holder.Has(in.From):
		return templates.WrongAddress
	case in.Forged:
		return templates.Forged
	case holder.Membership == store.Banned:
		return templates.Barred
	}
	return ""
}

// read goes by the view from before the letter, so a refusal gives nothing away.
func (r *reply) read() {
	r.current = r.key == r.seat.Key || r.key == r.lastSent && r.key >= r.seat.Floor
	r.recent = r.current || r.key >= max(r.seat.Key-1, r.seat.Floor)
	r.request = r.readSeatsLetter(r.in, r.withHeldFiles(r.in.Letter), r.seat.Role)
}

// deal repeats an answer, refuses the letter or obeys it.
func (r *reply) deal() error {
	in, tx := r.in, r.tx
	if err := r.replaceExposedKey(); err != nil {
		return err
	}
	first, err := tx.Answer(r.ref(r.seat.Role))
	if err != nil && !errors.Is(err, store.ErrNotFound) {
		return err
	}
	repeated := err == nil && first.Letter == r.digest() && r.game.Hold == nil
	refusal := r.refusal()
	if _, err := tx.Seen(r.delivery()); err == nil && len(in.Thread) > 0 {
		refusal = &templates.Refusal{Reason: templates.Twice}
	}
	if stopped, err := r.stopLoop(refusal, repeated); stopped || err != nil {
		return err
	}
	if repeated {
		return r.repeat(first)
	}
	// The club's commands come first, so that no refusal can depend on the dice.
	if refusal == nil && r.commands != nil {
		var answered bool
		refusal, answered, err = r.obeyClubCommands()
		if answered || err != nil {
			return err
		}
	}
	if refusal != nil {
		in.outcome = "refused: " + string(refusal.Reason)
		r.letter(r.seat.Role).Refusal = refusal
		return r.refuse(refusal)
	}
	return r.play()
}

// refuse answers a letter of which nothing is played.
func (r *reply) refuse(refusal *templates.Refusal) error {
	tried := refusal.Reason == templates.WrongOrders || refusal.Reason == templates.UnaddressedFiles
	if tried && r.showsPlay() {
		r.tended = true
		if err := r.meeting.Playing(r.sitting, r.seat); err != nil {
			return err
		}
	}
	if refusal.Reason == templates.UnaddressedFiles {
		if err := r.holdFiles(); err != nil {
			return err
		}
	}
	if err := r.holdBack(refusal); err != nil {
		return err
	}
	_, err := r.answer(r.seat, r.in.Thread)
	return err
}

// obeyClubCommands reports whether it has answered the letter, and otherwise any reason to refuse it.
func (r *reply) obeyClubCommands() (refusal *templates.Refusal, answered bool, err error) {
	seat := r.ref(r.seat.Role)
	v := &visit{session: r.session, in: r.in, member: r.member}
	switch tried, err := r.obey(r.in, club.Sender{Member: r.member, Seat: &seat}, r.commands, r.trial); {
	case err != nil:
		return nil, false, err
	case tried == nil:
		// The first report of a new game is answer enough.
		r.in.delivery = r.delivery()
		r.in.outcome = "obeyed"
		if st, _ := r.carrier(r.member.ID, nil); st != nil && st != r.sitting && !r.forSeat() && !r.help && !r.rules {
			return nil, true, v.reply(templates.Letter{}, nil)
		}
	case tried.wrong != nil || tried.grave && r.forSeat():
		refusal = &templates.Refusal{Reason: templates.WrongOrders, Wrong: tried.wrong, Typed: r.unheeded.restated(r.typed)}
		if tried.wrong == nil {
			refusal.Wrong = []engine.Line{{Text: r.commands[0].Typed, Note: "This letter has a command that must be confirmed, so send that in a letter with no orders or press."}}
		}
	case !r.trial:
		v.Ignored = r.ignored
		return nil, true, v.hold(club.Reading{Commands: r.commands}.Lines())
	}
	return refusal, false, nil
}

// digest is the same for a letter and its repeat. Offers of a draw come and go
// under one key, so a word about them repeats only while they stand as they did.
func (r *reply) digest() engine.Digest {
	var offers []engine.Role
	if r.said != "" && !r.orders.Decides {
		offers = r.match.Draw
	}
	letter := fmt.Sprintf("letter %d %s %q", r.key, r.gist(), offers)
	// "Yes" may be the answer to two questions running.
	if r.said == "" && r.orders.Orders() == nil && r.commands == nil {
		letter += fmt.Sprint(" ", r.seat.Heard)
	}
	return r.game.Secret.Sign(letter)
}

// delivery is the same for two copies of one letter, such as a mail server makes
// when it is cut off. Other letters may have come between them.
func (r *reply) delivery() engine.Digest {
	return r.game.Secret.Sign(fmt.Sprintf("delivery %s %d %s %q", r.seat.Role, r.key, r.gist(), r.in.ownID()))
}

// replaceExposedKey withdraws a key that the letter showed to other recipients.
func (r *reply) replaceExposedKey() error {
	if !exposed(r.in, r.member) || !r.recent || r.game.Hold != nil {
		return nil
	}
	r.letter(r.seat.Role).NewKey = true
	r.seat.Floor = r.seat.Key + 1
	return r.issueKey(r.seat)
}

// repeat gives the first answer again. That must not pass for the present
// position if the game has since moved on.
func (r *reply) repeat(first store.Answer) error {
	r.in.outcome = "repeated"
	unnamed := r.unnamedIn(first.Text)
	if unnamed != nil {
		r.letter(r.seat.Role).Receipt = &templates.Receipt{Ignored: unnamed}
	}
	if first.Decision == r.seat.Decision && first.Step == r.match.Proof.Step && !r.changed && unnamed == nil && r.meeting.Answer == nil {
		return r.send(*r.seat, r.member, worded{Page: templates.Page{Subject: first.Subject, Text: first.Text}, draft: first.Draft}, r.in.Thread)
	}
	r.letter(r.seat.Role).Repeat = first.Text
	_, err := r.answer(r.seat, r.in.Thread)
	return err
}
