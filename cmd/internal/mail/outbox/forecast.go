package outbox

import (
	"time"

	"github.com/induna/induna/cmd/internal/club/clock"
	"github.com/induna/induna/store"
)

// A tournament's games share a deadline, so their reports all come at once. What has been spent
// gives no warning of that, and the deadlines of the next 24 hours do.

// mostForeseen is the percentage of the budget that can be set aside, so that some talk goes even in a club that is too large.
const mostForeseen = 70

// forecast is how many reports the deadlines in each of the next 24 hours will bring.
type forecast struct {
	from    time.Time
	reports [24]int
}

// foresee makes the account's forecast afresh. A game that cannot be read brings no reports.
func (a *account) foresee(tx *store.Tx, now time.Time) {
	a.forecast = forecast{from: now}
	room := a.part(mostForeseen)
	read := 0
	for g, err := range tx.GamesDue(now.Add(day)) {
		// The budget could never serve more games than it has letters.
		read++
		if room == 0 || read > a.PerDay {
			return
		}
		if err != nil {
			continue
		}
		times, err := clock.Of(tx, g, now)
		if err != nil {
			continue
		}
		due := times.Deadline
		if times.Overdue(now) {
			due = times.Final
		}
		if due.After(now) && due.Before(now.Add(day)) {
			reports := min(len(g.Seats), room)
			a.forecast.reports[due.Sub(now)/time.Hour] += reports
			room -= reports
		}
	}
}

// foreseen yields, for each hour with a deadline, its end and how much will have been spent by then if only reports go meanwhile.
func (a *account) foreseen(yield func(end time.Time, letters int) bool) {
	coming := 0
	for hour, reports := range a.forecast.reports {
		if reports == 0 {
			continue
		}
		coming += reports
		start := a.forecast.from.Add(time.Duration(hour) * time.Hour)
		spent := len(since(a.all, start.Add(-day))) + coming
		if !yield(start.Add(time.Hour), spent) {
			return
		}
	}
}

// foreseenPeak is the most of those.
func (a *account) foreseenPeak() (peak int) {
	for _, letters := range a.foreseen {
		peak = max(peak, letters)
	}
	return peak
}

// foreseenBelow returns when the last deadline will have passed at which a percentage of the budget is to be spent.
func (a *account) foreseenBelow(percent int) (at time.Time) {
	for end, letters := range a.foreseen {
		if letters >= a.part(percent) {
			at = end
		}
	}
	return at
}
