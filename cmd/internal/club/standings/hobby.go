package standings

import (
	"cmp"
	"maps"
	"math"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// hobbyPage answers STANDINGS for one game, by one of the Diplomacy hobby's own systems.
func hobbyPage(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	results, err := Results(tx.Store)
	if err != nil {
		return templates.Note{}, err
	}
	results = slices.DeleteFunc(results, func(r store.Result) bool { return r.Pool != q.Pool })
	tallies := rating.HobbySystem(q.Name).Tallies(results)
	ranked := slices.DeleteFunc(slices.Sorted(maps.Keys(tallies)), tx.HasLeft)
	slices.SortStableFunc(ranked, func(a, b store.MemberID) int { return cmp.Compare(tallies[b].Value, tallies[a].Value) })
	page := paging.Window(q, paging.Lines)
	list := templates.Standings{Rules: q.Pool, Title: tx.Catalog.Title(q.Pool)}
	for i, id := range paging.Within(ranked, page) {
		shown := templates.Rating{Value: int(math.Round(tallies[id].Value)), Games: tallies[id].Games}
		list.Players = append(list.Players, templates.Standing{Rank: page.Skip + i + 1, Name: tx.NameOf(id), Rating: shown})
	}
	return templates.Note{
		Kind: templates.NoteHobbyStandings, Name: q.Name, Tables: templates.Tables{Standings: []templates.Standings{list}},
		Paging: paging.Footer(q, paging.Lines, len(ranked)),
	}, nil
}
