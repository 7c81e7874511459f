// Package newsletter makes the club's periodical: recent results, open offers, tournaments, standings and ladders.
//
// Each issue also fixes the ranks that the standings are next compared with, even in a club that sends no newsletter.
// An issue fits in one letter however large the club is, and names the commands for any lists that it has cut short.
package newsletter

import (
	"errors"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clubtx"
	"github.com/induna/induna/cmd/internal/club/games"
	"github.com/induna/induna/cmd/internal/club/ladder"
	"github.com/induna/induna/cmd/internal/club/offers"
	"github.com/induna/induna/cmd/internal/club/paging"
	"github.com/induna/induna/cmd/internal/club/standings"
	"github.com/induna/induna/cmd/internal/club/tournament"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Issue sends any newsletter, makes the present ranks the previous ones, and sets the timer for the next.
func Issue(tx *clubtx.Tx) error {
	last, err := tx.Store.Newsletter().LastIssue()
	if err != nil {
		return fmt.Errorf("reading the last issue: %w", err)
	}
	newest := tx.Store.Results().LastNumber()
	results, err := tx.Store.Results().After(max(last.Result, newest-paging.Paragraphs))
	if err != nil {
		return fmt.Errorf("reading the results: %w", err)
	}
	rankings, err := standings.Rankings(tx)
	if err != nil {
		return err
	}
	if tx.Policy.Newsletter > 0 {
		if err := send(tx, results, rankings); err != nil {
			return fmt.Errorf("making the newsletter: %w", err)
		}
	}
	next := store.NewsletterIssue{At: tx.Now.UTC(), Result: newest, Ranks: map[string][]store.MemberID{}}
	for _, r := range slices.Concat(rankings...) {
		if r.Games >= tx.Policy.Established {
			next.Ranks[r.Pool] = append(next.Ranks[r.Pool], r.Member)
		}
	}
	if err := tx.Store.Newsletter().PutIssue(next); err != nil {
		return fmt.Errorf("storing the issue: %w", err)
	}
	return standings.ScheduleIssue(tx)
}

// draft is a newsletter that is being made. Its note's Lines are the commands for the lists that it has cut short.
type draft struct {
	tx   *clubtx.Tx
	note templates.Note
}

func (d *draft) cutShort(command string) {
	if !slices.Contains(d.note.Lines, command) {
		d.note.Lines = append(d.note.Lines, command)
	}
}

func send(tx *clubtx.Tx, results []store.Result, rankings []standings.Ranking) error {
	d := &draft{tx: tx, note: templates.Note{Kind: templates.NoteNewsletter, At: tx.Now, Number: tx.Policy.Established}}
	tournaments, err := d.addResults(results)
	if err != nil {
		return err
	}
	if err := d.addOffers(); err != nil {
		return err
	}
	if err := d.addTournaments(tournaments); err != nil {
		return err
	}
	// Mail is scarce, so no news is no letter.
	if len(d.note.Fixtures)+len(d.note.Offers)+len(d.note.Tournaments) == 0 {
		return nil
	}
	if err := d.addStandings(standings.Distinct(tx, rankings)); err != nil {
		return err
	}
	if err := d.addLadders(); err != nil {
		return err
	}
	return tx.Circulate(store.Bulletin, d.note, tx.Store.Members().IDs(store.ActiveMembers))
}

// addResults adds the games that they came from, and names the tournaments that any were in.
func (d *draft) addResults(results []store.Result) (tournaments []string, err error) {
	var names []string
	for _, r := range results {
		g, err := d.tx.Store.Games().Get(r.Game)
		if errors.Is(err, store.ErrNotFound) {
			continue // It is a rating that was brought from another club.
		}
		if err != nil {
			return nil, err
		}
		names = append(names, r.Game)
		if g.Event.Kind == store.TournamentGame {
			tournaments = append(tournaments, g.Event.Name)
		}
	}
	d.note.Fixtures, err = games.Fixtures(d.tx, names)
	return tournaments, err
}

func (d *draft) addOffers() error {
	wanted, err := offers.Page(d.tx, templates.Question{Page: 1})
	if err != nil {
		return err
	}
	d.note.Offers = wanted.Offers
	if wanted.Paging != nil {
		d.cutShort("WANTED")
	}
	return nil
}

// addTournaments takes the newest of those that are unfinished, or that have had a recent game.
func (d *draft) addTournaments(recent []string) error {
	all, err := d.tx.Store.Tournaments().Unfinished()
	if err != nil {
		return err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(recent))) {
		t, found, err := tournament.Find(d.tx, name)
		if err != nil {
			return err
		}
		if found && !t.Unfinished() {
			all = append(all, t)
		}
	}
	tournament.SortNewestFirst(all)
	if len(all) > paging.Tables {
		d.cutShort("TOURNAMENTS")
	}
	for _, t := range paging.Within(all, store.Window{Take: paging.Tables}) {
		d.note.Tournaments = append(d.note.Tournaments, tournament.InLetter(d.tx, t))
	}
	return nil
}

// shareOfAPage is how many lines each of some lists may have, for all of them to fit on one page.
func shareOfAPage(lengths []int) int {
	for share := paging.Lines; share > 1; share-- {
		lines := 0
		for _, length := range lengths {
			lines += min(length, share)
		}
		if lines <= paging.Lines {
			return share
		}
	}
	return 1
}

func (d *draft) addStandings(rankings []standings.Ranking) (err error) {
	var lengths []int
	for _, r := range rankings {
		lengths = append(lengths, len(r))
	}
	share := shareOfAPage(lengths)
	var tops []standings.Ranking
	for _, r := range rankings {
		if len(r) > share {
			d.cutShort("STANDINGS")
		}
		tops = append(tops, paging.Within(r, store.Window{Take: share}))
	}
	d.note.Standings, _, err = standings.Lists(d.tx, tops, store.Window{})
	return err
}

func (d *draft) addLadders() error {
	ladders, err := d.tx.Store.Ladders().All()
	if err != nil {
		return err
	}
	var lengths []int
	for _, l := range ladders {
		lengths = append(lengths, len(l.Rungs))
	}
	share := shareOfAPage(lengths)
	for _, l := range ladders {
		if len(l.Rungs) > share {
			d.cutShort("LADDER")
		}
		if len(l.Rungs) > 0 {
			d.note.Ladders = append(d.note.Ladders, ladder.Shown(d.tx, l, store.Window{Take: share}))
		}
	}
	return nil
}
