package admin

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/archive/record"
	"github.com/induna/induna/cmd/internal/club/directory"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/club/standby"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/system/panics"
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
	Late  store.LatePolicy
	Rated bool
	store.Manners
	store.Timing
	// Scoring and ByScore are as in store.Terms.
	Scoring store.Scoring
	ByScore bool
	// Options name roles that have players.
	Options engine.Options
	// Standbys are the addresses of those who are asked first if a seat falls empty.
	Standbys []string
	// Until, if set, is the last year.
	Until int
	// Title, if set, replaces that of a box.
	Title string
	// Continues, if set, names an unfinished old game, whose rules and last position it takes.
	Continues string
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
	who, _ := parseContact(p.Address) // A bot has no address.
	return who.address
}

// Start begins a game and queues each player's first report.
func (a *Admin) Start(asked NewGame) (Summary, error) {
	var p *plan
	// The scenario is read before the transaction, so it holds up no mail.
	err := panics.Catch(func() (err error) {
		if asked.Continues != "" {
			if err := a.takeUp(&asked); err != nil {
				return err
			}
		}
		p, err = a.plan(asked)
		return err
	})
	if err != nil {
		return Summary{}, err
	}
	err = a.m.Update(func(t *moderator.Tx) error {
		if err := a.seatPeople(t, p, asked.Master); err != nil {
			return err
		}
		g, err := t.Games.Begin(p.Plan)
		if err != nil {
			return err
		}
		if asked.Continues != "" {
			if err := oldgames.Continue(t.Club, asked.Continues, g.Name); err != nil {
				return err
			}
		}
		if err := a.addStandbys(t, &g.Game, asked.Standbys); err != nil {
			return err
		}
		return games.AnnounceStart(t.Club, &g.Game)
	})
	if err != nil {
		return Summary{}, err
	}
	a.m.Log.Info("game started", "game", p.Name, "rules", p.About.Name)
	return a.summaryOf(p.Name)
}

func checkGameName(name string) error {
	if !record.PlainName.MatchString(name) {
		return fmt.Errorf("%q cannot name a game: use up to 40 of the letters a to z, digits, dots, hyphens and underscores", name)
	}
	return nil
}

// plan is a game that is ready to begin, with the host's choice of person for each role that a bot does not play.
type plan struct {
	gametx.Plan
	people map[engine.Role]contact
}

// plan checks a request and opens its rules. It stores nothing.
func (a *Admin) plan(asked NewGame) (*plan, error) {
	if err := checkGameName(asked.Name); err != nil {
		return nil, err
	}
	rules, err := a.m.Rules.Find(asked.Rules)
	if err != nil {
		return nil, err
	}
	p := &plan{people: map[engine.Role]contact{}}
	p.Name = asked.Name
	p.About = rules.About()
	p.Setup = engine.Setup{Scenario: p.About.Scenario, SetUpStep: asked.SetUpStep, Options: asked.Options}
	if asked.ScenarioName != "" {
		p.UseScenario(string(asked.Scenario))
	}
	if err := p.UseBoard(); err != nil {
		return nil, inFile(asked.ScenarioName, err)
	}
	for _, player := range asked.Players {
		if err := p.addSeat(player); err != nil {
			return nil, err
		}
	}
	unfilled := p.addUnfilledSeats()
	if err := p.Arrange(); err != nil {
		return nil, err
	}
	if err := p.open(rules, asked); err != nil {
		return nil, err
	}
	if err := p.markUnplayed(unfilled); err != nil {
		return nil, err
	}
	if err := p.setTerms(asked, a.m.Terms); err != nil {
		return nil, err
	}
	return p, nil
}

func (p *plan) addSeat(player Player) error {
	role := engine.Role(strings.ToLower(string(player.Role)))
	if !record.PlainName.MatchString(string(role)) {
		return fmt.Errorf("%q cannot name a role", player.Role)
	}
	p.Seats = append(p.Seats, store.Seat{Role: role})
	if strings.EqualFold(player.Address, Bot) {
		return nil
	}
	who, err := parseContact(player.Address)
	if err != nil {
		return fmt.Errorf("the player for %s: %w", role, err)
	}
	p.people[role] = who
	return nil
}

// addUnfilledSeats adds one for each of the rules' roles that was given no player, and returns those roles.
func (p *plan) addUnfilledSeats() []engine.Role {
	var unfilled []engine.Role
	for _, role := range p.About.Roles {
		if p.Seat(role) == nil {
			unfilled = append(unfilled, role)
			p.Seats = append(p.Seats, store.Seat{Role: role})
		}
	}
	return unfilled
}

// open opens the rules with the scenario that was asked for. It is first opened as it was written, so that mistakes have the right lines.
func (p *plan) open(rules engine.Rules, asked NewGame) (err error) {
	p.Engine, err = rules.Open(p.Setup)
	if err != nil {
		return inFile(asked.ScenarioName, err)
	}
	if asked.Until == 0 && asked.Title == "" {
		return nil
	}
	if err := p.Customise(asked.Until, asked.Title); err != nil {
		return err
	}
	p.Engine, err = rules.Open(p.Setup)
	return err
}

// inFile puts the name of any file before each line of an error about it.
func inFile(name string, err error) error {
	if name == "" {
		return err
	}
	return errors.New(name + ": " + strings.ReplaceAll(err.Error(), "\n", "\n"+name+": "))
}

// markUnplayed leaves a role that is out from the start to nobody, unless a person was named for it. Any other must be filled.
func (p *plan) markUnplayed(unfilled []engine.Role) error {
	out := p.Unplayed()
	for _, role := range unfilled {
		if !slices.Contains(out, role) {
			return fmt.Errorf("%s needs a player for the role %s", p.About.Title, role)
		}
	}
	for _, role := range out {
		_, named := p.people[role]
		p.Seat(role).Nobody = !named
	}
	return nil
}

// setTerms fills in the club's usual ones where the host gave none.
func (p *plan) setTerms(asked NewGame, usual store.Terms) error {
	late, err := policy.LateFor(p.About, cmp.Or(asked.Late, usual.Late), asked.Late != "")
	if err != nil {
		return fmt.Errorf("%w; choose another outcome with --late", err)
	}
	p.Terms = store.Terms{Pace: cmp.Or(asked.Pace, usual.Pace), Late: late, Rated: asked.Rated, Manners: asked.Manners, Timing: asked.Timing}
	p.Terms.Scoring = asked.Scoring
	p.Terms.ByScore = asked.ByScore
	if err := policy.FitScoring(p.About, &p.Terms); err != nil {
		return err
	}
	if err := policy.FitTiming(p.About, &p.Terms); err != nil {
		return err
	}
	p.Terms.Grace = policy.GraceWithin(p.Terms, usual.Grace)
	if asked.Grace != nil {
		p.Terms.Grace = *asked.Grace
	}
	botPlays := slices.ContainsFunc(p.Seats, func(seat store.Seat) bool {
		_, named := p.people[seat.Role]
		return !named && !seat.Nobody
	})
	if asked.Rated && (botPlays || late == store.StandIn) {
		return errors.New("a game in which a bot plays, or may stand in, cannot be rated")
	}
	return nil
}

// seatPeople gives the host's people their seats, and the game any master. They become members if they are not.
func (a *Admin) seatPeople(t *moderator.Tx, p *plan, master string) error {
	for i, seat := range p.Seats {
		who, human := p.people[seat.Role]
		if !human {
			continue
		}
		member, err := a.enrolPlayer(t, p, who)
		if err != nil {
			return fmt.Errorf("the player for %s: %w", seat.Role, err)
		}
		p.Seats[i].Member = member.ID
	}
	if master == "" {
		return nil
	}
	member, err := a.enrol(t, contact{address: master})
	if err != nil {
		return fmt.Errorf("the master: %w", err)
	}
	p.Master = member.ID
	return nil
}

func (a *Admin) enrolPlayer(t *moderator.Tx, p *plan, who contact) (store.Member, error) {
	member, err := a.enrol(t, who)
	if err != nil {
		return member, err
	}
	if err := directory.CheckHostsChoice(t.Club, who.name, member.ID); err != nil {
		return member, err
	}
	switch {
	case member.Membership != store.Active:
		return member, fmt.Errorf("%s is listed as %s, and cannot be seated", who.address, member.Membership)
	case p.Terms.Rated && p.SeatOf(member.ID) != nil:
		return member, errors.New("a game in which one person has two seats cannot be rated")
	}
	return member, nil
}

func (a *Admin) addStandbys(t *moderator.Tx, g *store.Game, addresses []string) error {
	for _, address := range addresses {
		member, err := a.enrol(t, contact{address: address})
		if err != nil {
			return fmt.Errorf("a standby: %w", err)
		}
		if g.HasSat(member.ID) || member.Membership != store.Active {
			return fmt.Errorf("%s has a seat in the game, or has left the club, and so cannot stand by", address)
		}
		if err := standby.Add(t.Club, g.Name, member.ID); err != nil {
			return err
		}
	}
	return nil
}
