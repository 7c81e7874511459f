package moderator

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/record"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
)

// Bot stands in place of an address, for a seat that the game's bot fills.
const Bot = "bot"

// NewGame is a host's request for a game.
type NewGame struct {
	Name, Rules string
	Players     []Player
	// Scenario is the text of the file ScenarioName. Without a name, the rules' own is played.
	ScenarioName string
	Scenario     []byte
	SetUpStep    bool
	// Master, if any, stands in for the club's.
	Master string
}

// Player is a role and who plays it: an address, or Bot. In a NewGame the address
// may have a name before it. A game that came as a finished record has names alone.
type Player struct {
	Role    engine.Role `json:"role"`
	Address string      `json:"address"`
	Name    string      `json:"name,omitempty"`
}

// Start begins a game and queues each player's first report.
func (m *Moderator) Start(request NewGame) (summary Summary, err error) {
	err = survive(func() error {
		// The scenario is read before the transaction, so it holds up no mail.
		s, setup, err := m.prepare(request)
		if err != nil {
			return err
		}
		return m.update(func(tx *store.Tx) error {
			if err := s.begin(tx, setup); err != nil {
				return err
			}
			if err := s.rise(); err != nil {
				return err
			}
			summary, err = summarise(tx, s.game)
			return err
		})
	})
	if err != nil {
		return Summary{}, err
	}
	m.Log.Info("game started", "game", summary.Name, "rules", summary.Rules)
	return summary, nil
}

func checkGameName(name string) error {
	if !record.PlainName.MatchString(name) {
		return fmt.Errorf("%q cannot name a game: use up to 40 of the letters a to z, digits, dots, hyphens and underscores", name)
	}
	return nil
}

// prepare checks a request and opens its rules. It stores nothing.
func (m *Moderator) prepare(request NewGame) (s *sitting, setup engine.Setup, err error) {
	if err := checkGameName(request.Name); err != nil {
		return nil, setup, err
	}
	rules, err := m.Rules.Find(request.Rules)
	if err != nil {
		return nil, setup, err
	}
	about := rules.About()
	g := store.Game{
		Name: request.Name, Rules: about.Name, Version: about.Version, SetUpStep: request.SetUpStep, Started: m.Now().UTC(), Pace: m.Pace,
	}
	if g.Seats, err = m.seats(request.Players, about.Roles); err != nil {
		return nil, setup, err
	}
	if request.Master != "" {
		if g.Master, err = mailer.ParseAddress(request.Master); err != nil {
			return nil, setup, fmt.Errorf("the master: %w", err)
		}
	}
	setup = engine.Setup{Rules: about.Name, Version: about.Version, Scenario: about.Scenario, SetUpStep: request.SetUpStep}
	for _, seat := range g.Seats {
		setup.Roles = append(setup.Roles, seat.Role)
	}
	if err := about.Admit(setup); err != nil {
		return nil, setup, err
	}
	if request.ScenarioName != "" {
		setup.Scenario = request.Scenario
	}
	s = &sitting{Moderator: m, game: g, about: about}
	if s.loaded, err = rules.Open(setup); err != nil {
		err = errors.New(request.ScenarioName + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+request.ScenarioName+": "))
	}
	return s, setup, err
}

// seats puts the players in the rules' own order of roles, where they have one.
func (m *Moderator) seats(players []Player, order []engine.Role) ([]store.Seat, error) {
	var seats []store.Seat
	for _, player := range players {
		seat := store.Seat{Role: engine.Role(strings.ToLower(string(player.Role)))}
		if !record.PlainName.MatchString(string(seat.Role)) {
			return nil, fmt.Errorf("%q cannot name a role", player.Role)
		}
		if !strings.EqualFold(player.Address, Bot) {
			var err error
			if seat.Name, seat.Address, err = parsePlayer(player.Address); err != nil {
				return nil, fmt.Errorf("the player for %s: %w", seat.Role, err)
			}
		}
		if err := m.checkSeat(seat); err != nil {
			return nil, err
		}
		seats = append(seats, seat)
	}
	slices.SortStableFunc(seats, func(a, b store.Seat) int { return slices.Index(order, a.Role) - slices.Index(order, b.Role) })
	return seats, nil
}

func (m *Moderator) checkSeat(seat store.Seat) error {
	if strings.EqualFold(seat.Address, m.Address) {
		return fmt.Errorf("the player for %s: %s is the moderator's own address", seat.Role, seat.Address)
	}
	return nil
}

// begin founds a prepared game, and gathers its first reports.
func (s *sitting) begin(tx *store.Tx, setup engine.Setup) (err error) {
	s.tx = tx
	var seed engine.Digest
	for _, secret := range [][]byte{seed[:], s.game.Secret[:]} {
		if _, err := io.ReadFull(s.Entropy, secret); err != nil {
			return fmt.Errorf("choosing the game's secrets: %w", err)
		}
	}
	if s.game.Scenario, err = s.tx.PutScenario(setup.Scenario); err != nil {
		return err
	}
	if tx.HasGame(s.game.Name) {
		return fmt.Errorf("there is already a game called %s", s.game.Name)
	}
	var first engine.Entry
	if s.match, first, err = engine.Begin(s.loaded, setup, seed, s.game.Started); err != nil {
		return err
	}
	if err := errors.Join(s.found(), s.tx.Append(s.game.Name, first)); err != nil {
		return err
	}
	s.reportToAll(false)
	return nil
}

// found lists a game that is new here, and its people. Their names go with their addresses.
func (s *sitting) found() error {
	s.changed, s.founding, s.game.Ledger = true, true, s.match.Ledger
	for i, seat := range s.game.Seats {
		if seat.Address == "" {
			continue
		}
		if err := s.tx.Enrol(seat.Address, seat.Name); err != nil {
			return err
		}
		s.game.Seats[i].Name = ""
	}
	return s.tx.Index(s.game)
}
