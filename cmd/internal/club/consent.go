package club

import (
	"cmp"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// longestPause bounds every pause and extension, so that no game is forgotten.
// In a game that others wait on, the players may give each other mostGranted in all.
const longestPause, mostGranted = 90 * clock.Day, 30 * clock.Day

// ownGame takes the name of a game that the sender plays in.
func (m *Meeting) ownGame(w *words) (Game, *store.Seat, error) {
	g, err := m.game(w)
	if err != nil {
		return nil, nil, err
	}
	seat, err := m.ownSeat(g.Stored())
	return g, seat, err
}

func (m *Meeting) ownSeat(g *store.Game) (*store.Seat, error) {
	seat := g.SeatOf(m.from.ID)
	if m.from.Seat != nil && m.from.Seat.Game == g.Name {
		seat = g.Seat(m.from.Seat.Role)
	}
	switch {
	case seat == nil || !slices.Contains(g.Ledger.Playing(), seat.Role):
		return nil, wrong("You do not play in %s.", g.Name)
	case g.Hold != nil || g.Clock.Halted:
		return nil, wrong("The game %s has been stopped, and only a master who is not in it can let it go on.", g.Name)
	}
	return seat, nil
}

func (m *Meeting) extend(w *words) error {
	g, seat, err := m.ownGame(w)
	if err != nil {
		return err
	}
	length, err := w.length(time.Hour, longestPause)
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	}
	return m.propose(g, seat, store.Proposal{Extension: true, Length: length})
}

// asksConsent tells a player's PAUSE or RESUME from a master's. A master who plays in the game is only a player there.
func (m *Meeting) asksConsent(g Game) bool {
	return !m.from.Host && g.Stored().SeatOf(m.from.ID) != nil
}

func (m *Meeting) pause(w *words) error {
	g, err := m.game(w)
	if err != nil {
		return err
	}
	length := usualHalt
	if m.asksConsent(g) || !w.empty() {
		length, err = w.length(time.Hour, longestPause)
	}
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	} else if !m.asksConsent(g) {
		return m.halt(g, w, length)
	}
	seat, err := m.ownSeat(g.Stored())
	if err != nil {
		return err
	}
	return m.propose(g, seat, store.Proposal{Length: length})
}

func (m *Meeting) resume(w *words) error {
	g, err := m.game(w)
	if err = cmp.Or(err, w.end()); err != nil {
		return err
	} else if !m.asksConsent(g) {
		return m.unhalt(g, w)
	}
	seat, err := m.ownSeat(g.Stored())
	switch {
	case err != nil:
		return err
	case !g.Stored().Clock.Paused:
		return wrong("The game %s is not paused.", g.Stored().Name)
	}
	return m.propose(g, seat, store.Proposal{})
}

func (m *Meeting) propose(g Game, seat *store.Seat, p store.Proposal) error {
	game := g.Stored()
	c := &game.Clock
	kind := game.Event.Kind
	switch {
	case slices.ContainsFunc(game.Seats, func(s store.Seat) bool { return !s.Vacant.IsZero() && (!p.Extension || !game.Status.Awaits(s.Role)) }):
		return wrong("A seat in %s is on offer, so there is nobody there to consent.", game.Name)
	case c.Proposal != nil && c.Proposal.Extension == p.Extension && c.Proposal.Length == p.Length:
		return m.consent(g, seat)
	case (kind == store.LadderGame || kind == store.TournamentGame) && c.Granted+p.Length > mostGranted:
		return wrong("Others wait on this game, so its players can give each other %s in all, of which %s is left. A master can allow more.",
			spelling.Length(mostGranted), spelling.Length(mostGranted-c.Granted))
	}
	// Nobody minds being given more time.
	p.Agreed = []engine.Role{seat.Role}
	if p.Extension && len(game.Status.WaitingFor) == 1 {
		p.Agreed = append(p.Agreed, game.Status.WaitingFor[0])
	}
	c.Proposal = &p
	m.tell(proposalNote(templates.NoteAskedConsent, game, seat), undecided(game)...)
	return m.consent(g, seat)
}

func proposalNote(kind templates.NoteKind, g *store.Game, seat *store.Seat) templates.Note {
	return templates.Note{Kind: kind, Game: g.Name, Role: seat.Role, Length: g.Clock.Proposal.Length, Extension: g.Clock.Proposal.Extension}
}

// undecided lists the people whose consent is still needed. Bots, and seats that are vacant, give theirs.
func undecided(g *store.Game) (ids []store.MemberID) {
	for _, role := range g.Ledger.Playing() {
		if seat := g.Seat(role); seat.Member != 0 && seat.Vacant.IsZero() && !slices.Contains(g.Clock.Proposal.Agreed, role) {
			ids = append(ids, seat.Member)
		}
	}
	return ids
}

func (m *Meeting) proposal(w *words) (Game, *store.Seat, error) {
	g, seat, err := m.ownGame(w)
	if err = cmp.Or(err, w.end()); err == nil && g.Stored().Clock.Proposal == nil {
		err = wrong("No extension or pause is proposed in %s. An offer of a draw is answered with DRAW or NO DRAW, and a result at a table with its RESULT line.", g.Stored().Name)
	}
	return g, seat, err
}

func (m *Meeting) agree(w *words) error {
	g, seat, err := m.proposal(w)
	if err != nil {
		return err
	}
	return m.consent(g, seat)
}

func (m *Meeting) refuse(w *words) error {
	g, seat, err := m.proposal(w)
	if err == nil {
		m.announce(g.Stored(), proposalNote(templates.NoteRefused, g.Stored(), seat))
		g.Stored().Clock.Proposal = nil
		g.Amend()
	}
	return err
}

// consent adds a seat's, and carries the proposal out if that was the last one needed.
func (m *Meeting) consent(g Game, seat *store.Seat) error {
	game := g.Stored()
	p := game.Clock.Proposal
	g.Amend()
	p.Agreed = append(p.Agreed, seat.Role)
	if undecided(game) != nil {
		m.answer(proposalNote(templates.NoteProposed, game, seat))
		return nil
	}
	return m.carryOut(g)
}

func (m *Meeting) carryOut(g Game) error {
	game := g.Stored()
	c, p := &game.Clock, game.Clock.Proposal
	c.Proposal = nil
	c.Granted = c.Granted + p.Length
	switch {
	case p.Extension:
		times, err := clock.Of(m.Tx, *game, m.Now)
		if err = cmp.Or(err, m.reprieve(game)); err != nil {
			return err
		}
		c.Allowed += p.Length
		if times.Deadline.Before(m.Now) {
			clock.Set(game, m.Now, p.Length)
		}
		m.announce(game, templates.Note{Kind: templates.NoteExtended, Length: p.Length})
	case p.Length > 0:
		m.announce(game, templates.Note{Kind: templates.NotePaused, At: m.stopClock(c, p.Length)})
	default:
		m.unpause(g, templates.Note{Kind: templates.NoteResumed})
	}
	return nil
}

// stopClock begins a pause in place of any other, and returns its end.
func (m *Meeting) stopClock(c *store.Clock, length time.Duration) time.Time {
	m.startClock(c)
	span := store.Span{From: m.Now.UTC(), To: m.Now.Add(length).UTC()}
	c.Pauses = append(c.Pauses, span)
	c.Paused = true
	return span.To
}

func (m *Meeting) startClock(c *store.Clock) {
	if last := len(c.Pauses) - 1; c.Paused && c.Pauses[last].To.After(m.Now) {
		c.Pauses[last].To = m.Now.UTC()
	}
	c.Paused = false
	c.Halted = false
}

// unpause gives the whole pace again to players who could not play meanwhile, or whose time had run out.
func (m *Meeting) unpause(g Game, note templates.Note) {
	game := g.Stored()
	afresh := game.Clock.Halted || !game.Clock.Warned.IsZero()
	m.startClock(&game.Clock)
	if afresh {
		clock.Restart(game, m.Now)
		g.Summon()
	}
	if p := game.Clock.Proposal; p != nil && p.Length == 0 {
		game.Clock.Proposal = nil
	}
	g.Amend()
	m.announce(game, note)
}
