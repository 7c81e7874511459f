package fiveyears

import (
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/club/rating"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

// TestFiveYears runs a club on a fake clock. Its members know only what their letters say, and do everything by replying.
func TestFiveYears(t *testing.T) {
	w := newWorld(t, *seed)
	master := w.people[0]
	p := w.people[1:]
	for _, person := range w.people {
		w.post(person, nil, "REGISTER "+person.name)
	}
	w.run(4 * day)
	master.say("APPOINT Bheki\nTOURNAMENT spring SWISS zuluwar ROUNDS 4 PACE 2 days STARTS 10 days")
	w.at(40*day, func() { p[15].silent = forever })
	w.at(70*day, func() { p[14].say("WITHDRAW spring") })
	w.at(100*day, func() { p[0].say("CHALLENGE " + p[15].name) })
	w.at(400*day, func() { p[13].say("STOP"); p[13].leaving = true })
	w.at(600*day, func() { p[12].address.outcome = refused })
	w.at(900*day, func() { p[11].say("FORGET ME"); p[11].leaving = true })
	w.at(1000*day, func() { p[10].address.outcome = bounced })
	w.at(1200*day, func() { p[9].silent = w.now.Add(150 * day) })
	w.run(5*365*day + day)
	w.closing = true
	w.run(150 * day)
	w.daemon.halt()

	games, err := w.admin().List()
	w.must(err)
	counts := w.checkGames(games)
	w.checkSwiss()
	w.checkRatings(games)
	w.must(w.Store.View(func(tx *store.Tx) error {
		offers, _ := tx.Offers().All()
		seats, _ := tx.Seats().All()
		ladder, err := tx.Ladders().Get("zuluwar")
		if len(offers)+len(seats)+len(ladder.Challenges) > 0 || len(ladder.Rungs) < 10 {
			t.Errorf("left over: offers %v, seats %v, ladder %v", offers, seats, ladder)
		}
		for _, person := range p[:6] {
			member, err := tx.Members().ByAddress(person.address.text)
			if counted := member.Punctuality; err != nil || counted.OnTime < 100 || counted != (store.Punctuality{OnTime: counted.OnTime}) {
				t.Errorf("%s always answered within a day, and has %+v, %v", person.name, counted, err)
			}
		}
		return err
	}))
	for _, what := range []string{
		"reminder", "warning", "default orders", "forfeit", "vacation", "extension", "refusal by the server",
		"bounce", "downtime", "mail outage", "newsletter", "lapsed challenge", "keyless orders",
	} {
		if w.seen[what] == 0 {
			t.Errorf("there was never a %s", what)
		}
	}
	if w.seen["new address"] != 2 {
		t.Errorf("of two members whose mail failed, %d came back", w.seen["new address"])
	}
	t.Logf("games %v; longest wait for a move %v; letters in %d, out %d; %v", counts, w.longestWait, w.in, w.out, w.seen)
	if *site != "" {
		w.publish(*site)
	}
}

func (w *world) checkGames(games []admin.Summary) map[store.EventKind]int {
	counts := map[store.EventKind]int{}
	years := map[int]bool{}
	for _, g := range games {
		counts[g.Event.Kind]++
		if !g.Over {
			w.t.Errorf("%s has stalled: %+v", g.Name, g)
		}
		years[g.Started.Year()] = true
		record, err := w.admin().ArchiveRecord(g.Name)
		w.must(err)
		for i, e := range record.Entries[1:] {
			w.longestWait = max(w.longestWait, e.At.Sub(record.Entries[i].At))
		}
		w.must(w.admin().CheckGame(g.Name))
	}
	if w.longestWait > 45*day || counts[store.LadderGame] < 80 || len(years) < 5 {
		w.t.Errorf("games %v in the years %v, with a wait of %v", counts, years, w.longestWait)
	}
	return counts
}

func (w *world) checkSwiss() {
	tables, err := w.admin().Tables()
	w.must(err)
	swiss := tables.Tournaments[0]
	met := map[[2]string]bool{}
	if swiss.Stage != "finished" || len(swiss.Rounds) != 4 || len(swiss.Table) != 16 || len(swiss.Rounds[0]) != 8 {
		w.t.Errorf("the Swiss is %+v", swiss)
	}
	for _, b := range slices.Concat(swiss.Rounds...) {
		pair := [2]string{min(b.First, b.Second), max(b.First, b.Second)}
		if met[pair] || b.Outcome == "" {
			w.t.Errorf("%+v is a rematch, or has no outcome", b)
		}
		met[pair] = true
	}
}

// checkRatings works them out from the games themselves, and not from the club's list of results.
func (w *world) checkRatings(games []admin.Summary) {
	var results []store.Result
	var stored []store.Rating
	w.must(w.Store.View(func(tx *store.Tx) error {
		kept, err := tx.Results().After(0)
		w.must(err)
		for _, summary := range games {
			g, err := tx.Games().Get(summary.Name)
			w.must(err)
			// Only the order and moment of scoring come from the list.
			i := slices.IndexFunc(kept, func(r store.Result) bool { return r.Game == g.Name })
			result := store.Result{Number: kept[i].Number, At: kept[i].At, Pool: g.Rules}
			for _, seat := range g.Seats {
				outcome := store.Lost
				if winners := g.Status.Result.Winners; len(winners) == 0 {
					outcome = store.Drew
				} else if winners[0] == seat.Role {
					outcome = store.Won
				}
				result.Finishes = append(result.Finishes, store.Finish{Member: seat.Member, Fate: outcome, Rated: !g.Status.Result.Void})
			}
			results = append(results, result)
		}
		stored, err = tx.Ratings().All()
		return err
	}))
	slices.SortFunc(results, func(a, b store.Result) int { return a.Number - b.Number })
	if want := rating.Recompute(results); len(want) != 2*16 || !slices.EqualFunc(want, stored, rating.Same) {
		w.t.Errorf("the ratings are\n%v\nand the games give\n%v", stored, want)
	}
	w.must(w.admin().CheckRatings())
	if strings.Contains(w.log.String(), "level=ERROR") {
		w.t.Errorf("%.3000s", &w.log)
	}
}

const day = 24 * time.Hour

var forever = time.Date(2100, 1, 1, 0, 0, 0, 0, time.UTC)
