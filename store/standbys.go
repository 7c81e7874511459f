package store

// Standby is a member's offer to take over a seat that falls empty. At most one of its
// Game, Tournament and Pool is set. With none, it is for any game.
type Standby struct {
	Member     MemberID `json:"member"`
	Game       string   `json:"game,omitempty"`
	Tournament string   `json:"tournament,omitempty"`
	Pool       string   `json:"pool,omitempty"`
}

// Standbys stores the club's list of them.
type Standbys struct{ tx *Tx }

// Standbys gives access to the list of standbys.
func (tx *Tx) Standbys() Standbys { return Standbys{tx} }

// All returns the list, in the order in which its members are asked.
func (s Standbys) All() ([]Standby, error) {
	return optional(get[[]Standby](s.tx, clubBucket, key("standbys")))
}

// Put replaces the list.
func (s Standbys) Put(list []Standby) error { return putRow(s.tx, clubBucket, key("standbys"), list) }
