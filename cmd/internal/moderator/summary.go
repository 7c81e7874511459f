package moderator

import (
	"cmp"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Summary is a game as the host is shown it. Its JSON form is a promise.
type Summary struct {
	Name  string `json:"name"`
	Rules string `json:"rules"`
	engine.Status
	Over     bool      `json:"over"`
	Players  []Player  `json:"players"`
	Started  time.Time `json:"started"`
	Deadline time.Time `json:"deadline,omitzero"`
	// Position is the board as the public, or one role, sees it. Lists leave it out.
	Position string `json:"position,omitempty"`
}

func summarise(g store.Game) Summary {
	s := Summary{
		Name: g.Name, Rules: g.Rules, Status: g.Status, Over: g.Status.Over(),
		Started: g.Started.Truncate(time.Second), Deadline: g.Deadline,
	}
	s.WaitingFor = append([]engine.Role{}, s.WaitingFor...)
	for _, seat := range g.Seats {
		s.Players = append(s.Players, Player{seat.Role, cmp.Or(seat.Address, Bot)})
	}
	return s
}

// List returns every game, in order of name.
func (m *Moderator) List() ([]Summary, error) {
	games := []Summary{}
	err := m.Store.View(func(tx *store.Tx) error {
		return tx.EachGame(func(g store.Game) { games = append(games, summarise(g)) })
	})
	return games, err
}

// Show returns a game with its position, as one role or the public knows it.
func (m *Moderator) Show(as store.SeatRef) (summary Summary, err error) {
	err = survive(func() error {
		s, err := m.look(as.Game, as.Role)
		if err != nil {
			return err
		}
		summary = summarise(s.game)
		summary.Position, err = m.Pages.Position(s.knownTo(as.Role))
		return err
	})
	return summary, err
}

// look reads a game for a role or the public. The sitting has no transaction.
func (m *Moderator) look(name string, role engine.Role) (s *sitting, err error) {
	err = m.Store.View(func(tx *store.Tx) error {
		if s, err = m.sit(tx, name); err != nil {
			return err
		}
		if s.tx = nil; role != engine.Public {
			_, err = findSeat(&s.game, role)
		}
		return err
	})
	return s, err
}
