package pauses

import (
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// mostGranted is all the time that the players may give each other in a game that others wait on.
const mostGranted = 30 * clock.Day

// takeOwnGame takes the name of a game that the sender plays in.
func takeOwnGame(tx *clubtx.Tx, w *command.Words) (*gametx.Game, *store.Seat, error) {
	g, err := games.Take(tx, w)
	if err != nil {
		return nil, nil, err
	}
	seat, err := ownSeat(tx, g)
	return g, seat, err
}

func ownSeat(tx *clubtx.Tx, g *gametx.Game) (*store.Seat, error) {
	seat := g.SeatOf(tx.Sender.ID)
	if replied := tx.Sender.Seat; replied != nil && replied.Game == g.Name {
		seat = g.Seat(replied.Role)
	}
	switch {
	case seat == nil || !slices.Contains(g.Ledger.Playing(), seat.Role):
		return nil, command.Wrong("You do not play in %s.", g.Name)
	case g.Hold != nil || g.Clock.Halted:
		return nil, command.Wrong("The game %s has been stopped, and only a master who is not in it can let it go on.", g.Name)
	}
	return seat, nil
}

// Extend carries out EXTEND, which proposes to put off the deadline.
func Extend(tx *clubtx.Tx, w *command.Words) error {
	g, seat, err := takeOwnGame(tx, w)
	if err != nil {
		return err
	}
	length, err := w.Length(time.Hour, longest)
	if err != nil {
		return err
	}
	if err := w.End(); err != nil {
		return err
	}
	return propose(tx, g, seat, store.Proposal{Extension: true, Length: length})
}

// propose asks the other players for an extension, a pause or, with no length, the end of one.
func propose(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat, p store.Proposal) error {
	c := &g.Clock
	// An extension is for those who are late, so their seats need not answer.
	unanswerable := slices.ContainsFunc(g.Seats, func(s store.Seat) bool {
		return !s.Vacant.IsZero() && (!p.Extension || !g.Status.Awaits(s.Role))
	})
	othersWait := g.Event.Kind == store.LadderGame || g.Event.Kind == store.TournamentGame
	switch {
	case unanswerable:
		return command.Wrong("A seat in %s is on offer, so there is nobody there to consent.", g.Name)
	case c.Proposal != nil && c.Proposal.Extension == p.Extension && c.Proposal.Length == p.Length:
		return consent(tx, g, seat)
	case othersWait && c.Granted+p.Length > mostGranted:
		return command.Wrong("Others wait on this game, so its players can give each other %s in all, of which %s is left. A master can allow more.",
			spelling.Length(mostGranted), spelling.Length(mostGranted-c.Granted))
	}
	p.Agreed = []engine.Role{seat.Role}
	// Nobody minds being given more time.
	if p.Extension && len(g.Status.WaitingFor) == 1 {
		p.Agreed = append(p.Agreed, g.Status.WaitingFor[0])
	}
	c.Proposal = &p
	tx.Tell(proposalNote(templates.NoteAskedConsent, g, seat), undecided(g)...)
	return consent(tx, g, seat)
}

func proposalNote(kind templates.NoteKind, g *gametx.Game, seat *store.Seat) templates.Note {
	p := g.Clock.Proposal
	return templates.Note{Kind: kind, Game: g.Name, Role: seat.Role, Length: p.Length, Extension: p.Extension}
}

// undecided lists the people whose consent is still needed. Bots, and seats that are vacant, give theirs.
func undecided(g *gametx.Game) (ids []store.MemberID) {
	for _, role := range g.Ledger.Playing() {
		seat := g.Seat(role)
		if seat.Member != 0 && seat.Vacant.IsZero() && !slices.Contains(g.Clock.Proposal.Agreed, role) {
			ids = append(ids, seat.Member)
		}
	}
	return ids
}

// takeProposal takes the name of a game in which the sender has a proposal to answer.
func takeProposal(tx *clubtx.Tx, w *command.Words) (*gametx.Game, *store.Seat, error) {
	g, seat, err := takeOwnGame(tx, w)
	if err != nil {
		return nil, nil, err
	}
	if err := w.End(); err != nil {
		return nil, nil, err
	}
	if g.Clock.Proposal == nil {
		return nil, nil, command.Wrong("No extension or pause is proposed in %s. "+
			"An offer of a draw is answered with DRAW or NO DRAW, and a result at a table with its RESULT line.", g.Name)
	}
	return g, seat, nil
}

// Agree carries out AGREE.
func Agree(tx *clubtx.Tx, w *command.Words) error {
	g, seat, err := takeProposal(tx, w)
	if err != nil {
		return err
	}
	return consent(tx, g, seat)
}

// Refuse carries out REFUSE.
func Refuse(tx *clubtx.Tx, w *command.Words) error {
	g, seat, err := takeProposal(tx, w)
	if err != nil {
		return err
	}
	tx.Announce(&g.Game, proposalNote(templates.NoteRefused, g, seat))
	g.Clock.Proposal = nil
	return nil
}

// consent adds a seat's, and grants the proposal if that was the last one needed.
func consent(tx *clubtx.Tx, g *gametx.Game, seat *store.Seat) error {
	p := g.Clock.Proposal
	p.Agreed = append(p.Agreed, seat.Role)
	if undecided(g) != nil {
		tx.Answer(proposalNote(templates.NoteProposed, g, seat))
		return nil
	}
	return grant(tx, g)
}

// GrantIfAgreed grants any proposal that was waiting only for someone who has now left the game.
func GrantIfAgreed(tx *clubtx.Tx, g *gametx.Game) error {
	if g.Clock.Proposal == nil || undecided(g) != nil || g.Vacant() != nil {
		return nil
	}
	return grant(tx, g)
}

func grant(tx *clubtx.Tx, g *gametx.Game) error {
	p := g.Clock.Proposal
	g.Clock.Proposal = nil
	g.Clock.Granted += p.Length
	switch {
	case p.Extension:
		return putOff(tx, &g.Game, p.Length)
	case p.Length > 0:
		until := stopClock(&g.Clock, tx.Now, p.Length)
		tx.Announce(&g.Game, templates.Note{Kind: templates.NotePaused, At: until})
	default:
		End(tx, g, templates.Note{Kind: templates.NoteResumed})
	}
	return nil
}

// putOff extends the deadline. If that has passed, the extension counts from now.
func putOff(tx *clubtx.Tx, g *store.Game, length time.Duration) error {
	times, err := clock.Of(tx.Store, *g, tx.Now)
	if err != nil {
		return err
	}
	if err := Reprieve(tx, g); err != nil {
		return err
	}
	clock.Extend(g, times.Deadline, tx.Now, length)
	tx.Announce(g, templates.Note{Kind: templates.NoteExtended, Length: length})
	return nil
}
