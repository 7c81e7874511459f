package moderator

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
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
		p.game.Seats = append(p.game.Seats, store.Seat{Role: role})
		if !strings.EqualFold(player.Address, Bot) {
			p.people[role], err = parsePerson(player.Address)
			if err != nil {
				return nil, fmt.Errorf("the player for %s: %w", role, err)
			}
		}
	}
	p.setup = engine.Setup{Scenario: p.about.Scenario, SetUpStep: request.SetUpStep}
	unfilled := p.addUnfilledSeats()
	if err := p.arrange(); err != nil {
		return nil, err
	}
	if err := p.load(rules, request); err != nil {
		return nil, err
	}
	if err := p.markUnplayed(unfilled); err != nil {
		return nil, err
	}
	p.game.Terms, err = m.termsFor(request, p)
	return p, err
}

// load opens the rules with the scenario that was asked for.
func (p *plan) load(rules engine.Rules, request NewGame) (err error) {
	if request.ScenarioName != "" {
		p.setup.Scenario = withoutAddresses(request.Scenario)
	}
	p.loaded, err = rules.Open(p.setup)
	if err != nil && request.ScenarioName != "" {
		return errors.New(request.ScenarioName + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+request.ScenarioName+": "))
	}
	if err != nil || request.Until == 0 && request.Title == "" {
		return err
	}
	if err := p.endIn(request.Until); err != nil {
		return err
	}
	if err := p.entitle(request.Title); err != nil {
		return err
	}
	p.loaded, err = rules.Open(p.setup)
	return err
}

// addUnfilledSeats adds one for each of the rules' roles that was given no player, and returns those roles.
func (p *plan) addUnfilledSeats() (unfilled []engine.Role) {
	for _, role := range p.about.Roles {
		if p.game.Seat(role) == nil {
			unfilled = append(unfilled, role)
			p.game.Seats = append(p.game.Seats, store.Seat{Role: role})
		}
	}
	return unfilled
}

// markUnplayed leaves a role that is out from the start to nobody, unless a person was named for it. Any other must be filled.
func (p *plan) markUnplayed(unfilled []engine.Role) error {
	out := p.loaded.Start().Status().Eliminated
	for _, role := range unfilled {
		if !slices.Contains(out, role) {
			return fmt.Errorf("%s needs a player for the role %s", p.about.Title, role)
		}
	}
	for _, role := range out {
		_, named := p.people[role]
		p.game.Seat(role).Nobody = !named
	}
	return nil
}

// termsFor fills in the club's terms where the host gave none.
func (m *Moderator) termsFor(request NewGame, p *plan) (store.Terms, error) {
	terms := store.Terms{Pace: cmp.Or(request.Pace, m.Pace), Late: cmp.Or(request.Late, m.Late), Rated: request.Rated, Manners: request.Manners}
	terms.Grace = min(m.Grace, terms.Pace)
	if request.Grace != nil {
		terms.Grace = *request.Grace
	}
	if p.about.Relays && request.Late == store.StandIn {
		return terms, errors.New("the bot knows no game that is played at a table, so it cannot stand in; choose another outcome with --late")
	} else if p.about.Relays && terms.Late == store.StandIn {
		terms.Late = store.DefaultOrders
	}
	botPlays := slices.ContainsFunc(p.game.Seats, func(seat store.Seat) bool {
		_, named := p.people[seat.Role]
		return !named && !seat.Nobody
	})
	if terms.Rated && (botPlays || terms.Late == store.StandIn) {
		return terms, errors.New("a game in which a bot plays, or may stand in, cannot be rated")
	}
	return terms, nil
}

// beginWith begins a game for the host's people, who become members if they are not.
func (s *session) beginWith(p *plan) (*sitting, error) {
	for i, seat := range p.game.Seats {
		who, human := p.people[seat.Role]
		if !human {
			continue
		}
		member, err := s.enrol(who)
		if err == nil {
			err = s.meeting.CheckHostsChoice(who.name, member.ID)
		}
		switch {
		case err != nil:
		case member.Membership != store.Active:
			err = fmt.Errorf("%s is listed as %s, and cannot be seated", who.address, member.Membership)
		case p.game.Terms.Rated && p.game.SeatOf(member.ID) != nil:
			err = errors.New("a game in which one person has two seats cannot be rated")
		}
		p.game.Seats[i].Member = member.ID
		if err != nil {
			return nil, fmt.Errorf("the player for %s: %w", seat.Role, err)
		}
	}
	if p.master != "" {
		master, err := s.enrol(person{address: p.master})
		p.game.Master = master.ID
		if err != nil {
			return nil, fmt.Errorf("the master: %w", err)
		}
	}
	return s.begin(p)
}
