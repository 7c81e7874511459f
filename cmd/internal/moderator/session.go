package moderator

import (
	"errors"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// session is one transaction's business: the club's, and that of any games it
// takes up. It sees that one event makes one letter to each person.
type session struct {
	*Moderator
	tx       *store.Tx
	meeting  *club.Meeting
	sittings []*sitting
	// unproven is true if the letter being answered had no good key.
	unproven bool
	// unbegun names a game that a letter started, and that a restore could not.
	unbegun string
	// wordedBytes is the size of the letters about games that it has worded.
	wordedBytes int
}

func (m *Moderator) convene(tx *store.Tx) *session {
	s := &session{Moderator: m, tx: tx}
	s.meeting = &club.Meeting{Policy: m.Policy, Tx: tx, Rules: m.Rules, Games: s, Now: m.Now(), Entropy: m.Entropy}
	return s
}

// sit takes up a game in a session of its own.
func (m *Moderator) sit(tx *store.Tx, name string) (*sitting, error) {
	return m.convene(tx).takeUp(name)
}

// sitAs takes up a game and finds one of its seats.
func (m *Moderator) sitAs(tx *store.Tx, ref store.SeatRef) (*sitting, *store.Seat, error) {
	s, err := m.sit(tx, ref.Game)
	if err != nil {
		return nil, nil, err
	}
	seat, err := findSeat(&s.game, ref.Role)
	return s, seat, err
}

func (s *session) takeUp(name string) (*sitting, error) {
	if i := slices.IndexFunc(s.sittings, func(st *sitting) bool { return strings.EqualFold(st.game.Name, name) }); i >= 0 {
		return s.sittings[i], nil
	}
	st, err := s.lookUp(name)
	if err != nil {
		return nil, err
	}
	state, err := st.loaded.Restore(st.game.State)
	if err != nil {
		return nil, err
	}
	st.match, s.sittings = &engine.Match{State: state, Ledger: st.game.Ledger}, append(s.sittings, st)
	st.match.PlayBy(st.revision())
	return st, nil
}

// lookUp returns a game and its rules, with no match, which is the slow part.
func (s *session) lookUp(name string) (*sitting, error) {
	g, err := findGame(s.tx, name)
	if err != nil {
		return nil, err
	}
	rules, err := s.Rules.Find(g.Rules)
	if err != nil {
		return nil, err
	}
	game, err := s.open(s.tx, rules, g)
	return &sitting{session: s, game: g, about: rules.About(), loaded: game, listed: listed(g)}, err
}

// Take is club.Games's.
func (s *session) Take(name string) (club.Game, error) {
	if !s.tx.HasGame(name) {
		return nil, store.ErrNotFound
	}
	st, err := s.takeUp(name)
	if err != nil {
		return nil, err
	}
	st.tended = true
	return st, nil
}

// errAgain undoes a transaction that only tried a letter's commands.
var errAgain = errors.New("the letter is to be dealt with again")

// rehearsal is what came of trying a letter's commands.
type rehearsal struct {
	wrong []engine.Line
	// grave is true if they must first be confirmed.
	grave    bool
	warnings []templates.Note
	unbegun  string
}

// obey carries out the club's commands. Whether they are right can only be told by doing
// them, so if they are not all to stand, it returns errAgain, and the next time the rehearsal.
func (s *session) obey(in *incoming, from club.Sender, commands []club.Command, trial bool) (*rehearsal, error) {
	if in.rehearsal != nil {
		return in.rehearsal, nil
	}
	from.From = in.From
	from.Subject = in.Subject
	from.Received = in.Received
	from.Boxes = in.Boxes
	if s.muted {
		s.meeting.Now = in.Received
	}
	wrong, err := s.meeting.Obey(from, commands)
	if errors.Is(err, errUnrepeatable) {
		wrong = []engine.Line{{Verdict: engine.Wrong}}
		err = nil
	}
	if err == nil && (trial || wrong != nil || s.meeting.Grave) {
		in.rehearsal = &rehearsal{wrong, s.meeting.Grave, s.meeting.Warnings, s.unbegun}
		err = errAgain
	}
	return nil, err
}

// settle scores the games that have ended, puts the club's notes in the letters gathered where it can, and saves.
func (s *session) settle() error {
	for _, st := range s.sittings {
		if err := st.followUp(); err != nil {
			return err
		}
	}
	s.meeting.Post = slices.DeleteFunc(s.meeting.Post, func(mail *club.Mail) bool {
		st, letter := s.carrier(mail.Member, mail.Notes)
		if letter != nil {
			letter.Notes = append(letter.Notes, mail.Notes...)
			st.stepped = st.stepped || mail.Rank == store.Report
		}
		return letter != nil
	})
	for _, st := range s.sittings {
		st.tellOfLooks()
		if err := st.stopClockForLetters(); err != nil {
			return err
		}
		if err := st.save(); err != nil {
			return err
		}
	}
	return nil
}

// carrier finds a letter about a game that can take a member's notes: one that is going anyway, or one about the game that they all concern.
func (s *session) carrier(id store.MemberID, notes []templates.Note) (*sitting, *templates.Letter) {
	for _, st := range s.sittings {
		if letter := st.watching[id]; letter != nil {
			return st, letter
		}
		for _, seat := range st.seatsOf(id) {
			if letter := st.letters[seat.Role]; letter != nil {
				return st, letter
			}
		}
	}
	for _, st := range s.sittings {
		if seats := st.seatsOf(id); len(seats) > 0 && len(notes) > 0 && !slices.ContainsFunc(notes, func(n templates.Note) bool { return n.Game != st.game.Name }) {
			return st, st.letter(seats[0].Role)
		}
	}
	return nil, nil
}

// adjourn saves everything, and queues every letter gathered.
func (s *session) adjourn() error {
	if err := s.settle(); err != nil {
		return err
	}
	return s.sendGathered()
}

func (s *session) sendGathered() error {
	if s.muted {
		return nil
	}
	for _, st := range s.sittings {
		if err := st.sendReports(); err != nil {
			return err
		}
	}
	for _, mail := range s.meeting.Post {
		to := addressee{address: mail.Address}
		if mail.Member != 0 {
			member, err := s.tx.Member(mail.Member)
			if err != nil {
				return err
			} else if member.Membership != store.Active {
				continue
			}
			to = addresseeOf(s.tx, member)
		}
		if mail.Slip != nil {
			to.key = slipKey(s.tx, *mail.Slip)
		}
		if err := s.tell(s.tx, envelope{addressee: to, rank: mail.Rank}, templates.Letter{Notes: mail.Notes}); err != nil {
			return err
		}
	}
	return s.keepCirculars()
}
