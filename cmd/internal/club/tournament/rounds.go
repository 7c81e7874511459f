package tournament

import (
	"cmp"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/authority"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/cmd/internal/club/seeding"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// gamesAtOnce is the most that one transaction starts.
const gamesAtOnce = 16

// RunTimer closes a tournament's entries, starts whatever games are due, or ends it. Every letter that came before read must have been dealt with.
func RunTimer(tx *clubtx.Tx, name string, read time.Time) error {
	t, found, err := Find(tx, name)
	if err != nil || !found || !t.Unfinished() {
		return err
	}
	if t.Stage == store.Entering {
		closeEntries(tx, &t)
	}
	r := &runner{tx: tx, t: t, read: read}
	for r.t.Stage == store.Playing {
		playing, err := r.playRound()
		if err != nil {
			return err
		}
		if playing {
			break
		}
		if err := r.nextRound(); err != nil {
			return err
		}
	}
	return put(tx, r.t)
}

// closeEntries seeds the entrants by their ratings, or calls the tournament off if they are too few.
func closeEntries(tx *clubtx.Tx, t *store.Tournament) {
	if len(complete(*t)) < t.BoardSize() {
		t.Stage = store.Cancelled
		tx.Tell(templates.Note{Kind: templates.NoteCalledOff, Name: t.Name}, t.Players()...)
		return
	}
	entered := t.Players()
	t.Entrants = complete(*t)
	tx.Tell(templates.Note{Kind: templates.NoteTeamShort, Name: t.Name, Number: store.TeamSize}, slices.DeleteFunc(entered, t.Plays)...)
	pool := t.Pool()
	if t.ForTeams() {
		pool = store.Overall
	}
	strength := map[store.MemberID]float64{}
	for _, e := range t.Entrants {
		for _, id := range e.People() {
			strength[e.Member] += standings.Rating(tx, pool, id).Value
		}
	}
	slices.SortStableFunc(t.Entrants, func(a, b store.Entrant) int { return cmp.Compare(strength[b.Member], strength[a.Member]) })
	if !t.ForMany() {
		t.Length = pairing.Length(*t)
	}
	t.Stage = store.Playing
}

// complete lists the entrants who can play, which a team that is short cannot.
func complete(t store.Tournament) []store.Entrant {
	return slices.DeleteFunc(slices.Clone(t.Entrants), func(e store.Entrant) bool { return t.ForTeams() && len(e.Players) < store.TeamSize })
}

// runner moves a tournament on, within one transaction.
type runner struct {
	tx   *clubtx.Tx
	t    store.Tournament
	read time.Time
	// started counts the games that it has begun, and seated lists their players.
	started int
	seated  []store.MemberID
}

// nextRound makes the boards of one or, if there is none to come, ends the tournament.
func (r *runner) nextRound() error {
	boards, err := r.nextBoards()
	if err != nil {
		return err
	}
	if boards == nil {
		return r.conclude()
	}
	r.t.Rounds = append(r.t.Rounds, boards)
	r.tellIdle()
	return nil
}

func (r *runner) nextBoards() ([]store.Board, error) {
	if !r.t.ForMany() {
		return pairing.Next(r.t), nil
	}
	lots, err := r.tx.Lots()
	if err != nil {
		return nil, err
	}
	return seeding.Next(r.t, rolesOf(r.tx, r.t.GameSpec, r.t.Seats), lots), nil
}

// conclude sends the final table to the masters, and to the entrants who have not withdrawn.
func (r *runner) conclude() error {
	r.t.Stage = store.Finished
	masters, err := authority.Masters(r.tx)
	if err != nil {
		return err
	}
	return r.tx.Circulate(store.Reply, noteOf(r.tx, templates.NoteConcluded, r.t), append(r.t.Players(), masters...))
}

// tellIdle writes to those who have no game in the last round.
func (r *runner) tellIdle() {
	t := r.t
	for _, b := range t.LastRound() {
		if b.Outcome == "" {
			continue
		}
		note := templates.Note{Kind: templates.NoteBye, Name: t.Name, Number: len(t.Rounds)}
		if t.ForMany() {
			note.Kind = templates.NoteExcused
		} else if b.Outcome == store.NoResult {
			note.Kind = templates.NoteSitOut
		}
		r.tx.Tell(note, slices.Concat(t.PlayersOf(b.First), t.PlayersOf(b.Second))...)
	}
}

// playRound starts those of the last round's games that have not begun, and reports whether any board is still to end.
func (r *runner) playRound() (playing bool, err error) {
	round := r.t.LastRound()
	for i := range round {
		b := &round[i]
		if b.Outcome == "" && !b.Played() && !r.t.ForMany() {
			b.Outcome = pairing.Walkover(r.t, *b)
		}
		name := fmt.Sprintf("%s-r%d-%d", r.t.Name, len(r.t.Rounds), i+1)
		switch {
		case b.Outcome != "" || b.Game != "":
		case r.t.ForTeams():
			err = r.playMatch(b, name)
		default:
			b.Game, err = r.playBoard(*b, name)
		}
		if err != nil {
			return false, err
		}
		playing = playing || b.Outcome == ""
	}
	return playing, nil
}

func (r *runner) playBoard(b store.Board, name string) (string, error) {
	players := []store.MemberID{b.First, b.Second}
	if r.t.ForMany() {
		players = nil
		for _, seat := range b.Seats {
			players = append(players, seat.Member)
		}
	}
	note := templates.Note{Kind: templates.NoteRound}
	if b.Top {
		note.Kind = templates.NoteTopBoard
	}
	if b.Replays != "" {
		name += "b"
	}
	return r.startGame(name, r.t.GameSpec, players, note)
}

// startGame begins one, with its players in the order of its roles, and returns its name. That is empty if the game must wait
// for another transaction: either so that mail is read in between, or because one event makes only one letter to each person.
func (r *runner) startGame(name string, spec store.GameSpec, players []store.MemberID, note templates.Note) (string, error) {
	busy := slices.ContainsFunc(players, func(id store.MemberID) bool { return slices.Contains(r.seated, id) })
	if busy || r.started == gamesAtOnce {
		return "", wake(r.tx, r.t)
	}
	r.started++
	r.seated = append(r.seated, players...)
	game := gametx.NewGame{Name: name, GameSpec: spec, Event: store.Event{Kind: store.TournamentGame, Name: r.t.Name}}
	for i, role := range rolesOf(r.tx, spec, len(players)) {
		game.Seats = append(game.Seats, store.Seat{Role: role, Tenure: store.Tenure{Member: players[i]}, Leaving: r.tx.HasLeft(players[i])})
	}
	g, err := games.Start(r.tx, game)
	if err != nil {
		return "", err
	}
	note.Name = r.t.Name
	note.Number = len(r.t.Rounds)
	r.tx.Announce(g, note)
	return g.Name, nil
}

// rolesOf gives the roles of a tournament's game, even if it has none of its own.
func rolesOf(tx *clubtx.Tx, spec store.GameSpec, seats int) (roles []engine.Role) {
	if about := tx.Catalog.AboutSpec(spec); !about.PlayersNameRoles() {
		return about.Roles
	}
	if seats == 2 {
		return []engine.Role{"first", "second"}
	}
	for seat := range seats {
		roles = append(roles, engine.Role(fmt.Sprint("seat", seat+1)))
	}
	return roles
}
