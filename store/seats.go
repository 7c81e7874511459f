package store

import (
	"errors"
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Seat is a role and who fills it.
type Seat struct {
	Role engine.Role `json:"role"`
	Tenure
	// Nobody is true of a role that was out of the game when it began, and has no player.
	Nobody bool `json:"nobody,omitempty"`
	// Former are those who held it before, first first.
	Former []Tenure `json:"former,omitempty"`
	// Key numbers the seat's current key. Those under Floor have been withdrawn.
	Key   int `json:"key"`
	Floor int `json:"floor,omitempty"`
	// Decision is the decision point that the current key was issued for.
	Decision int `json:"decision"`

	// StandIn is true while the bot is to give the orders that its holder did not.
	StandIn bool `json:"stand_in,omitempty"`
	// Vacancy numbers an offer of the seat. If it has been Vacant since some time, the game waits for a taker.
	Vacancy int       `json:"vacancy,omitempty"`
	Vacant  time.Time `json:"vacant,omitzero"`
	// Leaving is true if its holder has left the club, and Owed if they are due a report with a new key.
	Leaving bool `json:"leaving,omitempty"`
	Owed    bool `json:"owed,omitempty"`
	// Resigning is true if they are Leaving only the game. Quiet is true if they are out of it, and want no more reports.
	Resigning bool `json:"resigning,omitempty"`
	Quiet     bool `json:"quiet,omitempty"`
	// Heard counts the press that it has been sent.
	Heard int `json:"heard,omitempty"`
	// Defaulted is the last step that was taken without its orders.
	Defaulted int `json:"defaulted,omitempty"`
	// Untold are the host's looks at the game's secrets that its holder has yet to hear of.
	Untold []HostAccess `json:"untold,omitempty"`
}

// HostAccess is some times that the host looked at a role's secrets, or with engine.Umpire, at everyone's.
type HostAccess struct {
	Role  engine.Role `json:"role"`
	Times int         `json:"times"`
	Last  time.Time   `json:"last"`
}

// Tenure is one person's time in a seat.
type Tenure struct {
	// Member is 0 for a bot. So it is for someone who played at another club, of whom its record gave only a Name.
	Member      MemberID    `json:"member,omitempty"`
	Name        string      `json:"name,omitempty"`
	Punctuality Punctuality `json:"punctuality,omitzero"`
	// MissedInARow counts the turns that they have missed since they last played.
	MissedInARow int `json:"missed_in_a_row,omitempty"`
	// Playing is true if they have sent something for the game since their last turn ended.
	Playing bool `json:"playing,omitempty"`
	// Resigned is true if they did, and another has since taken the seat.
	Resigned bool `json:"resigned,omitempty"`
	// Since is the number of the journal's first entry under it.
	Since int `json:"since,omitempty"`
	// Epoch is the member's, as of when the seat's keys were last withdrawn.
	Epoch int `json:"epoch,omitempty"`
}

// Tenures lists the seat's, ending with the present one.
func (s Seat) Tenures() []Tenure { return append(slices.Clone(s.Former), s.Tenure) }

// Bot reports whether the bot holds the seat.
func (s Seat) Bot() bool { return s.Member == 0 && s.Name == "" && !s.Nobody }

// SeatRef names a seat.
type SeatRef struct {
	Game string      `json:"game"`
	Role engine.Role `json:"role"`
}

func (r SeatRef) key() []byte { return gameKey(r.Game, string(r.Role)) }

// Reindex changes the seats of a game that SeatsOf gives, from some to others.
func (self Seats) Reindex(game string, before, after []Seat) (err error) {
	if slices.EqualFunc(before, after, func(a, b Seat) bool { return a.Member == b.Member }) {
		return nil
	}
	for _, seat := range before {
		err = errors.Join(err, self.tx.bucket(seatsBucket).Delete(append(seat.Member.key(), SeatRef{game, seat.Role}.key()...)))
	}
	for _, seat := range after {
		if ref := (SeatRef{game, seat.Role}); seat.Member != 0 {
			err = errors.Join(err, put(self.tx, seatsBucket, append(seat.Member.key(), ref.key()...), ref))
		}
	}
	return err
}

// HeldBy lists a member's seats in running games.
func (self Seats) HeldBy(id MemberID) ([]SeatRef, error) {
	return scan[SeatRef](self.tx, seatsBucket, id.key())
}

// All lists those of every member.
func (self Seats) All() ([]SeatRef, error) { return scan[SeatRef](self.tx, seatsBucket, nil) }

// Add notes that a bot has a turn to take.
func (self BotJobs) Add(seat SeatRef) error { return put(self.tx, jobsBucket, seat.key(), seat) }

// All lists the bots that have a turn to take.
func (self BotJobs) All() ([]SeatRef, error) { return scan[SeatRef](self.tx, jobsBucket, nil) }

// Delete forgets a bot's turn.
func (self BotJobs) Delete(seat SeatRef) error { return self.tx.bucket(jobsBucket).Delete(seat.key()) }
