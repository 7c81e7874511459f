package outbox

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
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
	// all and each are the last day's sendings, oldest first: all of them, and those that count against each share.
	all      []time.Time
	each     map[share][]time.Time
	forecast forecast
}

// share is a part of the budget. Only one of its first three fields is set, or none for all the letters of a class.
type share struct {
	to, game string
	cause    store.MemberID
	class    class
}

// class is a kind of letter that has shares of its own, so that a game's chat does not use up its reports'.
type class int

const (
	anyClass class = iota
	reports
	talk
	challenges
	news
)

func classOf(s store.Sending) class {
	switch {
	case s.Rank == store.Report:
		return reports
	case s.Rank == store.Bulletin:
		return news
	case s.Haste == store.Wait:
		return challenges
	}
	return talk
}

// sources are the shares of the game and the member that a letter comes of.
func sources(s store.Sending) (shares []share) {
	if s.Game != "" {
		shares = append(shares, share{game: s.Game, class: classOf(s)})
	}
	if s.Cause != 0 {
		shares = append(shares, share{cause: s.Cause, class: classOf(s)})
	}
	return shares
}

func newAccount(b Budget, sendings []store.Sending) *account {
	a := &account{Budget: b, each: map[share][]time.Time{}}
	for _, s := range sendings {
		a.spend(s)
	}
	return a
}

func (a *account) spend(s store.Sending) {
	a.all = append(a.all, s.At)
	to := strings.ToLower(s.To)
	for _, part := range append(sources(s), share{to: to}, share{to: to, class: classOf(s)}, share{class: classOf(s)}) {
		a.each[part] = append(a.each[part], s.At)
	}
}

// since returns the times after a moment.
func since(times []time.Time, moment time.Time) []time.Time {
	i, _ := slices.BinarySearchFunc(times, moment.Add(1), time.Time.Compare)
	return times[i:]
}

// forget drops what no longer counts.
func (a *account) forget(now time.Time) {
	a.all = since(a.all, now.Add(-day))
	for part, times := range a.each {
		a.each[part] = since(times, now.Add(-day))
		if len(a.each[part]) == 0 {
			delete(a.each, part)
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

// These are percentages of the day's budget. Each kind of letter goes only while less than its own has been spent.
const (
	// shortAt is where letters start to be kept back.
	shortAt = 50
	// A game or a member that has had more than its share can talk up to the first of these, and be reported up to the second.
	greedyTalk, greedyReports = 60, 70
	// reserveAt starts the part that is kept for reports.
	reserveAt = 80
	// foreseenLimit does the same for a deadline that is coming, and counts its reports as spent.
	foreseenLimit = 90
	// overdueAt takes the place of reserveAt for press that has waited its longest.
	overdueAt = 95

	// fairShare is what one game, member or address can have of a class before it must leave room for the rest.
	fairShare = 20
	// News and challenges each have the first of these with budget to spare, and the second without.
	mostNews, leastNews = 33, 10
)

// part is a percentage of the day's budget, and at least one letter. It is 0 only if there is no limit.
func (a *account) part(percent int) int { return (a.PerDay*percent + 99) / 100 }

// below returns when less than a percentage of the budget will have been spent on some sendings.
func (a *account) below(times []time.Time, percent int) time.Time {
	return under(times, a.part(percent), day)
}

func latest(times ...time.Time) time.Time { return slices.MaxFunc(times, time.Time.Compare) }

func earliest(times ...time.Time) time.Time { return slices.MinFunc(times, time.Time.Compare) }

// withinShare returns when the game and the member that a letter comes of will both be within their shares.
func (a *account) withinShare(s store.Sending) (at time.Time) {
	if a.PerDay == 0 {
		return at
	}
	// However small the budget, a share has room for one report to each seat.
	limit := max(a.part(fairShare), engine.MostSeats)
	for _, part := range sources(s) {
		at = latest(at, under(a.each[part], limit, day))
	}
	return at
}

// allows returns the time from which the budget has room for a letter.
func (a *account) allows(l planned) time.Time {
	sending := l.Sent(time.Time{})
	fair := a.withinShare(sending)
	room := latest(a.below(a.all, reserveAt), a.foreseenBelow(foreseenLimit))
	switch class := classOf(sending); {
	case l.rank == store.Report:
		ownShare := latest(fair, a.below(a.each[share{to: l.to, class: class}], fairShare))
		room = earliest(ownShare, a.below(a.all, greedyReports))
	case class == news || class == challenges:
		sent := a.each[share{class: class}]
		spare := latest(a.below(a.all, shortAt), a.foreseenBelow(shortAt), a.below(sent, mostNews), fair)
		room = latest(room, earliest(spare, latest(a.below(sent, leastNews), fair)))
	case l.Haste == store.Gather:
		overdue := latest(l.Since.Add(longestWait), a.below(a.all, overdueAt), a.foreseenBelow(100))
		room = earliest(room, overdue)
	default:
		room = latest(room, earliest(fair, a.below(a.all, greedyTalk)))
	}
	return latest(room, under(a.all, a.PerDay, day), under(a.all, a.PerMinute, time.Minute))
}

// hasRoomFor reports whether so many letters of any rank could go at once.
func (a *account) hasRoomFor(letters int, now time.Time) bool {
	fits := func(limit int, span time.Duration) bool {
		return limit == 0 || len(since(a.all, now.Add(-span)))+letters <= limit
	}
	return fits(a.PerMinute, time.Minute) && fits(a.part(shortAt), day)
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

func planFor(q store.Queued) planned {
	return planned{Queued: q, to: strings.ToLower(q.To), rank: q.Rank}
}

// plan puts a queue in order: by rank, and then one letter for each address in
// turn. None overtakes an earlier one to the same address, so a player's newest
// letter always has the newest key.
func (a *account) plan(queue []store.Queued, now time.Time) []planned {
	plan := make([]planned, len(queue))
	best := map[string]store.Rank{}
	for i, q := range slices.Backward(queue) {
		l := planFor(q)
		if behind, found := best[l.to]; found {
			l.rank = min(l.rank, behind)
		}
		plan[i] = l
		best[l.to] = l.rank
	}
	ahead := map[string]int{}
	for i, l := range plan {
		plan[i].turn = ahead[l.to] + len(since(a.each[share{to: l.to}], now.Add(-time.Minute)))
		ahead[l.to]++
	}
	slices.SortStableFunc(plan, func(a, b planned) int { return cmp.Or(cmp.Compare(a.rank, b.rank), cmp.Compare(a.turn, b.turn)) })
	return plan
}
