package moderator

import (
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Summary is a game as the host is shown it. Its JSON form is a promise.
type Summary struct {
	Name  string `json:"name"`
	Rules string `json:"rules"`
	// Title is that of the game which is played at a table.
	Title string `json:"title,omitempty"`
	engine.Status
	Over     bool        `json:"over"`
	Players  []Player    `json:"players"`
	Started  time.Time   `json:"started"`
	Deadline time.Time   `json:"deadline,omitzero"`
	Hold     *store.Hold `json:"hold,omitempty"`
	// PausedUntil is set in a pause, whether the players agreed it or a master ordered it.
	PausedUntil time.Time `json:"paused_until,omitzero"`
	// Vacant are the roles for which it waits to find a new player.
	Vacant []engine.Role `json:"vacant,omitempty"`
	Rated  bool          `json:"rated"`
	// While an Anonymous game runs, its Players have only their roles.
	store.Manners
	Event store.Event `json:"event,omitzero"`
	// Position is the board as the public, or one role, sees it. Lists leave it out.
	Position string `json:"position,omitempty"`
}

func (m *Moderator) summarise(tx *store.Tx, g store.Game) (Summary, error) {
	return m.summariseFor(tx, g, engine.Public)
}

func (m *Moderator) summariseFor(tx *store.Tx, g store.Game, as engine.Role) (Summary, error) {
	times, err := clock.Of(tx, g, m.Now())
	if err != nil {
		return Summary{}, err
	}
	s := Summary{
		Name: g.Name, Rules: g.Rules, Title: g.Title, Status: g.Status, Over: g.Status.Over(),
		Started: g.Started.Truncate(time.Second), Deadline: times.Deadline, Hold: g.Hold, PausedUntil: times.Resumes,
		Vacant: g.Vacant(), Rated: g.Terms.Rated, Manners: g.Terms.Manners, Event: g.Event,
	}
	s.WaitingFor = append([]engine.Role{}, s.WaitingFor...)
	s.Begun = nil
	s.Wait = false
	s.Call = 0
	s.Players, err = playersOf(tx, g)
	for i, p := range s.Players {
		if g.Masked() && p.Role != as {
			s.Players[i] = Player{Role: p.Role}
		}
	}
	return s, err
}

func playersOf(tx *store.Tx, g store.Game) (players []Player, err error) {
	for _, seat := range g.Seats {
		person, err := personIn(tx, seat)
		if err != nil {
			return nil, err
		}
		player := Player{seat.Role, person.Address(), person.Name}
		switch {
		case seat.Nobody:
			player.Name = "nobody"
		case seat.Bot():
			player.Address = Bot
		case player.Address == "":
			player.Name = person.PublicName()
		}
		players = append(players, player)
	}
	return players, nil
}

// List returns every game, in order of name.
func (m *Moderator) List() ([]Summary, error) {
	games := []Summary{}
	err := m.Store.View(func(tx *store.Tx) error {
		return tx.EachGame(func(g store.Game) error {
			summary, err := m.summarise(tx, g)
			games = append(games, summary)
			return err
		})
	})
	return games, err
}

// Show returns a game with its position, as one role or the public knows it.
func (m *Moderator) Show(as store.SeatRef) (summary Summary, err error) {
	if err := m.noteLook(as, "game show"); err != nil {
		return summary, err
	}
	err = survive(func() error {
		return m.look(as, func(s *sitting) (err error) {
			summary, err = m.summariseFor(s.tx, s.game, as.Role)
			if err == nil {
				summary.Position, err = m.Pages.Position(s.knownTo(as.Role))
			}
			return err
		})
	})
	return summary, err
}

// look reads a game for a role or the public. Anything slow belongs after it.
func (m *Moderator) look(as store.SeatRef, read func(*sitting) error) error {
	return m.Store.View(func(tx *store.Tx) error {
		s, err := m.sit(tx, as.Game)
		if err == nil && as.Role != engine.Public {
			_, err = findSeat(&s.game, as.Role)
		}
		if err != nil {
			return err
		}
		return read(s)
	})
}
