package moderator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// visit is a letter to the club, and not to one of its games.
type visit struct {
	*session
	enquiry
	in *incoming
	// member is whose address it came from. A stranger has no ID.
	member store.Member
	// confirmed is true if its commands have been read back to the sender, and invited if a master asked for them.
	confirmed, invited bool
	// slip is the one whose commands are being done.
	slip *store.PendingConfirmation
}

func (m *Moderator) newVisit(tx *store.Tx, in *incoming) (*visit, error) {
	member, errMember := senderOf(tx, in)
	e, err := m.readEnquiry(in.Letter)
	return &visit{session: m.convene(tx), enquiry: e, in: in, member: member}, errors.Join(err, errMember)
}

// answerMember deals with a letter that has a member's key, or a slip's.
func (m *Moderator) answerMember(tx *store.Tx, in *incoming, slip *store.PendingConfirmation) error {
	if in.Forged {
		return m.answerUnproven(tx, in, templates.Letter{Refusal: &templates.Refusal{Reason: templates.Forged}}, nil)
	}
	if err := recall(tx, in, ""); err != nil {
		return err
	}
	v, err := m.newVisit(tx, in)
	if err != nil {
		return err
	}
	switch admitted, until, err := m.admit(tx, in); {
	case err == nil && !until.IsZero():
		return v.reply(templates.Letter{HeldUntil: until}, nil)
	case err != nil || !admitted:
		return err
	}
	in.settled = true
	in.forClub = true
	if err := heardFrom(tx, in.From); err != nil {
		return err
	}
	if stopped, err := v.stopLoop(); stopped || err != nil {
		return err
	}
	if slip != nil {
		return v.confirm(*slip)
	}
	if exposed(in, v.member) {
		v.member.Key++
		v.letter.NewKey, err = true, tx.PutMember(&v.member)
	}
	if err != nil {
		return err
	}
	return v.route()
}

// route passes a letter to whatever its lines are for.
func (v *visit) route() error {
	refusal := unreadable(v.in.Letter)
	if v.member.Membership == store.Banned {
		refusal = &templates.Refusal{Reason: templates.Barred}
	}
	if refusal == nil {
		if v.Commands == nil && !v.unproven {
			v.Commands = club.Answering(v.in.Subject, v.Assent)
		}
		if held, err := v.holdOrders(); held || err != nil {
			return err
		}
		if v.Commands != nil || v.Wrong != nil {
			return v.do()
		}
	}
	letter := v.letter
	letter.Refusal = cmp.Or(refusal, letter.Refusal)
	switch {
	case letter.Refusal != nil || v.asks:
	case v.Assent != club.Silent && v.Foreign == nil:
		letter.Refusal = &templates.Refusal{Reason: templates.NothingHeld}
	case v.member.ID == 0 && v.Foreign == nil && v.in.Answered == nil:
		letter.Help = true // A stranger who writes in their own words wants to know how to begin.
	case v.unproven:
		letter.Refusal = &templates.Refusal{Reason: templates.NoKey}
	default:
		letter.Refusal = &templates.Refusal{Reason: templates.NoCommands, Hint: v.Hint(), Typed: v.unheeded.restated(typedLines(v.in.Lines))}
	}
	if v.unproven {
		return v.answerUnproven(v.tx, v.in, letter, v.games)
	}
	return v.reply(letter, nil)
}

// confirm deals with a reply to a request to confirm.
func (v *visit) confirm(slip store.PendingConfirmation) error {
	held := club.Read(slip.Lines, "", func(string) bool { return false })
	blank := v.in.Letter.Fault == nil && len(typedLines(v.in.Lines)) == 0 && v.unheeded.mistakes == nil
	// Almost any reply will do from a newcomer who asked to join, and has nothing to lose by it.
	joining := v.member.ID == 0 && held.OnlyJoins() && (!slip.Invited || v.Has("REGISTER")) && v.in.Letter.Fault == nil && !club.Demurs(v.in.Lines)
	agreed := v.Assent == club.Yes || v.Assent == club.Silent && (blank || joining)
	if v.Assent == club.Silent && !agreed && (v.Commands == nil || v.member.ID == 0) {
		v.letter.Refusal = cmp.Or(unreadable(v.in.Letter), &templates.Refusal{Reason: templates.Unconfirmed})
		return v.reply(v.letter, &slip)
	}
	v.invited = slip.Invited
	switch {
	case v.Assent == club.No:
		v.meeting.Answer = []templates.Note{{Kind: templates.NoteCancelled}}
	case agreed && slip.Claimant != 0:
		if err := v.meeting.Grant(slip); err != nil {
			return err
		}
	default:
		return v.doConfirmed(slip, held, agreed)
	}
	v.in.outcome = "confirmed or cancelled"
	return errors.Join(v.tx.DropConfirmation(slip), v.reply(templates.Letter{}, nil))
}

// doConfirmed does a reply's own commands, after those of its slip if it agrees to them. To send the same again is to agree.
func (v *visit) doConfirmed(slip store.PendingConfirmation, held club.Reading, agreed bool) error {
	if !agreed && !slices.Equal(held.Lines(), v.Lines()) {
		v.meeting.Answer = []templates.Note{{Kind: templates.NoteStillWaiting}}
		return v.do()
	}
	own := slices.DeleteFunc(v.Commands, func(c club.Command) bool {
		i := slices.IndexFunc(held.Commands, func(h club.Command) bool { return h.Gist() == c.Gist() || h.Is("REGISTER") && c.Is("REGISTER") })
		// A name may be put right in the reply.
		if i >= 0 && !c.Bare() {
			held.Commands[i] = c
		}
		return i >= 0
	})
	if v.in.Boxes == nil {
		v.in.Boxes = slip.Boxes
	}
	v.Commands = slices.Concat(held.Commands, own)
	v.confirmed = len(own) == 0
	v.slip = &slip
	// A newcomer whose reply had a mistake in it has no other key to try again with.
	if err := v.do(); err != nil || v.in.rehearsal != nil && v.member.ID == 0 {
		return err
	}
	return v.tx.DropConfirmation(slip)
}

// do carries out the commands, or holds them to be confirmed, or refuses them all.
func (v *visit) do() error {
	in := v.in
	letter := v.letter
	delivery := v.tx.Sign(fmt.Sprintf("delivery %s %q %q", in.From, in.ownID(), v.Lines()))
	if _, err := v.tx.Seen(delivery); err == nil && len(in.Thread) > 0 {
		in.outcome = "a second copy, not answered"
		return nil
	}
	from := club.Sender{Member: v.member, Confirmed: v.confirmed, Invited: v.invited}
	ask := v.unproven && !v.Public()
	tried, err := v.obey(in, from, v.Commands, v.Trial || ask || v.Wrong != nil)
	switch {
	case err != nil:
		return err
	case tried == nil:
		in.outcome = "obeyed"
		if !v.unproven {
			in.delivery = delivery
			in.settled = true
		}
		if letter.Receipt == nil && v.Ignored != nil {
			letter.Receipt = &templates.Receipt{Ignored: v.Ignored, ForClub: true}
		}
	case len(tried.wrong)+len(v.Wrong) > 0:
		letter.Refusal = &templates.Refusal{Reason: templates.WrongCommands, Wrong: slices.Concat(v.Wrong, tried.wrong), Typed: v.unheeded.restated(typedLines(in.Lines))}
	case v.Trial:
		letter.Receipt = &templates.Receipt{Trial: true, ForClub: true, Ignored: v.Ignored}
	default:
		return v.hold(v.Lines())
	}
	return v.reply(letter, nil)
}

// hold keeps commands until their sender has seen them and replied.
func (v *visit) hold(lines []string) error {
	slip := v.newSlip(lines)
	if kept, err := v.keep(slip); !kept || err != nil {
		return err
	}
	e := envelope{addressee: replyTo(v.tx, v.in, v.member), rank: store.Reply, thread: v.in.ownID()}
	e.key = slipKey(v.tx, slip)
	if v.unproven {
		e.rank = store.Courtesy
	}
	request := templates.Note{Kind: templates.NoteConfirm, At: slip.Received, Lines: lines}
	letter := templates.Letter{Notes: append([]templates.Note{request}, v.in.rehearsal.warnings...)}
	// A stranger's address may be forged, and is sent none of the forger's words.
	if v.Ignored != nil && v.member.ID != 0 {
		letter.Receipt = &templates.Receipt{Ignored: v.Ignored, ForClub: true}
	}
	return v.tell(v.tx, e, letter)
}

// reply saves the session and answers the sender, in a letter about a game if one is going to them. With a slip, it asks again.
func (v *visit) reply(letter templates.Letter, slip *store.PendingConfirmation) error {
	in := v.in
	if letter.Refusal != nil {
		in.outcome = "refused: " + string(letter.Refusal.Reason)
	}
	e := envelope{rank: store.Reply, thread: in.ownID()}
	if v.unproven || v.member.Membership == store.Banned {
		e.rank = store.Courtesy
		if allowed, err := v.allowed(v.tx, in); !allowed || err != nil {
			return err
		}
	}
	if err := v.settle(); err != nil {
		return err
	}
	if now := v.meeting.Sender(); now.ID != 0 {
		v.member = now.Member
	}
	letter.Notes = v.meeting.Answer
	if slip == nil && v.member.ID == 0 {
		slip = v.slip
	}
	e.addressee = replyTo(v.tx, in, v.member)
	if slip != nil {
		e.address, e.key = slip.Address, slipKey(v.tx, *slip)
	}
	var err error
	if st, carrier := v.carrier(v.member.ID, nil); carrier != nil && e.member {
		carrier.Notes = slices.Concat(letter.Notes, carrier.Notes)
		carrier.Receipt = letter.Receipt
		carrier.NewKey = letter.NewKey
		carrier.Help = letter.Help
		carrier.Topics = letter.Topics
		carrier.Rules = letter.Rules
		err = st.answerWith(carrier, v.member.ID, e.thread)
	} else {
		err = v.tell(v.tx, e, letter)
	}
	return cmp.Or(err, v.sendGathered())
}

// answerWith sends a gathered letter as the answer to one of a member's.
func (s *sitting) answerWith(letter *templates.Letter, id store.MemberID, thread []string) error {
	for role, gathered := range s.letters {
		if gathered == letter {
			_, err := s.report(*s.game.Seat(role), thread)
			return err
		}
	}
	return s.show(id, thread)
}
