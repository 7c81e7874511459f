package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// putTournament stores one, and says when it next needs a look.
func (m *Meeting) putTournament(t store.Tournament, next time.Time) error {
	return errors.Join(m.Tx.PutTournament(t), m.Tx.SetTimer(store.Timer{At: next, Kind: store.TournamentTimer, Name: t.Name}))
}

// tendTournament closes the entry, starts whatever games are due, or ends it.
func (m *Meeting) tendTournament(name string) error {
	t, err := m.Tx.Tournament(name)
	switch {
	case missing(err) || err == nil && !unfinished(t):
		return nil
	case err != nil:
		return err
	case t.Stage == store.Entering && len(t.Entrants) < 2:
		t.Stage = store.Cancelled
		m.tell(templates.Note{Kind: templates.NoteCalledOff, Name: t.Name}, entrants(t)...)
		return m.Tx.PutTournament(t)
	case t.Stage == store.Entering:
		slices.SortStableFunc(t.Entrants, func(a, b store.Entrant) int {
			return cmp.Compare(m.rating(t.Pool(), b.Member).Value, m.rating(t.Pool(), a.Member).Value)
		})
		t.Stage, t.Length = store.Playing, pairing.Length(t)
	}
	for {
		if len(t.Rounds) > 0 {
			if playing, err := m.playRound(&t); playing || err != nil {
				return errors.Join(err, m.Tx.PutTournament(t))
			}
		}
		boards := pairing.Next(t)
		if boards == nil {
			return m.conclude(t)
		}
		t.Rounds = append(t.Rounds, boards)
		m.tellIdle(t)
	}
}

// conclude sends the final table to the masters, and to the entrants who have not withdrawn.
func (m *Meeting) conclude(t store.Tournament) error {
	t.Stage = store.Finished
	readers := entrants(t)
	officers, err := m.masters()
	for _, officer := range officers {
		readers = append(readers, officer.ID)
	}
	if err != nil {
		return err
	}
	if err := m.circulate(store.Reply, m.tournamentNote(templates.NoteConcluded, t), readers); err != nil {
		return err
	}
	return m.Tx.PutTournament(t)
}

// tellIdle writes to those who have no game in the last round.
func (m *Meeting) tellIdle(t store.Tournament) {
	for _, b := range t.Rounds[len(t.Rounds)-1] {
		if b.Outcome != "" {
			idle := slices.DeleteFunc([]store.MemberID{b.First, b.Second}, func(id store.MemberID) bool { return !slices.Contains(entrants(t), id) })
			note := templates.Note{Kind: templates.NoteBye, Name: t.Name, Number: len(t.Rounds)}
			if b.Outcome == store.NoResult {
				note.Kind = templates.NoteSitOut
			}
			m.tell(note, idle...)
		}
	}
}

// gamesAtOnce is the most that one transaction starts.
const gamesAtOnce = 16

// playRound starts those of the last round's games that have not begun, and reports whether any is still to end.
// If there are many, it sets the alarm for the rest, so that mail is read in between.
func (m *Meeting) playRound(t *store.Tournament) (playing bool, err error) {
	round := t.Rounds[len(t.Rounds)-1]
	roles := m.pair(t.Rules)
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
			return true, m.Tx.SetTimer(store.Timer{At: m.Now, Kind: store.TournamentTimer, Name: t.Name})
		}
		started++
		f := NewGame{Name: fmt.Sprintf("%s-r%d-%d", t.Name, len(t.Rounds), i+1), GameSpec: t.GameSpec, Event: store.Event{Kind: store.TournamentGame, Name: t.Name}}
		f.Seats = []store.Seat{{Role: roles[0], Tenure: store.Tenure{Member: b.First}}, {Role: roles[1], Tenure: store.Tenure{Member: b.Second}}}
		if b.Replays != "" {
			f.Name += "b"
		}
		g, err := m.start(f)
		if err != nil {
			return false, err
		}
		b.Game = g.Name
		m.announce(g, templates.Note{Kind: templates.NoteRound, Name: t.Name, Number: len(t.Rounds)})
	}
	return playing, nil
}

// scoreBoard enters a game's result. What follows from it is an event of its own.
func (m *Meeting) scoreBoard(g *store.Game) error {
	t, err := m.Tx.Tournament(g.Event.Name)
	if missing(err) || err == nil && t.Stage != store.Playing {
		return nil
	} else if err != nil {
		return err
	}
	round := t.Rounds[len(t.Rounds)-1]
	i := slices.IndexFunc(round, func(b store.Board) bool { return b.Game == g.Name })
	if i < 0 {
		return nil
	}
	switch b := &round[i]; {
	case winner(g) == b.First:
		b.Outcome = store.FirstWon
	case winner(g) == b.Second:
		b.Outcome = store.SecondWon
	case g.Status.Result.Void:
		b.Outcome = store.NoResult
	case t.Format == store.Knockout && b.Replays == "":
		*b = store.Board{First: b.Second, Second: b.First, Replays: g.Name}
		m.announce(g, templates.Note{Kind: templates.NoteReplay, Name: t.Name})
	default:
		b.Outcome = store.Drawn
	}
	// Someone who has fallen silent would hold up every later round.
	for _, seat := range g.Seats {
		if first := seat.Tenures()[0]; first.Punctuality.Abandoned > 0 && slices.Contains(entrants(t), first.Member) {
			m.scratch(&t, first.Member)
		}
	}
	return m.putTournament(t, m.Now)
}
