package games

import (
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/policy"
	"github.com/induna/induna/cmd/internal/club/terms"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// mostPractice is small because each practice game costs two letters a turn.
const mostPractice = 3

// Practise carries out PRACTICE, which starts a game against the bot.
func Practise(tx *clubtx.Tx, w *command.Words) error {
	asked, err := terms.Read(tx, w, tx.Catalog.First(), terms.Game, terms.Side, terms.Time)
	if err != nil {
		return err
	}
	if asked.About.TakesBoxes() {
		furnishTable(asked)
	} else if asked.About.NoBot || asked.About.PlayersNameRoles() {
		return command.Wrong("%s has no bots to practise against.", asked.About.Title)
	}
	going, err := countPractice(tx, tx.Sender.ID)
	if err != nil {
		return err
	}
	if going >= mostPractice {
		return command.Wrong("You have %d practice games going, which is the most allowed. RESIGN ends one.", going)
	}
	number, err := tx.Store.Offers().NextPracticeNumber()
	if err != nil {
		return fmt.Errorf("numbering a practice game: %w", err)
	}

	game := gametx.NewGame{Name: fmt.Sprint("practice-", number), GameSpec: asked.GameSpec, Event: store.Event{Kind: store.PracticeGame}}
	game.Terms = policy.ContestTerms(game.Terms)
	game.Rated = false
	own := practiceRole(tx.Sender.Member, asked)
	for _, role := range asked.About.Roles {
		seat := store.Seat{Role: role}
		if role == own {
			seat.Member = tx.Sender.ID
		}
		game.Seats = append(game.Seats, seat)
	}
	_, err = Start(tx, game)
	return err
}

// furnishTable gives one the sample box, unless it has another, and two seats. The bot there plays no game, but uses all that a box holds.
func furnishTable(asked *terms.Request) {
	asked.About.Roles = asked.About.SampleRoles()
	if !slices.Contains(asked.About.Roles, asked.Role) && asked.Role != "" {
		asked.About.Roles = []engine.Role{asked.Role, asked.About.Roles[1]}
	}
	if asked.Scenario+asked.Box+asked.Title == "" {
		asked.Scenario = asked.About.Showcase
	}
}

// practiceRole is the one that was asked for, or else the member's favourite, or else the game's first.
func practiceRole(member store.Member, asked *terms.Request) engine.Role {
	if asked.Role != "" {
		return asked.Role
	}
	if ranks := member.Preferences[asked.About.Name]; ranks != nil && slices.Contains(asked.About.Roles, ranks[0][0]) {
		return ranks[0][0]
	}
	return asked.About.Roles[0]
}

func countPractice(tx *clubtx.Tx, id store.MemberID) (int, error) {
	names, err := PlayedBy(tx, id)
	if err != nil {
		return 0, err
	}
	count := 0
	for _, name := range names {
		g, err := tx.Store.Games().Get(name)
		if err != nil {
			return 0, fmt.Errorf("reading %s: %w", name, err)
		}
		if g.Event.Kind == store.PracticeGame {
			count++
		}
	}
	return count, nil
}
