package admin

import (
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/notify"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Summary is a game as the host is shown it.
type Summary struct {
	Name  string `json:"name"`
	Rules string `json:"rules"`
	// Title is that of the game which is played at a table.
	Title string `json:"title,omitempty"`
	engine.Status
	Over     bool        `json:"over"`
	Players  []Player    `json:"players"`
	Started  time.Time   `json:"started,omitzero"`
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
	store.Timing
	// These are a campaign's. Failure is why its program last failed, if it has not run since.
	Stage   store.CampaignStage `json:"stage,omitempty"`
	Paused  bool                `json:"paused,omitempty"`
	Failure string              `json:"failure,omitempty"`
	// Imported is set for a game that was played elsewhere, and is only recorded here.
	Imported *Provenance `json:"imported,omitempty"`
	// Position is the board as the public, or one role, sees it. Lists leave it out.
	Position string `json:"position,omitempty"`
}

// summarise describes a game to the public, or to the holder of a role.
func summarise(t *moderator.Tx, g store.Game, as engine.Role) (Summary, error) {
	times, err := clock.Of(t.Store, g, t.Now)
	if err != nil {
		return Summary{}, fmt.Errorf("working out the deadline of %s: %w", g.Name, err)
	}
	s := Summary{
		Name: g.Name, Rules: g.Rules, Title: g.Title, Status: g.Status, Over: g.Status.Over(),
		Started: g.Started.Truncate(time.Second), Deadline: times.Deadline, Hold: g.Hold, PausedUntil: times.Resumes,
		Vacant: g.Vacant(), Rated: g.Terms.Rated, Manners: g.Terms.Manners, Event: g.Event, Timing: g.Terms.Timing,
	}
	// The list is never null in JSON. The rest of the status is the players' secret, or of no use to a host.
	s.WaitingFor = append([]engine.Role{}, s.WaitingFor...)
	s.Begun = nil
	s.Wait = false
	s.Call = 0
	for _, seat := range g.Seats {
		player := Player{Role: seat.Role}
		if !g.Masked() || seat.Role == as {
			player, err = playerIn(t.Store, seat)
			if err != nil {
				return Summary{}, err
			}
		}
		s.Players = append(s.Players, player)
	}
	return s, nil
}

func playerIn(tx *store.Tx, seat store.Seat) (Player, error) {
	member, err := gametx.Holder(tx, seat)
	if err != nil {
		return Player{}, err
	}
	player := Player{Role: seat.Role, Address: member.Address(), Name: member.Name}
	switch {
	case seat.Nobody:
		player.Name = "nobody"
	case seat.Bot():
		player.Address = Bot
	case player.Address == "":
		player.Name = member.PublicName()
	}
	return player, nil
}

func (a *Admin) summaryOf(name string) (summary Summary, err error) {
	err = a.m.View(func(t *moderator.Tx) error {
		g, err := gametx.Find(t.Store, name)
		if err != nil {
			return err
		}
		summary, err = summarise(t, g, engine.Public)
		return err
	})
	return summary, err
}

// List returns every game, in order of name.
func (a *Admin) List() ([]Summary, error) {
	games := []Summary{}
	err := a.m.View(func(t *moderator.Tx) error {
		campaigns, err := listCampaigns(t.Store)
		if err != nil {
			return err
		}
		games = append(games, campaigns...)
		err = t.Store.OldGames().Each(func(g store.OldGame) error {
			games = append(games, summariseOld(t.Club, g))
			return nil
		})
		if err != nil {
			return err
		}
		return t.Store.Games().Each(func(g store.Game) error {
			summary, err := summarise(t, g, engine.Public)
			games = append(games, summary)
			return err
		})
	})
	slices.SortStableFunc(games, func(a, b Summary) int { return strings.Compare(strings.ToLower(a.Name), strings.ToLower(b.Name)) })
	return games, err
}

// Show returns a game with its position, as one role or the public knows it.
func (a *Admin) Show(as store.SeatRef) (summary Summary, err error) {
	if a.isCampaign(as.Game) {
		return a.showCampaign(as)
	}
	if a.isOld(as.Game) {
		return a.showOld(as)
	}
	if err := a.journalLook(as, "game show"); err != nil {
		return Summary{}, err
	}
	err = a.m.View(func(t *moderator.Tx) error {
		g, err := t.Games.LoadFor(as)
		if err != nil {
			return err
		}
		summary, err = summarise(t, g.Game, as.Role)
		if err != nil {
			return err
		}
		summary.Position, err = a.m.Pages.Position(notify.KnownTo(g, as.Role))
		return err
	})
	return summary, err
}

// journalLook records that the host is about to see a seat's secrets by some command. It does nothing for the public's view.
func (a *Admin) journalLook(seat store.SeatRef, command string) error {
	switch {
	case seat.Role == engine.Public:
		return nil
	case a.isCampaign(seat.Game):
		return errNotPortable(seat.Game)
	case a.isOld(seat.Game):
		return errOnlyRecorded(seat.Game)
	}
	return a.m.Update(func(t *moderator.Tx) error {
		g, _, err := t.Games.LoadSeat(seat)
		if err != nil || g.Status.Over() {
			return err
		}
		// An entry made now could part the journal from the one that the players have.
		if err := checkCaughtUp(t.Store); err != nil {
			return err
		}
		if g.Hold != nil {
			return fmt.Errorf("a look at the secrets of %s must be recorded, "+
				"which cannot be done while it is on hold or has moved; leave out --as", g.Name)
		}
		return g.JournalLook(seat.Role, fmt.Sprintf("%s --as %s", command, seat.Role))
	})
}
