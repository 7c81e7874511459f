package moderator

import (
	"errors"
	"log/slog"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// incoming is a letter being dealt with, and what to log of it.
type incoming struct {
	mailer.Letter
	mailer.Arrival
	id engine.Digest
	// released is true of a letter that was held, and whose turn has come.
	released bool
	// delivery is set if it was played, and marks any other copy of it.
	delivery engine.Digest
	// settled is true if a restored club must not deal with it again.
	settled bool
	// seat is whose key it carried, if that is known.
	seat store.SeatRef
	// sender is the member whose address it came from, if any.
	sender store.MemberID
	// masked is true if not even the log may say whose that is.
	masked bool
	// forClub is true if it carried a key of the club's instead.
	forClub bool
	outcome string
	// rehearsal is set once its commands have been tried and undone.
	rehearsal *rehearsal
	preparation
}

// ownID is the end of the thread: the letter's own Message-ID, if it has one.
func (in *incoming) ownID() []string { return in.Thread[max(0, len(in.Thread)-1):] }

// Receive deals with a letter once, however often it is handed in, and says
// where to file it. An error means that nothing was done: try again later.
func (m *Moderator) Receive(a mailer.Arrival) (mailer.Folder, error) {
	return m.handle(incomingOf(a), func(*store.Tx) error { return nil })
}

// handle commits done along with whatever becomes of a letter.
func (m *Moderator) handle(in *incoming, done func(*store.Tx) error) (mailer.Folder, error) {
	m.prepareLetter(in)
	defer in.Release()
	folder, err := m.commit(in, done)
	if c, is := errors.AsType[*chore](err); is {
		return mailer.Stay, m.slow(c, in.done)
	}
	if errors.Is(err, store.ErrUnavailable) {
		return mailer.Stay, err
	}
	log := m.logFor(in)
	if err != nil {
		log.Error("a letter made the moderator fail, and is set aside", "folder", mailer.SetAside, "error", err)
		if m.OnFailure != nil && in.seat.Game != "" {
			m.OnFailure(store.FailureKey{Part: store.PartOrders, Kind: store.GameTimer, Name: in.seat.Game}, m.Now())
		}
		return mailer.SetAside, m.setAside(in, done)
	}
	if folder != mailer.Stay {
		log.Info("letter", "outcome", in.outcome)
	}
	return folder, nil
}

// commit tries a letter's transaction until it stands or fails. It returns a chore only for a hurried letter.
func (m *Moderator) commit(in *incoming, done func(*store.Tx) error) (folder mailer.Folder, err error) {
	fresh := *in
	for fresh.err == nil {
		*in = fresh
		err = m.transact(func(tx *store.Tx) (err error) {
			folder, err = m.receive(tx, in)
			if err != nil {
				return err
			}
			return done(tx)
		})
		c, wantsChore := errors.AsType[*chore](err)
		switch {
		case wantsChore && !in.hurried:
			fresh.err = fresh.done.do(c)
		case errors.Is(err, errAgain):
			fresh.rehearsal = in.rehearsal
		default:
			return folder, err
		}
	}
	return mailer.Stay, fresh.err
}

// logFor names a letter's sender by number, since no erasure can reach the log. Subjects
// and Message-IDs hold keys, and orders are secret, so none is logged.
func (m *Moderator) logFor(in *incoming) *slog.Logger {
	log := m.Log.With("letter", in.id.String()[:12])
	// In an anonymous game, the time of a member's letter could show which role is theirs.
	if in.sender != 0 && !in.masked {
		log = log.With("member", in.sender)
	}
	if in.seat.Game != "" {
		log = log.With("game", in.seat.Game)
	}
	if in.seat.Game != "" && !in.masked {
		log = log.With("role", in.seat.Role)
	}
	return log
}

// errNotOurs is returned for a letter that is to be left as it is, unanswered.
var errNotOurs = errors.New("the letter is not the club's")

func (m *Moderator) receive(tx *store.Tx, in *incoming) (mailer.Folder, error) {
	if seen, err := tx.Seen(in.id); !in.released && !errors.Is(err, store.ErrNotFound) {
		in.outcome = "seen before"
		return seen.Folder, err
	}
	sender, err := senderOf(tx, in)
	if err != nil {
		return mailer.Stay, err
	}
	tx.Cause = sender.ID
	switch err := m.sort(tx, in); {
	case errors.Is(err, errNotOurs):
		return mailer.Stay, nil
	case err != nil:
		return mailer.Stay, err
	}
	marks := []engine.Digest{in.id}
	if in.delivery != (engine.Digest{}) {
		marks = append(marks, in.delivery)
	}
	err = m.markSeen(tx, marks)
	if in.settled {
		err = errors.Join(err, tx.Log(store.Line{At: m.Now().UTC(), Seen: marks}))
	}
	return mailer.Handled, err
}

func (m *Moderator) markSeen(tx *store.Tx, marks []engine.Digest) (err error) {
	for _, mark := range marks {
		err = errors.Join(err, tx.MarkSeen(mark, store.Seen{At: m.Now(), Folder: mailer.Handled}))
	}
	return err
}

// sort passes a letter to whatever deals with its kind.
func (m *Moderator) sort(tx *store.Tx, in *incoming) error {
	if done, err := m.takeEvidence(tx, in); done || err != nil {
		return err
	}
	sender, err := senderOf(tx, in)
	if err != nil {
		return err
	}
	in.sender = sender.ID
	if obeyed, err := m.unsubscribe(tx, in); obeyed || err != nil {
		return err
	}
	p, err := prove(tx, in)
	if err != nil {
		return err
	}
	if err := m.weighMarks(tx, in, p); err != nil {
		return err
	}
	keyed := p.club || p.seat.Game != ""
	switch {
	case !keyed && (in.Old || in.Junk && !m.answerable(in)):
		return errNotOurs
	case in.From == "" && !in.Machine:
		in.outcome = "not answered, as it has no single sender"
		return nil
	case !m.answerable(in):
		in.outcome = "automatic mail, not answered"
		return nil
	case !keyed:
		return m.answerKeyless(tx, in)
	case p.club:
		return m.answerMember(tx, in, p.slip)
	}
	in.seat = p.seat.SeatRef
	in.masked = true // Until its game has been opened, and says otherwise.
	return m.answerKeyed(tx, in, p.seat)
}

// proof is the key that a letter carries: a seat's, or one of the club's, which may be a slip's.
type proof struct {
	seat store.KeyRef
	club bool
	slip *store.PendingConfirmation
}

// prove goes by the letter answered, and only then by what is quoted.
func prove(tx *store.Tx, in *incoming) (p proof, err error) {
	p.club, p.slip, err = clubKey(tx, in, in.Answered)
	if p.club || err != nil {
		return p, err
	}
	p.seat, err = laterKey(tx, in.Letter)
	if errors.Is(err, store.ErrNotFound) {
		p.seat, err = identify(tx, in.Letter)
	}
	if errors.Is(err, store.ErrNotFound) {
		p.club, p.slip, err = clubKey(tx, in, in.Mentioned)
	}
	return p, err
}

func sameAs(address string) func(string) bool {
	return func(other string) bool { return strings.EqualFold(address, other) }
}

// answerable keeps the moderator out of mail loops. RFC 3834 §2.
func (m *Moderator) answerable(in *incoming) bool {
	return !in.Machine && in.From != "" && !strings.EqualFold(in.From, m.Address)
}

// setAside marks a letter so that it is never tried again, and tells its sender
// if that is a player. The telling may fail in the same way, and is then left out.
func (m *Moderator) setAside(in *incoming, done func(*store.Tx) error) error {
	mark := func(tx *store.Tx) error {
		return errors.Join(done(tx), tx.MarkSeen(in.id, store.Seen{At: m.Now(), Folder: mailer.SetAside}))
	}
	if m.update(func(tx *store.Tx) error { return errors.Join(m.apologise(tx, in), mark(tx)) }) == nil {
		return nil
	}
	return m.update(mark)
}

// apologise uses none of the game's rules or templates, which may be what failed.
func (m *Moderator) apologise(tx *store.Tx, in *incoming) error {
	if in.forClub {
		return m.tellAddress(tx, in.From, store.Reply, templates.Letter{Refusal: &templates.Refusal{Reason: templates.Failed}})
	}
	g, err := tx.Game(in.seat.Game)
	if err != nil {
		return err
	}
	seat, err := findSeat(&g, in.seat.Role)
	if err != nil {
		return err
	}
	member, err := personIn(tx, *seat)
	if err != nil || !member.Has(in.From) {
		return err
	}
	letter := templates.Letter{Game: outline(g, seat.Role), Refusal: &templates.Refusal{Reason: templates.Failed}}
	times, errTimes := clock.Of(tx, g, m.Now())
	setTimes(&letter.Game, times, m.Now())
	e := envelope{addressee: addresseeOf(tx, member), game: g.Name, rank: store.Reply, thread: in.Thread}
	w, err := m.word(&letter, e.addressee)
	e.key = seatKey(g, *seat)
	if err != nil || errTimes != nil {
		return errors.Join(err, errTimes)
	}
	return m.post(tx, e, w)
}
