package moderator

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/club"
	"github.com/induna/induna/cmd/internal/record"
	"github.com/induna/induna/engine"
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
	// Terms are the club's where they are left out.
	Pace  time.Duration
	Grace *time.Duration
	Late  store.Lateness
	Rated bool
	store.Manners
	// Until, if set, is the last year.
	Until int
	// Title, if set, replaces that of a box.
	Title string
}

// Player is a role and who plays it: an address, or Bot. In a NewGame the address
// may have a name before it. A game that came as a finished record has names alone.
type Player struct {
	Role    engine.Role `json:"role"`
	Address string      `json:"address"`
	Name    string      `json:"name,omitempty"`
}

// Mailbox is the player's address alone, or empty if they have none.
func (p Player) Mailbox() string {
	person, _ := parsePerson(p.Address) // A bot has no address.
	return person.address
}

// Start begins a game and queues each player's first report.
func (m *Moderator) Start(request NewGame) (summary Summary, err error) {
	err = survive(func() error {
		// The scenario is read before the transaction, so it holds up no mail.
		p, err := m.prepare(request)
		if err != nil {
			return err
		}
		return m.update(func(tx *store.Tx) error {
			s, err := m.convene(tx).beginWith(p)
			if err != nil {
				return err
			}
			if err := s.adjourn(); err != nil {
				return err
			}
			summary, err = m.summarise(tx, s.game)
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

// prepare checks a request and opens its rules. It stores nothing.
func (m *Moderator) prepare(request NewGame) (*plan, error) {
	if err := checkGameName(request.Name); err != nil {
		return nil, err
	}
	rules, err := m.Rules.Find(request.Rules)
	if err != nil {
		return nil, err
	}
	p := &plan{game: store.Game{Name: request.Name}, about: rules.About(), people: map[engine.Role]person{}, master: request.Master}
	for _, player := range request.Players {
		role := engine.Role(strings.ToLower(string(player.Role)))
		if !record.PlainName.MatchString(string(role)) {
			return nil, fmt.Errorf("%q cannot name a role", player.Role)
		}
		if p.game.Seats = append(p.game.Seats, store.Seat{Role: role}); !strings.EqualFold(player.Address, Bot) {
			if p.people[role], err = parsePerson(player.Address); err != nil {
				return nil, fmt.Errorf("the player for %s: %w", role, err)
			}
		}
	}
	terms := store.Terms{Pace: cmp.Or(request.Pace, m.Pace), Late: cmp.Or(request.Late, m.Late), Rated: request.Rated, Manners: request.Manners}
	if terms.Grace = min(m.Grace, terms.Pace); request.Grace != nil {
		terms.Grace = *request.Grace
	}
	if p.about.Relays && request.Late == store.StandIn {
		return nil, errors.New("the bot knows no game that is played at a table, so it cannot stand in; choose another outcome with --late")
	} else if p.about.Relays && terms.Late == store.StandIn {
		terms.Late = store.DefaultOrders
	}
	if terms.Rated && (len(p.people) < len(p.game.Seats) || terms.Late == store.StandIn) {
		return nil, errors.New("a game in which a bot plays, or may stand in, cannot be rated")
	}
	p.game.Terms, p.setup = terms, engine.Setup{Scenario: p.about.Scenario, SetUpStep: request.SetUpStep}
	if err := p.arrange(); err != nil {
		return nil, err
	}
	if request.ScenarioName != "" {
		p.setup.Scenario = request.Scenario
	}
	if p.loaded, err = rules.Open(p.setup); err != nil {
		if request.ScenarioName != "" {
			err = errors.New(request.ScenarioName + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+request.ScenarioName+": "))
		}
	} else if request.Until != 0 || request.Title != "" {
		if err = errors.Join(p.endIn(request.Until), p.entitle(request.Title)); err == nil {
			p.loaded, err = rules.Open(p.setup)
		}
	}
	return p, err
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
	p.setup.Rules, p.setup.Version = p.about.Name, p.about.Version
	for _, seat := range p.game.Seats {
		p.setup.Roles = append(p.setup.Roles, seat.Role)
	}
	return p.about.Admit(p.setup)
}

// beginWith begins a game for the host's people, who become members if they are not.
func (s *session) beginWith(p *plan) (*sitting, error) {
	for i, seat := range p.game.Seats {
		who, human := p.people[seat.Role]
		if !human {
			continue
		}
		member, err := s.enrol(who)
		switch {
		case err != nil:
		case member.Membership != store.Active:
			err = fmt.Errorf("%s is listed as %s, and cannot be seated", who.address, member.Membership)
		case p.game.Terms.Rated && p.game.SeatOf(member.ID) != nil:
			err = errors.New("a game in which one person has two seats cannot be rated")
		}
		if p.game.Seats[i].Member = member.ID; err != nil {
			return nil, fmt.Errorf("the player for %s: %w", seat.Role, err)
		}
	}
	if p.master != "" {
		master, err := s.enrol(person{address: p.master})
		if p.game.Master = master.ID; err != nil {
			return nil, fmt.Errorf("the master: %w", err)
		}
	}
	return s.begin(p)
}

// Start is club.Games's.
func (s *session) Start(f club.Fixture) (club.Game, error) {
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
		p.setup.Scenario = []byte(f.Box)
	}
	if err := errors.Join(p.arrange(), p.endIn(f.Until), p.entitle(f.Title)); err != nil {
		return nil, err
	}
	if p.loaded, err = s.remember(fmt.Sprint("new ", f.Rules, sha256.Sum256(p.setup.Scenario), p.setup.Roles, f.Handicap), func() (engine.Game, error) { return rules.Open(p.setup) }); err != nil {
		return nil, err
	}
	return s.begin(p)
}

// begin founds a game, and gathers its first reports.
func (s *session) begin(p *plan) (st *sitting, err error) {
	g := p.game
	g.Rules, g.Version, g.SetUpStep, g.Handicap, g.Started = p.setup.Rules, p.setup.Version, p.setup.SetUpStep, p.setup.Handicap, s.Now().UTC()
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
		g.Seats[i].Epoch, err = member.Epoch, errors.Join(err, errMember)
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
	if s.game.State, err = s.match.State.Save(); err != nil {
		return err
	}
	before := s.listed
	s.listed = listed(s.game)
	return errors.Join(s.tx.Index(s.game), s.tx.PutGame(s.game), s.tx.Relist(s.game.Name, before, s.listed))
}
