package moderator

import (
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// plan is a game that is ready to begin.
type plan struct {
	game   store.Game
	about  engine.About
	setup  engine.Setup
	loaded engine.Game
	// people are the host's choice for each role, and master for the game.
	people map[engine.Role]person
	master string
}

// endIn gives the scenario a last year, unless that is 0.
func (p *plan) endIn(year int) (err error) {
	if year == 0 {
		return nil
	} else if p.about.Until == nil {
		return fmt.Errorf("a game of %s cannot be given a last year", p.about.Title)
	}
	p.setup.Scenario, err = p.about.Until(p.setup.Scenario, year)
	return err
}

// entitle gives the scenario a title, unless that is empty.
func (p *plan) entitle(title string) (err error) {
	if title == "" {
		return nil
	} else if p.about.Entitle == nil {
		return fmt.Errorf("a game of %s cannot be given a title", p.about.Title)
	}
	p.setup.Scenario, _, err = p.about.Entitle(p.setup.Scenario, title)
	return err
}

// arrange puts the seats in the rules' own order of roles, where they have one, and completes the set-up.
func (p *plan) arrange() error {
	order := p.about.Roles
	slices.SortStableFunc(p.game.Seats, func(a, b store.Seat) int { return slices.Index(order, a.Role) - slices.Index(order, b.Role) })
	p.setup.Rules = p.about.Name
	p.setup.Version = p.about.Version
	for _, seat := range p.game.Seats {
		p.setup.Roles = append(p.setup.Roles, seat.Role)
	}
	return p.about.Admit(p.setup)
}

// Start is club.Games's.
func (s *session) Start(f club.NewGame) (club.Game, error) {
	if s.muted {
		s.unbegun = f.Name
		return nil, errUnrepeatable
	}
	rules, err := s.Rules.Find(f.Rules)
	if err != nil {
		return nil, err
	}
	p := &plan{game: store.Game{Name: f.Name, Arrangements: store.Arrangements{Seats: f.Seats, Terms: f.Terms, Event: f.Event}}, about: rules.About()}
	// Nobody has had the chance to agree anything, so a game arranged by mail has its set-up step.
	p.setup = engine.Setup{Scenario: p.about.Scenario, SetUpStep: p.about.SetUpStep, Handicap: f.Handicap}
	if variant := p.about.Variants[f.Scenario]; variant != nil {
		p.setup.Scenario = variant
	} else if f.Box != "" {
		p.setup.Scenario = withoutAddresses([]byte(f.Box))
	}
	if err := errors.Join(p.arrange(), p.endIn(f.Until), p.entitle(f.Title)); err != nil {
		return nil, err
	}
	p.loaded, err = s.remember(fmt.Sprint("new ", f.Rules, sha256.Sum256(p.setup.Scenario), p.setup.Roles, f.Handicap), func() (engine.Game, error) { return rules.Open(p.setup) })
	if err != nil {
		return nil, err
	}
	return s.begin(p)
}

// begin founds a game, and gathers its first reports.
func (s *session) begin(p *plan) (st *sitting, err error) {
	g := p.game
	g.Rules = p.setup.Rules
	g.Version = p.setup.Version
	g.SetUpStep = p.setup.SetUpStep
	g.Handicap = p.setup.Handicap
	g.Started = s.Now().UTC()
	g.Title = p.about.OwnTitle(p.setup.Scenario)
	var seed engine.Digest
	for _, secret := range [][]byte{seed[:], g.Secret[:]} {
		if _, err := io.ReadFull(s.Entropy, secret); err != nil {
			return nil, fmt.Errorf("choosing the game's secrets: %w", err)
		}
	}
	if s.tx.HasGame(g.Name) {
		return nil, fmt.Errorf("there is already a game called %s", g.Name)
	}
	g.Scenario, err = s.tx.PutScenario(p.setup.Scenario)
	for i, seat := range g.Seats {
		member, errMember := personIn(s.tx, seat)
		g.Seats[i].Epoch = member.Epoch
		err = errors.Join(err, errMember)
	}
	match, first, errBegin := engine.Begin(p.loaded, p.setup, seed, g.Started)
	if err = errors.Join(err, errBegin); err != nil {
		return nil, err
	}
	st = &sitting{session: s, game: g, about: p.about, loaded: p.loaded, match: match}
	s.sittings = append(s.sittings, st)
	if err := errors.Join(st.found(), s.tx.Append(g.Name, first)); err != nil {
		return nil, err
	}
	st.reportToAll(false)
	return st, s.meeting.Begun(&st.game)
}

// found lists a game that is new here. It is stored at once, so that the rest of the session knows of it.
func (s *sitting) found() (err error) {
	s.changed, s.founding, s.game.Ledger, s.game.Status = true, true, s.match.Ledger, s.match.State.Status()
	s.game.State, err = s.match.State.Save()
	if err != nil {
		return err
	}
	before := s.listed
	s.listed = listed(s.game)
	return errors.Join(s.tx.Index(s.game), s.tx.PutGame(s.game), s.tx.Relist(s.game.Name, before, s.listed))
}
