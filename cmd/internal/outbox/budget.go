package outbox

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/store"
)

const day = 24 * time.Hour

// Budget is the most letters to send in any minute and in any 24 hours. Zero is no limit.
type Budget struct {
	PerMinute int `json:"per_minute"`
	PerDay    int `json:"per_day"`
}

// account is a budget and what has been spent of it.
type account struct {
	Budget
	// all and each are the last day's sendings, oldest first: to everyone, and by address.
	all  []time.Time
	each map[string][]time.Time
}

func newAccount(b Budget, sendings []store.Sending) *account {
	a := &account{Budget: b, each: map[string][]time.Time{}}
	for _, s := range sendings {
		a.spend(s.To, s.At)
	}
	return a
}

func (a *account) spend(to string, at time.Time) {
	to = strings.ToLower(to)
	a.all, a.each[to] = append(a.all, at), append(a.each[to], at)
}

// since returns the times after a moment.
func since(times []time.Time, moment time.Time) []time.Time {
	i, _ := slices.BinarySearchFunc(times, moment.Add(1), time.Time.Compare)
	return times[i:]
}

// forget drops what no longer counts.
func (a *account) forget(now time.Time) {
	a.all = since(a.all, now.Add(-day))
	for to, times := range a.each {
		if a.each[to] = since(times, now.Add(-day)); len(a.each[to]) == 0 {
			delete(a.each, to)
		}
	}
}

// under returns when fewer than limit of some times will lie within a span.
func under(times []time.Time, limit int, span time.Duration) time.Time {
	if limit == 0 || len(times) < limit {
		return time.Time{}
	}
	return times[len(times)-limit].Add(span)
}

// allows returns the time from which the budget has room for a letter. Its last
// fifth is kept for reports, to addresses that have not had a fifth already.
func (a *account) allows(l planned) time.Time {
	fifth := a.PerDay / 5
	room := under(a.all, a.PerDay-fifth, day)
	if share := under(a.each[l.to], fifth, day); l.rank == store.Report && share.Before(room) {
		room = share
	}
	return slices.MaxFunc([]time.Time{room, under(a.all, a.PerDay, day), under(a.all, a.PerMinute, time.Minute)}, time.Time.Compare)
}

// hasRoomFor reports whether so many letters of any rank could go at once.
func (a *account) hasRoomFor(letters int, now time.Time) bool {
	fits := func(limit int, span time.Duration) bool {
		return limit == 0 || len(since(a.all, now.Add(-span)))+letters <= limit
	}
	return fits(a.PerMinute, time.Minute) && fits(a.PerDay-a.PerDay/5, day)
}

// planned is a letter's place in the order of sending.
type planned struct {
	store.Queued
	to string
	// rank is the letter's own, or that of a more urgent one that it stands in front of.
	rank store.Rank
	// turn counts the address's letters that have just gone or go first.
	turn int
}

// plan puts a queue in order: by rank, and then one letter for each address in
// turn. None overtakes an earlier one to the same address, so a player's newest
// letter always has the newest key.
func (a *account) plan(queue []store.Queued, now time.Time) []planned {
	plan := make([]planned, len(queue))
	best := map[string]store.Rank{}
	for i, q := range slices.Backward(queue) {
		l := planned{Queued: q, to: strings.ToLower(q.To), rank: q.Rank}
		if behind, found := best[l.to]; found {
			l.rank = min(l.rank, behind)
		}
		plan[i], best[l.to] = l, l.rank
	}
	ahead := map[string]int{}
	for i, l := range plan {
		plan[i].turn = ahead[l.to] + len(since(a.each[l.to], now.Add(-time.Minute)))
		ahead[l.to]++
	}
	slices.SortStableFunc(plan, func(a, b planned) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.turn, b.turn)) })
	return plan
}
