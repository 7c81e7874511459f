package outbox

import (
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/store"
)

// A tournament's games share a deadline, so their reports all come at once. What has been spent
// gives no warning of that, and the deadlines of the next 24 hours do.

// mostForecast is the percentage of the budget that can be set aside, so that some talk goes even in a club that is
// too large.
const mostForecast = 70

// forecast is how many reports the deadlines in each of the next 24 hours will bring.
type forecast struct {
	from    time.Time
	reports [24]int
}

// makeForecast counts the reports that the coming deadlines will bring. A game that cannot be read brings none.
func (l *ledger) makeForecast(tx *store.Tx, now time.Time) {
	l.forecast = forecast{from: now}
	room := l.part(mostForecast)
	read := 0
	for g, err := range tx.Games().DueBefore(now.Add(day)) {
		// The budget could never serve more games than it has letters.
		read++
		if room == 0 || read > l.PerDay {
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
			l.forecast.reports[due.Sub(now)/time.Hour] += reports
			room -= reports
		}
	}
}

// forecastHours yields, for each hour with a deadline, its end and how much will have been spent by then if only
// reports go meanwhile.
func (l *ledger) forecastHours(yield func(end time.Time, letters int) bool) {
	coming := 0
	for hour, reports := range l.forecast.reports {
		if reports == 0 {
			continue
		}
		coming += reports
		start := l.forecast.from.Add(time.Duration(hour) * time.Hour)
		ledger := len(since(l.all, start.Add(-day))) + coming
		if !yield(start.Add(time.Hour), ledger) {
			return
		}
	}
}

// forecastPeak is the most that will have been spent at any of the coming deadlines.
func (l *ledger) forecastPeak() (peak int) {
	for _, letters := range l.forecastHours {
		peak = max(peak, letters)
	}
	return peak
}

// forecastBelow returns when the last deadline will have passed at which a percentage of the budget is to be spent.
func (l *ledger) forecastBelow(percent int) (at time.Time) {
	for end, letters := range l.forecastHours {
		if letters >= l.part(percent) {
			at = end
		}
	}
	return at
}
