package tournament

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// gamesAtOnce is the most that one transaction starts.
const gamesAtOnce = 16

// RunTimer closes a tournament's entries, starts whatever games are due, or ends it.
func RunTimer(tx *clubtx.Tx, name string) error {
	t, found, err := Find(tx, name)
	if err != nil || !found || !t.Unfinished() {
		return err
	}
	if t.Stage == store.Entering && len(t.Entrants) < 2 {
		t.Stage = store.Cancelled
		tx.Tell(templates.Note{Kind: templates.NoteCalledOff, Name: t.Name}, t.Players()...)
		return tx.Store.Tournaments().Put(t)
	}
	if t.Stage == store.Entering {
		closeEntries(tx, &t)
	}
	for {
		playing, err := playRound(tx, &t)
		if err != nil {
			return err
		}
		if playing {
			return tx.Store.Tournaments().Put(t)
		}
		boards := pairing.Next(t)
		if boards == nil {
			return conclude(tx, t)
		}
		t.Rounds = append(t.Rounds, boards)
		tellIdle(tx, t)
	}
}

// closeEntries seeds the entrants by their ratings.
func closeEntries(tx *clubtx.Tx, t *store.Tournament) {
	strength := func(e store.Entrant) float64 { return standings.Rating(tx, t.Pool(), e.Member).Value }
	slices.SortStableFunc(t.Entrants, func(a, b store.Entrant) int { return cmp.Compare(strength(b), strength(a)) })
	t.Length = pairing.Length(*t)
	t.Stage = store.Playing
}

// conclude sends the final table to the masters, and to the entrants who have not withdrawn.
func conclude(tx *clubtx.Tx, t store.Tournament) error {
	t.Stage = store.Finished
	masters, err := authority.Masters(tx)
	if err != nil {
		return err
	}
	if err := tx.Circulate(store.Reply, noteOf(tx, templates.NoteConcluded, t), append(t.Players(), masters...)); err != nil {
		return err
	}
	return tx.Store.Tournaments().Put(t)
}

// tellIdle writes to those who have no game in the last round.
func tellIdle(tx *clubtx.Tx, t store.Tournament) {
	for _, b := range t.Rounds[len(t.Rounds)-1] {
		if b.Outcome == "" {
			continue
		}
		note := templates.Note{Kind: templates.NoteBye, Name: t.Name, Number: len(t.Rounds)}
		if b.Outcome == store.NoResult {
			note.Kind = templates.NoteSitOut
		}
		idle := slices.DeleteFunc([]store.MemberID{b.First, b.Second}, func(id store.MemberID) bool { return !t.Plays(id) })
		tx.Tell(note, idle...)
	}
}

// playRound starts those of the last round's games that have not begun, and reports whether any is still to end.
// If there are many, it sets the timer for the rest, so that mail is read in between.
func playRound(tx *clubtx.Tx, t *store.Tournament) (playing bool, err error) {
	if len(t.Rounds) == 0 {
		return false, nil
	}
	round := t.Rounds[len(t.Rounds)-1]
	started := 0
	for i := range round {
		b := &round[i]
		if b.Outcome == "" && b.Game == "" {
			b.Outcome = pairing.Walkover(*t, *b)
		}
		playing = playing || b.Outcome == ""
		if b.Outcome != "" || b.Game != "" {
			continue
		}
		if started == gamesAtOnce {
			return true, setTimer(tx, t.Name, tx.Now)
		}
		started++
		b.Game, err = startGame(tx, *t, *b, i+1)
		if err != nil {
			return false, err
		}
	}
	return playing, nil
}

// startGame begins that of a board in the last round, and returns its name.
func startGame(tx *clubtx.Tx, t store.Tournament, b store.Board, number int) (string, error) {
	roles := rolesOf(tx, t)
	game := gametx.NewGame{
		Name:     fmt.Sprintf("%s-r%d-%d", t.Name, len(t.Rounds), number),
		GameSpec: t.GameSpec,
		Event:    store.Event{Kind: store.TournamentGame, Name: t.Name},
		Seats: []store.Seat{
			{Role: roles[0], Tenure: store.Tenure{Member: b.First}},
			{Role: roles[1], Tenure: store.Tenure{Member: b.Second}},
		},
	}
	if b.Replays != "" {
		game.Name += "b"
	}
	g, err := games.Start(tx, game)
	if err != nil {
		return "", err
	}
	tx.Announce(g, templates.Note{Kind: templates.NoteRound, Name: t.Name, Number: len(t.Rounds)})
	return g.Name, nil
}

// rolesOf gives the two roles of a tournament's game, even if it has none of its own.
func rolesOf(tx *clubtx.Tx, t store.Tournament) []engine.Role {
	about := tx.Catalog.About(t.Rules)
	if about.PlayersNameRoles() {
		return []engine.Role{"first", "second"}
	}
	return about.Roles
}

// Score enters a game's result. What follows from it is an event of its own.
func Score(tx *clubtx.Tx, g *store.Game) error {
	t, found, err := Find(tx, g.Event.Name)
	if err != nil || !found || t.Stage != store.Playing {
		return err
	}
	round := t.Rounds[len(t.Rounds)-1]
	i := slices.IndexFunc(round, func(b store.Board) bool { return b.Game == g.Name })
	if i < 0 {
		return nil
	}
	switch b := &round[i]; {
	case games.Winner(g) == b.First:
		b.Outcome = store.FirstWon
	case games.Winner(g) == b.Second:
		b.Outcome = store.SecondWon
	case g.Status.Result.Void:
		b.Outcome = store.NoResult
	case t.Format == store.Knockout && b.Replays == "":
		*b = store.Board{First: b.Second, Second: b.First, Replays: g.Name}
		tx.Announce(g, templates.Note{Kind: templates.NoteReplay, Name: t.Name})
	default:
		b.Outcome = store.Drawn
	}
	// Someone who has fallen silent would hold up every later round.
	for _, seat := range g.Seats {
		if first := seat.Tenures()[0]; first.Punctuality.Abandoned > 0 && t.Plays(first.Member) {
			scratch(tx, &t, first.Member)
		}
	}
	return schedule(tx, t, tx.Now)
}
