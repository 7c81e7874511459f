package tournament

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/cmd/internal/club/pairing"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Shown is a tournament as templates take it, with its table and every round.
func Shown(tx *clubtx.Tx, t store.Tournament) templates.Tournament {
	shown := templates.Tournament{
		Name: t.Name, Format: string(t.Format), Stage: string(t.Stage), Bill: tx.Catalog.ShownSpec(t.GameSpec, t.Floor),
		Roles: rolesOf(tx, t), Starts: t.Starts.In(tx.Policy.Zone), Length: t.Length,
	}
	shown.Unwon = t.Stage == store.Finished && pairing.Winner(t) == 0
	names := map[store.MemberID]string{}
	for _, s := range pairing.Table(t) {
		names[s.Member] = tx.NameOf(s.Member)
		shown.Table = append(shown.Table, templates.Entrant{
			Name: names[s.Member], Points: s.Points, Buchholz: s.Buchholz, SonnebornBerger: s.SonnebornBerger,
			Wins: s.Wins, Survived: s.Survived, Withdrawn: s.Withdrawn,
		})
	}
	for i, round := range t.Rounds {
		undecided := shown.Unwon && i == len(t.Rounds)-1
		var boards []templates.Board
		for _, b := range round {
			board := templates.Board{First: names[b.First], Second: names[b.Second], Game: b.Game, Replays: b.Replays, Outcome: string(b.Outcome)}
			if t.Format == store.Knockout && !undecided && (b.Outcome == store.Drawn || b.Outcome == store.NoResult) {
				board.Through = names[pairing.Through(t, b)]
			}
			boards = append(boards, board)
		}
		shown.Rounds = append(shown.Rounds, boards)
	}
	return shown
}

func noteOf(tx *clubtx.Tx, kind templates.NoteKind, t store.Tournament) templates.Note {
	return templates.Note{Kind: kind, Name: t.Name, Tables: templates.Tables{Tournaments: []templates.Tournament{Shown(tx, t)}}}
}

// SortNewestFirst orders tournaments by when they start.
func SortNewestFirst(all []store.Tournament) {
	slices.SortStableFunc(all, func(a, b store.Tournament) int { return b.Starts.Compare(a.Starts) })
}

// Ask carries out TOURNAMENTS.
func Ask(tx *clubtx.Tx, w *command.Words) error {
	q, err := paging.Question(tx, w)
	if err != nil {
		return err
	}
	if !w.Empty() {
		t, err := takeLast(tx, w)
		if err != nil {
			return err
		}
		q.Name = t.Name
	}
	return paging.Ask(tx, w, q)
}

// Page answers TOURNAMENTS. Unless one is named, it shows the tables of those that are unfinished, and names those that were played out.
func Page(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	if q.Name != "" {
		t, err := tx.Store.Tournaments().Get(q.Name)
		if err != nil {
			return templates.Note{}, err
		}
		note := noteOf(tx, templates.NoteTournaments, t)
		note.Paging = paging.Footer(q, 1, 1)
		return note, nil
	}
	all, err := tx.Store.Tournaments().All()
	if err != nil {
		return templates.Note{}, err
	}
	var open []store.Tournament
	var finished []string
	for _, t := range all {
		if t.Unfinished() {
			open = append(open, t)
		} else if t.Stage == store.Finished {
			finished = append(finished, t.Name)
		}
	}
	note := templates.Note{Kind: templates.NoteTournaments, Lines: paging.Within(finished, paging.Window(q, paging.Lines))}
	for _, t := range paging.Within(open, paging.Window(q, paging.Tables)) {
		note.Tournaments = append(note.Tournaments, Shown(tx, t))
	}
	// There are as many pages as the longer list needs.
	note.Paging = paging.Footer(q, paging.Tables, len(open))
	if len(finished)*paging.Tables > len(open)*paging.Lines {
		note.Paging = paging.Footer(q, paging.Lines, len(finished))
	}
	return note, nil
}
