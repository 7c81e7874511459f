package club

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// usualEdition is the time between editions of the standings in a club with no newsletter.
const usualEdition = 30 * clock.Day

// WindEdition sees that the next edition of the standings is due, and no later than the club's settings say.
func (m *Meeting) WindEdition() error {
	due := m.Now.Add(cmp.Or(m.Newsletter, usualEdition))
	alarm, err := m.Tx.Timer(store.NewsletterTimer, "")
	if err != nil || !alarm.At.IsZero() && !alarm.At.After(due) {
		return err
	}
	return m.Tx.SetTimer(store.Timer{At: due, Kind: store.NewsletterTimer})
}

// closeEdition sends any newsletter, and makes the present ranks the previous ones.
func (m *Meeting) closeEdition() error {
	last, err := m.Tx.NewsletterIssue()
	if err != nil {
		return fmt.Errorf("reading the last edition: %w", err)
	}
	results, err := m.Tx.Results(max(last.Result, m.Tx.LastResult()-paragraphsToAPage))
	if err != nil {
		return fmt.Errorf("reading the results: %w", err)
	}
	rankings, err := m.rankPools()
	if err != nil {
		return err
	}
	if m.Newsletter > 0 {
		if err := m.sendNewsletter(results, rankings); err != nil {
			return fmt.Errorf("making the newsletter: %w", err)
		}
	}
	next := store.NewsletterIssue{At: m.Now.UTC(), Result: m.Tx.LastResult(), Ranks: map[string][]store.MemberID{}}
	for _, r := range slices.Concat(rankings...) {
		if r.Games >= m.Established {
			next.Ranks[r.Pool] = append(next.Ranks[r.Pool], r.Member)
		}
	}
	if err := m.Tx.PutNewsletterIssue(next); err != nil {
		return err
	}
	return m.WindEdition()
}

// newsletter is one that is being made. Its Lines are the commands for the lists that it has cut short.
type newsletter struct {
	*Meeting
	note templates.Note
}

func (n *newsletter) cutShort(command string) {
	if !slices.Contains(n.note.Lines, command) {
		n.note.Lines = append(n.note.Lines, command)
	}
}

func (m *Meeting) sendNewsletter(results []store.Result, rankings []ranking) error {
	var games, tournaments []string
	for _, r := range results {
		g, err := m.Tx.Game(r.Game)
		if missing(err) {
			continue
		} else if err != nil {
			return err
		}
		games = append(games, r.Game)
		if g.Event.Kind == store.TournamentGame {
			tournaments = append(tournaments, g.Event.Name)
		}
	}
	fixtures, err := m.fixtures(games)
	if err != nil {
		return err
	}
	wanted, err := m.openOffers(templates.Question{Page: 1})
	if err != nil {
		return err
	}
	n := &newsletter{m, templates.Note{Kind: templates.NoteNewsletter, At: m.Now, Fixtures: fixtures, Offers: wanted.Offers, Number: m.Established}}
	if wanted.Paging != nil {
		n.cutShort("WANTED")
	}
	if err := n.addTournaments(tournaments); err != nil {
		return err
	}
	// Mail is scarce, so no news is no letter.
	if len(fixtures)+len(wanted.Offers)+len(n.note.Tournaments) == 0 {
		return nil
	}
	if err := n.addStandings(m.distinct(rankings)); err != nil {
		return err
	}
	if err := n.addLadders(); err != nil {
		return err
	}
	return m.circulate(store.Bulletin, n.note, m.Tx.OnRoll(store.Actives))
}

// addTournaments takes the newest of those that are unfinished, or that have had a recent game.
func (n *newsletter) addTournaments(recent []string) error {
	all, err := n.Tx.UnfinishedTournaments()
	if err != nil {
		return err
	}
	for _, name := range slices.Compact(slices.Sorted(slices.Values(recent))) {
		t, err := n.Tx.Tournament(name)
		if err != nil && !missing(err) {
			return err
		}
		if err == nil && !unfinished(t) {
			all = append(all, t)
		}
	}
	slices.SortStableFunc(all, func(a, b store.Tournament) int { return b.Starts.Compare(a.Starts) })
	if len(all) > tablesToAPage {
		n.cutShort("TOURNAMENTS")
	}
	for _, t := range within(all, store.Window{Take: tablesToAPage}) {
		n.note.Tournaments = append(n.note.Tournaments, n.shownTournament(t))
	}
	return nil
}

// shareOfAPage is how many lines each of some lists may have, for all of them to fit on one page.
func shareOfAPage(lengths []int) int {
	for share := linesToAPage; share > 1; share-- {
		lines := 0
		for _, length := range lengths {
			lines += min(length, share)
		}
		if lines <= linesToAPage {
			return share
		}
	}
	return 1
}

func (n *newsletter) addStandings(rankings []ranking) (err error) {
	var lengths []int
	for _, r := range rankings {
		lengths = append(lengths, len(r))
	}
	share := shareOfAPage(lengths)
	var tops []ranking
	for _, r := range rankings {
		if len(r) > share {
			n.cutShort("STANDINGS")
		}
		tops = append(tops, within(r, store.Window{Take: share}))
	}
	n.note.Standings, _, err = n.shownStandings(tops, store.Window{})
	return err
}

func (n *newsletter) addLadders() error {
	ladders, err := n.Tx.Ladders()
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
			n.cutShort("LADDER")
		}
		if len(l.Rungs) > 0 {
			n.note.Ladders = append(n.note.Ladders, n.shownLadder(l, store.Window{Take: share}))
		}
	}
	return nil
}
