package tournament

import (
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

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
		note.Tournaments = append(note.Tournaments, InLetter(tx, t))
	}
	// There are as many pages as the longer list needs.
	note.Paging = paging.Footer(q, paging.Tables, len(open))
	if len(finished)*paging.Tables > len(open)*paging.Lines {
		note.Paging = paging.Footer(q, paging.Lines, len(finished))
	}
	return note, nil
}
