package club

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// ranking is the ratings of one pool's present members, best first.
type ranking []store.Rating

// rankPools returns every ranking, with the overall one first. It reads no member.
func (m *Meeting) rankPools() ([]ranking, error) {
	ratings, err := m.Tx.Ratings()
	if err != nil {
		return nil, fmt.Errorf("reading the ratings: %w", err)
	}
	ratings = slices.DeleteFunc(ratings, func(r store.Rating) bool { return !m.Tx.IsActive(r.Member) })
	settled := func(r store.Rating) int { return min(1, r.Games/m.Established) }
	slices.SortFunc(ratings, func(a, b store.Rating) int {
		return cmp.Or(cmp.Compare(a.Pool, b.Pool), cmp.Compare(settled(b), settled(a)), cmp.Compare(b.Value, a.Value), cmp.Compare(a.Member, b.Member))
	})
	var all []ranking
	for i, r := range ratings {
		if i == 0 || r.Pool != ratings[i-1].Pool {
			all = append(all, nil)
		}
		all[len(all)-1] = append(all[len(all)-1], r)
	}
	return all, nil
}

// distinct leaves out the overall ranking where it would only repeat that of the one game played.
func (m *Meeting) distinct(all []ranking) []ranking {
	if len(all) == 2 && slices.EqualFunc(all[0], all[1], func(a, b store.Rating) bool { return a.Member == b.Member && m.shown(a) == m.shown(b) }) {
		return all[1:]
	}
	return all
}

// shownStandings names those who are in a part of some rankings, taken one after another, and counts them all.
func (m *Meeting) shownStandings(all []ranking, part store.Window) (lists []templates.Standings, total int, err error) {
	last, err := m.Tx.NewsletterIssue()
	if err != nil {
		return nil, 0, fmt.Errorf("reading the last edition: %w", err)
	}
	for _, ratings := range all {
		pool := ratings[0].Pool
		previous := map[store.MemberID]int{}
		for i, id := range last.Ranks[pool] {
			previous[id] = i + 1
		}
		list := templates.Standings{Rules: pool, Title: m.title(pool)}
		for i, r := range ratings {
			if part.Has(total + i) {
				list.Players = append(list.Players, m.standing(r, i+1, previous[r.Member]))
			}
		}
		if list.Players != nil {
			lists = append(lists, list)
		}
		total += len(ratings)
	}
	return lists, total, nil
}

func (m *Meeting) standing(r store.Rating, place, previous int) templates.Standing {
	member := m.person(r.Member)
	s := templates.Standing{Name: member.PublicName(), Rating: m.shown(r), Previous: previous}
	if percent, known := rating.Reliability(member.Punctuality); known {
		s.Reliability = &percent
	}
	if !s.Provisional {
		s.Rank = place
	}
	return s
}

// Standings returns every list, with the overall one first.
func (m *Meeting) Standings() ([]templates.Standings, error) {
	all, err := m.rankPools()
	if err != nil {
		return nil, err
	}
	lists, _, err := m.shownStandings(all, store.Window{})
	return lists, err
}

// Tables returns all that the club's site shows of its competitions.
func (m *Meeting) Tables() (t templates.Tables, err error) {
	all, err := m.rankPools()
	if err != nil {
		return t, err
	}
	lists, _, errLists := m.shownStandings(m.distinct(all), store.Window{})
	ladders, errLadders := m.Tx.Ladders()
	tournaments, err := m.Tx.Tournaments()
	t.Standings = lists
	for _, l := range ladders {
		if len(l.Rungs) > 0 {
			t.Ladders = append(t.Ladders, m.shownLadder(l, store.Window{}))
		}
	}
	slices.SortStableFunc(tournaments, func(a, b store.Tournament) int { return b.Starts.Compare(a.Starts) })
	for _, one := range tournaments {
		if one.Stage != store.Cancelled || one.Rounds != nil {
			t.Tournaments = append(t.Tournaments, m.shownTournament(one))
		}
	}
	return t, errors.Join(err, errLists, errLadders)
}

func (m *Meeting) standings(w *words) error {
	q, err := m.question(w)
	if err != nil {
		return err
	}
	if bill, named := m.pool(w); named {
		q.Pool = bill.Pool()
	}
	return m.put(q, w)
}

func (m *Meeting) standingsPage(q templates.Question) (templates.Note, error) {
	all, err := m.rankPools()
	if err != nil {
		return templates.Note{}, err
	}
	all = slices.DeleteFunc(all, func(r ranking) bool {
		return q.Pool != "" && r[0].Pool != q.Pool && !strings.HasPrefix(r[0].Pool, q.Pool+":")
	})
	lists, total, err := m.shownStandings(m.distinct(all), window(q, linesToAPage))
	return templates.Note{Kind: templates.NoteStandings, Number: m.Established, Tables: templates.Tables{Standings: lists}, Paging: paging(q, linesToAPage, total)}, err
}
