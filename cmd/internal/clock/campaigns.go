package clock

import (
	"slices"
	"time"

	"github.com/induna/induna/store"
)

// A campaign's deadline is stored, unlike a game's, since nobody's vacation moves it.

// TurnLength is the usual time between a campaign's deadlines.
func TurnLength(t store.CampaignTerms) time.Duration {
	if s, scheduled := ScheduleOf(t.Timing); scheduled {
		return s.Usual()
	}
	return t.Pace
}

// LeastNotice is the least time that a campaign's players have between their reports and the deadline.
func LeastNotice(t store.CampaignTerms) time.Duration {
	if s, scheduled := ScheduleOf(t.Timing); scheduled {
		return s.Notice()
	}
	return t.Pace / 2
}

// CampaignReminder is how long before a deadline its reminder goes.
func CampaignReminder(t store.CampaignTerms) time.Duration { return min(Day, 2*LeastNotice(t)/3) }

// FirstDeadline is that of a turn which opens at some time.
func FirstDeadline(t store.CampaignTerms, opened time.Time) time.Time {
	if t.Schedule != "" {
		return SoonestDeadline(t, opened)
	}
	return roundUp(opened.Add(t.Pace), t.Pace)
}

// SoonestDeadline is the first that is fair to a player whose report went at some time.
func SoonestDeadline(t store.CampaignTerms, sent time.Time) time.Time {
	if s, scheduled := ScheduleOf(t.Timing); scheduled {
		return s.Next(sent.Add(s.Notice()))
	}
	return roundUp(sent.Add(LeastNotice(t)), t.Pace)
}

// AfterOutage puts back a campaign's deadline if it fell while no mail could be read or
// sent, by as long as that lasted, so that players can see their receipts. It is otherwise unchanged.
func AfterOutage(tx *store.Tx, c store.Campaign, now time.Time) (time.Time, error) {
	deadline := c.Clock.Deadline
	outages, _, err := downtime(tx, deadline, now)
	for _, outage := range outages {
		if outage.From.Before(c.Clock.Deadline) {
			extra := min(outage.To.Sub(outage.From), CampaignReminder(c.Terms))
			deadline = later(deadline, roundUp(outage.To.Add(extra), c.Terms.Pace))
		}
	}
	return deadline, err
}

// Away reports whether a member is on vacation at some time.
func Away(member store.Member, at time.Time) bool {
	return slices.ContainsFunc(member.Vacations, func(v store.Span) bool { return !v.From.After(at) && v.To.After(at) })
}
