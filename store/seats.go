package store

import (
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
	// Former are those who held it before, earliest first.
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
	// Untold are the times that the host read the game's secrets, which its holder has yet to hear of.
	Untold []HostAccess `json:"untold,omitempty"`
}

// HostAccess counts the times that the host read a role's secrets or, with engine.Umpire, everyone's.
type HostAccess struct {
	Role  engine.Role `json:"role"`
	Times int         `json:"times"`
	Last  time.Time   `json:"last"`
}

// Tenure is one person's time in a seat.
type Tenure struct {
	// Member is 0 for a bot, and for someone who played at another club, of whom only a Name is known.
	Member      MemberID    `json:"member,omitempty"`
	Name        string      `json:"name,omitempty"`
	Punctuality Punctuality `json:"punctuality,omitzero"`
	// MissedInARow counts the turns that they have missed since they last played.
	MissedInARow int `json:"missed_in_a_row,omitempty"`
	// Playing is true if they have sent something for the game since their last turn ended.
	Playing bool `json:"playing,omitempty"`
	// Resigned is true if they resigned, and another has since taken the seat.
	Resigned bool `json:"resigned,omitempty"`
	// Since is the number of the first journal entry of their time in the seat.
	Since int `json:"since,omitempty"`
	// Epoch is the member's, as of when the seat's keys were last withdrawn.
	Epoch int `json:"epoch,omitempty"`
}

// Tenures lists all who have held the seat, ending with its present holder.
func (s Seat) Tenures() []Tenure { return append(slices.Clone(s.Former), s.Tenure) }

// Bot reports whether the bot holds the seat.
func (s Seat) Bot() bool { return s.Member == 0 && s.Name == "" && !s.Nobody }

// SeatRef names a seat.
type SeatRef struct {
	Game string      `json:"game"`
	Role engine.Role `json:"role"`
}

func (r SeatRef) key() []byte { return gameKey(r.Game, string(r.Role)) }

// Seats is the index of the seats that members hold in running games.
type Seats struct{ tx *Tx }

// Seats gives access to the index of seats.
func (tx *Tx) Seats() Seats { return Seats{tx} }

// Reindex replaces one list of a game's seats with another.
func (s Seats) Reindex(game string, before, after []Seat) error {
	if slices.EqualFunc(before, after, func(a, b Seat) bool { return a.Member == b.Member }) {
		return nil
	}
	for _, seat := range before {
		ref := SeatRef{Game: game, Role: seat.Role}
		if err := s.tx.bucket(seatsBucket).delete(heldSeatKey(seat.Member, ref)); err != nil {
			return err
		}
	}
	for _, seat := range after {
		if seat.Member == 0 {
			continue
		}
		ref := SeatRef{Game: game, Role: seat.Role}
		if err := put(s.tx, seatsBucket, heldSeatKey(seat.Member, ref), ref); err != nil {
			return err
		}
	}
	return nil
}

func heldSeatKey(holder MemberID, seat SeatRef) []byte { return append(holder.key(), seat.key()...) }

// HeldBy lists a member's seats.
func (s Seats) HeldBy(id MemberID) ([]SeatRef, error) {
	return scan[SeatRef](s.tx, seatsBucket, id.key())
}

// All lists every member's seats.
func (s Seats) All() ([]SeatRef, error) { return scan[SeatRef](s.tx, seatsBucket, nil) }

// BotJobs stores the turns that bots have yet to take, so that a restart loses none.
type BotJobs struct{ tx *Tx }

// BotJobs gives access to the bots' jobs.
func (tx *Tx) BotJobs() BotJobs { return BotJobs{tx} }

// Add notes that a bot has a turn to take.
func (b BotJobs) Add(seat SeatRef) error { return put(b.tx, botJobsBucket, seat.key(), seat) }

// All lists the seats whose bots have a turn to take.
func (b BotJobs) All() ([]SeatRef, error) { return scan[SeatRef](b.tx, botJobsBucket, nil) }

// HasAny reports whether a bot has a turn to take in a game.
func (b BotJobs) HasAny(game string) bool { return b.tx.bucket(botJobsBucket).hasPrefix(gameKey(game)) }

// Delete forgets a bot's turn.
func (b BotJobs) Delete(seat SeatRef) error { return b.tx.bucket(botJobsBucket).delete(seat.key()) }
