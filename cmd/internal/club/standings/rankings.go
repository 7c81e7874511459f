package standings

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Ranking is the ratings of one pool's present members, best first. Provisional ones come last.
type Ranking []store.Rating

// Rankings returns every one, with the overall one first. It reads no member.
func Rankings(tx *clubtx.Tx) ([]Ranking, error) {
	ratings, err := tx.Store.Ratings().All()
	if err != nil {
		return nil, fmt.Errorf("reading the ratings: %w", err)
	}
	ratings = slices.DeleteFunc(ratings, func(r store.Rating) bool { return !tx.Store.Members().IsActive(r.Member) })
	settled := func(r store.Rating) int { return min(1, r.Games/tx.Policy.Established) }
	slices.SortFunc(ratings, func(a, b store.Rating) int {
		return cmp.Or(
			cmp.Compare(a.Pool, b.Pool),
			cmp.Compare(settled(b), settled(a)),
			cmp.Compare(b.Value, a.Value),
			cmp.Compare(a.Member, b.Member),
		)
	})
	var all []Ranking
	for i, r := range ratings {
		if i == 0 || r.Pool != ratings[i-1].Pool {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], r)
	}
	return all, nil
}

// Distinct leaves out the overall ranking where it would only repeat that of the one game played.
func Distinct(tx *clubtx.Tx, all []Ranking) []Ranking {
	same := func(a, b store.Rating) bool { return a.Member == b.Member && Shown(tx, a) == Shown(tx, b) }
	if len(all) == 2 && slices.EqualFunc(all[0], all[1], same) {
		return all[1:]
	}
	return all
}

// Lists names those who are in a part of some rankings, taken one after another, and counts them all.
func Lists(tx *clubtx.Tx, all []Ranking, part store.Window) (lists []templates.Standings, total int, err error) {
	last, err := tx.Store.Newsletter().LastIssue()
	if err != nil {
		return nil, 0, fmt.Errorf("reading the last issue of the standings: %w", err)
	}
	for _, ratings := range all {
		pool := ratings[0].Pool
		previous := map[store.MemberID]int{}
		for i, id := range last.Ranks[pool] {
			previous[id] = i + 1
		}
		list := templates.Standings{Rules: pool, Title: tx.Catalog.Title(pool)}
		for i, r := range ratings {
			if part.Has(total + i) {
				list.Players = append(list.Players, standing(tx, r, i+1, previous[r.Member]))
			}
		}
		if list.Players != nil {
			lists = append(lists, list)
		}
		total += len(ratings)
	}
	return lists, total, nil
}

func standing(tx *clubtx.Tx, r store.Rating, place, previous int) templates.Standing {
	member := tx.Member(r.Member)
	s := templates.Standing{Name: member.PublicName(), Rating: Shown(tx, r), Previous: previous}
	if percent, known := rating.Reliability(member.Punctuality); known {
		s.Reliability = &percent
	}
	if !s.Provisional {
		s.Rank = place
	}
	return s
}

// All returns every list, with the overall one first.
func All(tx *clubtx.Tx) ([]templates.Standings, error) {
	all, err := Rankings(tx)
	if err != nil {
		return nil, err
	}
	lists, _, err := Lists(tx, all, store.Window{})
	return lists, err
}

// Ask carries out STANDINGS.
func Ask(tx *clubtx.Tx, w *command.Words) error {
	q, err := paging.Question(tx, w)
	if err != nil {
		return err
	}
	if spec, named := tx.Catalog.TakePool(w); named {
		q.Pool = spec.Pool()
		w.Take("BY")
		if system := strings.ToUpper(w.Peek()); w.Take(string(rating.JDPR), string(rating.Ghost)) {
			q.Name = system
		}
	}
	return paging.Ask(tx, w, q)
}

// Page answers STANDINGS.
func Page(tx *clubtx.Tx, q templates.Question) (templates.Note, error) {
	if q.Name != "" {
		return hobbyPage(tx, q)
	}
	all, err := Rankings(tx)
	if err != nil {
		return templates.Note{}, err
	}
	all = slices.DeleteFunc(all, func(r Ranking) bool {
		return q.Pool != "" && r[0].Pool != q.Pool && !strings.HasPrefix(r[0].Pool, q.Pool+":")
	})
	lists, total, err := Lists(tx, Distinct(tx, all), paging.Window(q, paging.Lines))
	if err != nil {
		return templates.Note{}, err
	}
	return templates.Note{
		Kind: templates.NoteStandings, Number: tx.Policy.Established,
		Tables: templates.Tables{Standings: lists}, Paging: paging.Footer(q, paging.Lines, total),
	}, nil
}
