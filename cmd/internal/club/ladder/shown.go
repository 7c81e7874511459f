package ladder

import (
	"strings"

	"github.com/induna/induna/cmd/internal/club/catalog"
	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Shown is a part of a ladder as templates take it.
func Shown(tx *clubtx.Tx, l store.Ladder, part store.Window) templates.Ladder {
	shown := templates.Ladder{Rules: l.Rules, Title: tx.Catalog.Title(l.Rules), Terms: catalog.ShownTerms(gameTerms(tx)), Above: part.Skip}
	for _, r := range paging.Within(l.Rungs, part) {
		rung := templates.Rung{Name: tx.NameOf(r.Member)}
		if i := challengeOf(l, r.Member); i >= 0 {
			c := l.Challenges[i]
			opponent := c.Challenger
			if opponent == r.Member {
				opponent = c.Defender
			}
			rung.Against = tx.NameOf(opponent)
			rung.Game = c.Game
		}
		shown.Rungs = append(shown.Rungs, rung)
	}
	return shown
}

// Page answers LADDER.
func Page(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	l, err := load(tx, q.Pool)
	if err != nil {
		return templates.Note{}, err
	}
	return pageNote(tx, templates.NoteLadder, l, q), nil
}

// pageNote shows one page of a ladder to a member.
func pageNote(tx *clubtx.Tx, kind templates.NoteKind, l store.Ladder, q templates.Question) templates.Note {
	return templates.Note{
		Kind: kind, Number: rungOf(l, store.MemberID(q.Reader)) + 1, Paging: paging.Footer(q, paging.Lines, len(l.Rungs)),
		Tables: templates.Tables{Ladders: []templates.Ladder{Shown(tx, l, paging.Window(q, paging.Lines))}},
	}
}

// ownPage asks for the page of a ladder that has a member's rung.
func ownPage(tx *clubtx.Tx, l store.Ladder, id store.MemberID) templates.Question {
	asked := "LADDER " + l.Rules
	if strings.Contains(l.Rules, ":") {
		title, _ := tx.Store.Ratings().PoolTitle(l.Rules) // A damaged one has already failed the transaction.
		asked = "LADDER TITLE " + title
	}
	return templates.Question{Command: asked, Reader: int(id), Page: rungOf(l, id)/paging.Lines + 1}
}
