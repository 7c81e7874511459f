package store

import (
	"fmt"
	"iter"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
)

// CampaignSeat is a position in a campaign, and who holds it. The master has one too, whose Role is campaign.Master.
type CampaignSeat struct {
	SeatRef
	// Member is 0 while it is vacant. Former are those who held it before, earliest first.
	Member MemberID   `json:"member,omitempty"`
	Former []MemberID `json:"former,omitempty"`
	// Offered is true if any member may take it. An Heir may do so even if it is not.
	Offered bool     `json:"offered,omitempty"`
	Heir    MemberID `json:"heir,omitempty"`

	// Key numbers its current key. Those from TurnKey on are for the present turn, and those under Floor have been withdrawn.
	Key     int `json:"key"`
	TurnKey int `json:"turn_key"`
	Floor   int `json:"floor,omitempty"`

	// ID is what the program calls it. It is New until the program has made it, and has no orders before then.
	ID  string `json:"id,omitempty"`
	New bool   `json:"new,omitempty"`
	// Passwords are all that the program has had for it, ending with the present one, which is empty if there is none.
	Passwords []string `json:"passwords,omitempty"`
	Out       bool     `json:"out,omitempty"`

	// Side and Superior are the umpire's to set.
	Side     engine.Role `json:"side,omitempty"`
	Superior engine.Role `json:"superior,omitempty"`

	// Orders is set if it has any for the present turn. Returned is true if the umpire is waiting for others in their place.
	Orders   *HeldOrders `json:"orders,omitempty"`
	Final    bool        `json:"final,omitempty"`
	Returned bool        `json:"returned,omitempty"`
	// Missed counts the turns in a row for which it has had none.
	Missed int `json:"missed,omitempty"`
	// WaitingPress counts its messages of this turn that have had to wait.
	WaitingPress int `json:"waiting_press,omitempty"`
	// LastLetter is a digest of the last that changed anything, by which a repeat is known.
	LastLetter engine.Digest `json:"last_letter,omitzero"`
	// Reports has the digests of its newest, but for the turnsheet. One of these that comes back with a reply is not orders.
	Reports []engine.Digest `json:"reports,omitempty"`
}

// HeldOrders describes a seat's, whose text is stored apart.
type HeldOrders struct {
	SHA256   engine.Digest `json:"sha256"`
	Received time.Time     `json:"received"`
}

// IsMaster reports whether this is the master's seat, and no player's.
func (s CampaignSeat) IsMaster() bool { return s.Role == campaign.Master }

// InPlay reports whether it is a player's position that has not been eliminated.
func (s CampaignSeat) InPlay() bool { return !s.IsMaster() && !s.Out }

// GivesOrders reports whether it has a player who can send some for the present turn.
func (s CampaignSeat) GivesOrders() bool { return s.InPlay() && s.Member != 0 && !s.New }

// Password is the one that the program has for it now, if any.
func (s CampaignSeat) Password() string {
	if len(s.Passwords) == 0 {
		return ""
	}
	return s.Passwords[len(s.Passwords)-1]
}

// SetPassword notes the one that the program now has.
func (s *CampaignSeat) SetPassword(password string) {
	if password != s.Password() {
		s.Passwords = append(s.Passwords, password)
	}
}

// SeatList is a list of each campaign's seats that the index keeps.
type SeatList string

// AwaitedSeats are those whose orders must be final before a turn is run early.
const (
	SeatsInPlay  SeatList = "campaign seats in play"
	AwaitedSeats SeatList = "campaign seats awaited"
	OfferedSeats SeatList = "campaign seats offered"
)

func (list SeatList) key(name string) []byte { return append(key(string(list)), gameKey(name)...) }

func campaignMemberKey(id MemberID) []byte { return append(key("campaign seats"), id.key()...) }

func (s CampaignSeat) indexEntries() indexEntries {
	entries := indexEntries{}
	if s.Game == "" {
		return entries
	}
	for _, id := range append([]MemberID{s.Member, s.Heir}, s.Former...) {
		if id != 0 {
			entries[string(append(campaignMemberKey(id), s.key()...))] = s.SeatRef
		}
	}
	lists := map[SeatList]bool{
		SeatsInPlay:  s.InPlay(),
		AwaitedSeats: s.GivesOrders() && !s.Final && !s.Offered,
		OfferedSeats: s.InPlay() && s.Offered,
	}
	for list, listed := range lists {
		if listed {
			entries[string(append(list.key(s.Game), s.Role...))] = s.Role
		}
	}
	return entries
}

// CampaignSeats stores the campaigns' seats, and the orders that they hold for the present turn.
type CampaignSeats struct{ tx *Tx }

// CampaignSeats gives access to the campaigns' seats.
func (tx *Tx) CampaignSeats() CampaignSeats { return CampaignSeats{tx} }

// Get returns a seat, or ErrNotFound.
func (cs CampaignSeats) Get(ref SeatRef) (CampaignSeat, error) {
	return get[CampaignSeat](cs.tx, campaignSeatsBucket, ref.key())
}

// Has reports whether there is such a seat.
func (cs CampaignSeats) Has(ref SeatRef) bool {
	return cs.tx.bucket(campaignSeatsBucket).has(ref.key())
}

// Players returns all of a campaign's seats but the master's, in the order of campaign.CompareSeats.
func (cs CampaignSeats) Players(name string) ([]CampaignSeat, error) {
	seats, err := scan[CampaignSeat](cs.tx, campaignSeatsBucket, gameKey(name))
	seats = slices.DeleteFunc(seats, CampaignSeat.IsMaster)
	slices.SortFunc(seats, func(a, b CampaignSeat) int { return campaign.CompareSeats(a.Role, b.Role) })
	return seats, err
}

// Listed yields the roles on a list, without reading their seats. No seat may be stored meanwhile.
func (cs CampaignSeats) Listed(list SeatList, name string) iter.Seq[engine.Role] {
	return func(yield func(engine.Role) bool) {
		prefix := list.key(name)
		for k := range cs.tx.bucket(indexBucket).withPrefix(prefix) {
			if !yield(engine.Role(k[len(prefix):])) {
				return
			}
		}
	}
}

// Involving returns the seats that a member holds, has held, or has been offered by their holders.
func (cs CampaignSeats) Involving(id MemberID) ([]CampaignSeat, error) {
	refs, err := scan[SeatRef](cs.tx, indexBucket, campaignMemberKey(id))
	if err != nil {
		return nil, err
	}
	seats := make([]CampaignSeat, len(refs))
	for i, ref := range refs {
		seats[i], err = cs.Get(ref)
		if err != nil {
			return nil, fmt.Errorf("reading the seat %s in %s: %w", ref.Role, ref.Game, err)
		}
	}
	return seats, nil
}

// HeldBy returns the seats that a member holds, in running and finished campaigns.
func (cs CampaignSeats) HeldBy(id MemberID) ([]CampaignSeat, error) {
	seats, err := cs.Involving(id)
	return slices.DeleteFunc(seats, func(s CampaignSeat) bool { return s.Member != id }), err
}

// Put stores a seat. If it has no Orders, their text is deleted.
func (cs CampaignSeats) Put(s CampaignSeat) error {
	old, err := optional(cs.Get(s.SeatRef))
	if err != nil {
		return err
	}
	if old.Orders != nil && s.Orders == nil {
		if err := cs.tx.deleteRow(campaignOrdersBucket, s.key()); err != nil {
			return err
		}
	}
	if err := cs.tx.changeIndex(old.indexEntries(), s.indexEntries()); err != nil {
		return err
	}
	return putRow(cs.tx, campaignSeatsBucket, s.key(), s)
}

// PutOrders stores the text of a seat's.
func (cs CampaignSeats) PutOrders(ref SeatRef, text []byte) error {
	return putRow(cs.tx, campaignOrdersBucket, ref.key(), text)
}

// Orders returns the text of a seat's, or ErrNotFound.
func (cs CampaignSeats) Orders(ref SeatRef) ([]byte, error) {
	return get[[]byte](cs.tx, campaignOrdersBucket, ref.key())
}
