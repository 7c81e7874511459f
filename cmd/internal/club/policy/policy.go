// Package policy has what a club's host decides, and the rules that follow from that alone. It reads no database.
package policy

import (
	"cmp"
	"errors"
	"fmt"
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Policy is what a club's host decides.
type Policy struct {
	// Address is the moderator's, and Master, if any, that of the club's master.
	Address, Master string
	// Zone is for members who have not given their own.
	Zone      *time.Location
	Admission Admission
	// Terms are a game's unless its players agree others.
	store.Terms
	// Vacation is each member's allowance in a calendar year.
	Vacation time.Duration
	// Established is the number of rated games at which a rating stops being provisional.
	Established int
	// Newsletter is the time between two, or 0 if there are none.
	Newsletter time.Duration
	// LettersPerDay is the mail budget, or 0 if there is no limit.
	LettersPerDay int
}

// Admission is who may join.
type Admission string

// A Closed club takes only those whom a master invites.
const (
	Open       Admission = "open"
	ByApproval Admission = "approval"
	Closed     Admission = "closed"
)

// Admissions lists them.
func Admissions() []Admission { return []Admission{Open, ByApproval, Closed} }

// IsChief reports whether a member is the club's master, whom the host has named.
func (p Policy) IsChief(member store.Member) bool { return p.Master != "" && member.Has(p.Master) }

// IsMaster reports whether a member is the club's master or an assistant.
func (p Policy) IsMaster(member store.Member) bool {
	return member.Membership == store.Active && (member.Assistant || p.IsChief(member))
}

// ErrNoBot is returned when the bot is asked to stand in at a game that it cannot play.
var ErrNoBot = errors.New("the bot knows no game that is played at a table, so it cannot stand in")

// LateFor returns what is to happen to late players in a game. If the bot cannot stand in, default
// orders take its place, unless the bot was asked for and is not just the club's usual choice.
func LateFor(about engine.About, late store.LatePolicy, asked bool) (store.LatePolicy, error) {
	if late != store.StandIn || !about.NoBot {
		return late, nil
	}
	if asked {
		return late, ErrNoBot
	}
	return store.DefaultOrders, nil
}

// ContestTerms changes some terms to those of a game whose result must be the entrants' own.
func ContestTerms(t store.Terms) store.Terms {
	t.Grace = min(t.Grace, t.Pace)
	if t.Late != store.Forfeit {
		t.Late = store.DefaultOrders
	}
	return t
}

// FitTiming refuses a schedule or a wait in a game whose players take turns. With a schedule, the pace is its shortest turn.
func FitTiming(about engine.About, t *store.Terms) error {
	if t.Timing != (store.Timing{}) && about.Shape != engine.SealedOrders {
		return fmt.Errorf("a schedule, or a wait once all are ready, is only for a game in which everyone moves at once, and %s is not one", about.Title)
	}
	if schedule, scheduled := clock.ScheduleOf(t.Timing); scheduled {
		t.Pace = schedule.Shortest()
	}
	return nil
}

// GraceWithin shortens the club's usual grace so that, on a schedule, a turn which needs all of it does not cost the next its day.
func GraceWithin(t store.Terms, usual time.Duration) time.Duration {
	if t.Schedule == "" {
		return min(usual, t.Pace)
	}
	return min(usual, (t.Pace / 3).Truncate(time.Minute))
}

// UsualScoring is the system for a game that must be scored, when none was named.
func UsualScoring(about engine.About) store.Scoring {
	if about.Centres {
		return store.Squares
	}
	return store.DrawSize
}

// FitScoring refuses a system that cannot score a game, and gives one to a game that is to be rated by its score.
func FitScoring(about engine.About, t *store.Terms) error {
	if t.ByScore {
		t.Scoring = cmp.Or(t.Scoring, UsualScoring(about))
	}
	if t.Scoring != "" && t.Scoring != store.DrawSize && !about.Centres {
		return fmt.Errorf("scoring by %s counts centres, and %s has none, so it can be scored only by draw size", t.Scoring, about.Title)
	}
	return nil
}
