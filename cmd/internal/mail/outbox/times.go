package outbox

import (
	"slices"
	"time"
)

const day = 24 * time.Hour

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

func earliest(times ...time.Time) time.Time { return slices.MinFunc(times, time.Time.Compare) }

// since returns those of some sorted times that come after a moment.
func since(times []time.Time, moment time.Time) []time.Time {
	i, _ := slices.BinarySearchFunc(times, moment.Add(1), time.Time.Compare)
	return times[i:]
}

// whenUnder returns the time from which fewer than limit of some sorted times lie within the last span. A limit of
// zero is no limit.
func whenUnder(times []time.Time, limit int, span time.Duration) time.Time {
	if limit == 0 || len(times) < limit {
		return time.Time{}
	}
	return times[len(times)-limit].Add(span)
}
