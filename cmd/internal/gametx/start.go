package gametx

import (
	"crypto/sha256"
	"fmt"
	"io"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Plan is a game that is being made ready to begin.
type Plan struct {
	// Opened needs the game's name and arrangements, the rules' About and, at the last, the Engine that Setup opens.
	Opened
	Setup engine.Setup
}

// Arrange puts the seats in the rules' own order of roles, where they have one, and completes the set-up.
func (p *Plan) Arrange() error {
	order := p.About.Roles
	slices.SortStableFunc(p.Seats, func(a, b store.Seat) int { return slices.Index(order, a.Role) - slices.Index(order, b.Role) })
	p.Setup.Rules = p.About.Name
	p.Setup.Version = p.About.Version
	for _, seat := range p.Seats {
		p.Setup.Roles = append(p.Setup.Roles, seat.Role)
	}
	return p.About.Admit(p.Setup)
}

// UseScenario has the game play one that somebody has written. The game's record will publish it,
// so any mail address is taken out: its author's may stand in a comment.
func (p *Plan) UseScenario(text string) { p.Setup.Scenario = withoutAddresses(text) }

func withoutAddresses(text string) []byte {
	return []byte(engine.ReplaceAddresses(text, func(string) string { return "(address withheld)" }))
}

// UseBoard has the game play on whichever its scenario is for, with that board's roles. The scenario then holds the whole board.
func (p *Plan) UseBoard() error {
	if p.About.Boards == nil {
		return nil
	}
	b, err := p.About.Boards.Open(nil, p.Setup.Scenario)
	if err != nil {
		return err
	}
	p.Setup.Scenario = b.Scenario
	p.About.Roles = b.Roles
	return nil
}

// ScenarioOf returns the one that a game which members have arranged is to start from.
func ScenarioOf(about engine.About, spec store.GameSpec) ([]byte, error) {
	switch variant := about.Variants[spec.Scenario]; {
	case variant != nil:
		return variant, nil
	case spec.Box != "":
		return withoutAddresses(spec.Box), nil
	case spec.Board == "":
		return about.Scenario, nil
	}
	b, err := about.Boards.Open([]byte(spec.Board), nil)
	if err != nil {
		return nil, fmt.Errorf("opening the board %s: %w", spec.Board, err)
	}
	return b.Scenario, nil
}

// Customise gives the scenario a last year and a title. A year of 0, or an empty title, leaves it as it is.
func (p *Plan) Customise(lastYear int, title string) (err error) {
	if lastYear != 0 {
		if p.About.Until == nil {
			return fmt.Errorf("a game of %s cannot be given a last year", p.About.Title)
		}
		p.Setup.Scenario, err = p.About.Until(p.Setup.Scenario, lastYear)
		if err != nil {
			return err
		}
	}
	if title == "" {
		return nil
	}
	if !p.About.TakesBoxes() {
		return fmt.Errorf("a game of %s cannot be given a title", p.About.Title)
	}
	p.Setup.Scenario, _, err = p.About.Entitle(p.Setup.Scenario, title)
	return err
}

// NewGame is one that members have arranged by mail.
type NewGame struct {
	Name string
	store.GameSpec
	Event    store.Event
	Seats    []store.Seat
	Handicap engine.Handicap
	// Teams and Referee are the roles that fill the places which the GameSpec has for them.
	Teams   [][]engine.Role
	Referee engine.Role
}

// Start begins a game that members have arranged.
func (gs *Games) Start(arranged NewGame) (*Game, error) {
	if gs.env.Replaying {
		return nil, &UnrepeatableError{NewGame: arranged.Name}
	}
	rules, err := gs.env.Rules.Find(arranged.Rules)
	if err != nil {
		return nil, err
	}
	var p Plan
	p.Name = arranged.Name
	p.Arrangements = store.Arrangements{Seats: arranged.Seats, Terms: arranged.Terms, Event: arranged.Event}
	p.About = rules.About()
	// Nobody has had the chance to agree anything, so a game arranged by mail has its set-up step.
	p.Setup = engine.Setup{SetUpStep: p.About.SetUpStep, Handicap: arranged.Handicap}
	p.Setup.Options = engine.Options{PartialDraws: arranged.PartialDraws, Fog: arranged.Fog, Teams: arranged.Teams, Referee: arranged.Referee}
	p.Setup.Scenario, err = ScenarioOf(p.About, arranged.GameSpec)
	if err != nil {
		return nil, err
	}
	if arranged.Board != "" {
		p.About.Roles = arranged.Roles
		arranged.Title = ""
	}
	if err := p.Arrange(); err != nil {
		return nil, err
	}
	if err := p.Customise(arranged.Until, arranged.Title); err != nil {
		return nil, err
	}
	id := fmt.Sprint("new ", arranged.Rules, sha256.Sum256(p.Setup.Scenario), p.Setup.Roles, arranged.Handicap, p.Setup.Options)
	p.Engine, err = gs.env.Scenarios.get(id, func() (engine.Game, error) { return rules.Open(p.Setup) })
	if err != nil {
		return nil, err
	}
	return gs.Begin(p)
}

// Begin chooses a planned game's seed, stores it, and has each seat sent its first report.
func (gs *Games) Begin(p Plan) (*Game, error) {
	if gs.tx.NameTaken(p.Name) {
		return nil, fmt.Errorf("there is already a game called %s", p.Name)
	}
	g := &Game{Opened: p.Opened, games: gs}
	g.Started = gs.now.UTC()
	var seed engine.Digest
	for _, secret := range [][]byte{seed[:], g.Secret[:]} {
		if _, err := io.ReadFull(gs.env.Entropy, secret); err != nil {
			return nil, fmt.Errorf("choosing the game's secrets: %w", err)
		}
	}
	if err := g.pin(p.Setup); err != nil {
		return nil, err
	}
	for i, seat := range g.Seats {
		member, err := Holder(gs.tx, seat)
		if err != nil {
			return nil, err
		}
		g.Seats[i].Epoch = member.Epoch
	}
	match, first, err := engine.Begin(g.Engine, p.Setup, seed, g.Started)
	if err != nil {
		return nil, fmt.Errorf("beginning the game %s: %w", g.Name, err)
	}
	g.Match = match
	if err := gs.add(g); err != nil {
		return nil, err
	}
	if err := gs.tx.Journals().Append(g.Name, first); err != nil {
		return nil, fmt.Errorf("journalling the start of %s: %w", g.Name, err)
	}
	g.beginWait(false)
	return g, nil
}

// pin fixes the rules and the scenario that the game will always be replayed by.
func (g *Game) pin(setup engine.Setup) error {
	digest, err := g.games.tx.Games().PutScenario(setup.Scenario)
	if err != nil {
		return fmt.Errorf("storing the scenario: %w", err)
	}
	g.Scenario = digest
	g.Rules = setup.Rules
	g.Version = setup.Version
	g.SetUpStep = setup.SetUpStep
	g.Handicap = setup.Handicap
	g.Options = setup.Options
	b := g.About.BoardOf(setup.Scenario)
	if b.ID == "" {
		g.Title = g.About.BoxTitle(setup.Scenario)
		return nil
	}
	g.Board = b.ID
	g.Title = b.Title
	if b.BuiltIn {
		return nil
	}
	if err := g.games.tx.Ratings().Boards().Add(store.SpecOn(setup.Rules, b)); err != nil {
		return fmt.Errorf("keeping the board: %w", err)
	}
	return nil
}

// add stores a game that is new to the club at once, so that the rest of the transaction knows of it.
func (gs *Games) add(g *Game) error {
	g.copyLedger()
	if err := gs.tx.Games().IndexID(g.Game); err != nil {
		return fmt.Errorf("indexing the game %s: %w", g.Name, err)
	}
	if err := (saver{game: g}).store(); err != nil {
		return fmt.Errorf("storing the game %s: %w", g.Name, err)
	}
	gs.loaded = append(gs.loaded, g)
	return nil
}
