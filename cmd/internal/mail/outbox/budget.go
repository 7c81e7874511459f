package outbox

import (
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Budget is the most letters to send in any minute and in any 24 hours. Zero is no limit.
type Budget struct {
	PerMinute int `json:"per_minute"`
	PerDay    int `json:"per_day"`
}

// ledger is a budget and what has been spent of it in the last day.
type ledger struct {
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

func classOf(s store.SentLetter) class {
	switch {
	case s.Rank == store.Report:
		return reports
	case s.Rank == store.Bulletin:
		return news
	case s.Urgency == store.SendWhenRoom:
		return challenges
	}
	return talk
}

// sources are the shares of the game and the member that a letter comes of.
func sources(s store.SentLetter) (shares []share) {
	if s.Game != "" {
		shares = append(shares, share{game: s.Game, class: classOf(s)})
	}
	if s.Cause != 0 {
		shares = append(shares, share{cause: s.Cause, class: classOf(s)})
	}
	return shares
}

func newLedger(b Budget, sendings []store.SentLetter) *ledger {
	l := &ledger{Budget: b, each: map[share][]time.Time{}}
	for _, s := range sendings {
		l.spend(s)
	}
	return l
}

// spend counts one letter against the budget and against each of its shares.
func (l *ledger) spend(s store.SentLetter) {
	l.all = append(l.all, s.At)
	to := strings.ToLower(s.To)
	shares := append(sources(s), share{to: to}, share{to: to, class: classOf(s)}, share{class: classOf(s)})
	for _, part := range shares {
		l.each[part] = append(l.each[part], s.At)
	}
}

// forget drops what no longer counts.
func (l *ledger) forget(now time.Time) {
	l.all = since(l.all, now.Add(-day))
	for part, times := range l.each {
		l.each[part] = since(times, now.Add(-day))
		if len(l.each[part]) == 0 {
			delete(l.each, part)
		}
	}
}

// These are percentages of the day's budget. Each kind of letter goes only while less than its own has been spent.
const (
	// shortAt is where letters start to be kept back.
	shortAt = 50
	// A game or a member that has had more than its share can still talk up to overShareTalk, and have reports up to
	// overShareReports.
	overShareTalk    = 60
	overShareReports = 70
	// reserveAt starts the part that is kept for reports.
	reserveAt = 80
	// forecastLimit does the same for a deadline that is coming, and counts its reports as spent.
	forecastLimit = 90
	// overdueAt takes the place of reserveAt for press that has waited its longest.
	overdueAt = 95

	// fairShare is what one game, member or address can have of a class before it must leave room for the rest.
	fairShare = 20
	// News and challenges each have mostNews while there is budget to spare, and leastNews otherwise.
	mostNews  = 33
	leastNews = 10
)

// part is a percentage of the day's budget, and at least one letter. It is 0 only if there is no limit.
func (l *ledger) part(percent int) int { return (l.PerDay*percent + 99) / 100 }

// below returns when less than a percentage of the budget will have been spent on some sendings.
func (l *ledger) below(times []time.Time, percent int) time.Time {
	return whenUnder(times, l.part(percent), day)
}

// withinShare returns when the game and the member that a letter comes of will both be within their shares.
func (l *ledger) withinShare(s store.SentLetter) (at time.Time) {
	if l.PerDay == 0 {
		return at
	}
	// However small the budget, a share has room for one report to each seat.
	limit := max(l.part(fairShare), engine.MostSeats)
	for _, part := range sources(s) {
		at = latest(at, whenUnder(l.each[part], limit, day))
	}
	return at
}

// allows returns the time from which the budget has room for a letter. Reports may use all of it, and each other kind
// of letter only a part.
func (l *ledger) allows(letter planned) time.Time {
	sending := letter.Sent(time.Time{})
	fair := l.withinShare(sending)
	room := latest(l.below(l.all, reserveAt), l.forecastBelow(forecastLimit))
	class := classOf(sending)
	switch {
	case letter.rank == store.Report:
		ownShare := latest(fair, l.below(l.each[share{to: letter.to, class: class}], fairShare))
		room = earliest(ownShare, l.below(l.all, overShareReports))
	case class == news || class == challenges:
		sent := l.each[share{class: class}]
		spare := latest(l.below(l.all, shortAt), l.forecastBelow(shortAt), l.below(sent, mostNews), fair)
		room = latest(room, earliest(spare, latest(l.below(sent, leastNews), fair)))
	case letter.Urgency == store.SendGathered:
		overdue := latest(letter.Since.Add(longestWait), l.below(l.all, overdueAt), l.forecastBelow(100))
		room = earliest(room, overdue)
	default:
		room = latest(room, earliest(fair, l.below(l.all, overShareTalk)))
	}
	return latest(room, l.nextSlot())
}

// hasRoomFor reports whether so many letters of any rank could go at once without making the budget short.
func (l *ledger) hasRoomFor(letters int, now time.Time) bool {
	return l.fits(letters, l.PerMinute, time.Minute, now) && l.fits(letters, l.part(shortAt), day, now)
}

// percentSpent is how much of the day's budget has gone or, if that is more, how much will have gone at a coming
// deadline.
func (l *ledger) percentSpent(now time.Time) int {
	if l.PerDay == 0 {
		return 0
	}
	return 100 * max(l.forecastPeak(), len(since(l.all, now.Add(-day)))) / l.PerDay
}

// short reports whether so much has been spent that letters which can wait are kept back.
func (l *ledger) short(now time.Time) bool { return l.percentSpent(now) >= shortAt }

// canSend reports whether so many more letters are within the provider's limits.
func (l *ledger) canSend(letters int, now time.Time) bool {
	return l.fits(letters, l.PerMinute, time.Minute, now) && l.fits(letters, l.PerDay, day, now)
}

// fits reports whether so many more letters keep the last span of time within a limit. Zero is no limit.
func (l *ledger) fits(letters, limit int, span time.Duration, now time.Time) bool {
	return limit == 0 || len(since(l.all, now.Add(-span)))+letters <= limit
}

// nextSlot returns the time from which the provider's limits allow one more letter.
func (l *ledger) nextSlot() time.Time {
	return latest(whenUnder(l.all, l.PerDay, day), whenUnder(l.all, l.PerMinute, time.Minute))
}
