package store

import (
	"slices"

	"github.com/induna/induna/engine"
)

// CampaignTurn is what went into one run of a turn, and what came out.
type CampaignTurn struct {
	Turn int `json:"turn"`
	// Opening is true of the turn before the first, which has the reports that the campaign starts with.
	Opening bool `json:"opening,omitempty"`
	// Entry is the number of its entry in the journal. A draft has none.
	Entry int `json:"entry,omitempty"`
	// Before and After number the worlds.
	Before int `json:"before,omitempty"`
	After  int `json:"after,omitempty"`

	Seats []SeatTurn `json:"seats,omitempty"`
	// News is for every seat, and Master for none.
	News   []BundledFile `json:"news,omitempty"`
	Master []BundledFile `json:"master,omitempty"`
	Notice []string      `json:"notice,omitempty"`
	// Remarks are for the master.
	Remarks []string `json:"remarks,omitempty"`
	// Result is set if the campaign ends with it.
	Result string `json:"result,omitempty"`

	// The rest is for a draft. Posted are an umpire's files, which are shared out among the Seats when they are sent.
	Posted  []PostedFile `json:"posted,omitempty"`
	Bundles []BundleID   `json:"bundles,omitempty"`
	// ShownKey numbers the key of the letter that showed the draft to the master.
	ShownKey int `json:"shown_key,omitempty"`
}

// SeatTurn is one seat's part in a turn.
type SeatTurn struct {
	Role   engine.Role  `json:"role"`
	Orders *BundledFile `json:"orders,omitempty"`
	// Reports are the seat's own, and Turnsheet names one of them. Copies are its subordinates'.
	Reports   []BundledFile `json:"reports,omitempty"`
	Turnsheet string        `json:"turnsheet,omitempty"`
	Copies    []BundledFile `json:"copies,omitempty"`

	// New is true if the program made the position in this turn, and Out if the turn was its last.
	New bool `json:"new,omitempty"`
	Out bool `json:"out,omitempty"`
	// ID and Password are the program's for it after the turn, and FormerID what it was called before.
	ID       string `json:"id,omitempty"`
	FormerID string `json:"former_id,omitempty"`
	Password string `json:"password,omitempty"`
}

// PostedFile is one that an umpire has written for a seat, a side or everyone.
type PostedFile struct {
	For engine.Role `json:"for"`
	// Opening is its first words, if it is text.
	Opening string `json:"opening,omitempty"`
	BundledFile
}

// Seat returns a role's part in the turn, or nil.
func (t *CampaignTurn) Seat(role engine.Role) *SeatTurn {
	if i := slices.IndexFunc(t.Seats, func(s SeatTurn) bool { return s.Role == role }); i >= 0 {
		return &t.Seats[i]
	}
	return nil
}

// Delivered lists all the files that one of its seats is sent.
func (t *CampaignTurn) Delivered(seat SeatTurn) []BundledFile {
	return slices.Concat(seat.Reports, seat.Copies, t.News)
}

// CampaignTurns stores every run of every turn, the draft of the next, and the worlds between them.
type CampaignTurns struct{ tx *Tx }

// CampaignTurns gives access to the campaigns' turns.
func (tx *Tx) CampaignTurns() CampaignTurns { return CampaignTurns{tx} }

func turnKey(name string, turn int) []byte { return numbered(gameKey(name, "turn"), uint64(turn)) }

func worldKey(name string, number int) []byte {
	return numbered(gameKey(name, "world"), uint64(number))
}

// Add stores a run of a turn. Any earlier run of it stays.
func (ts CampaignTurns) Add(name string, t CampaignTurn) error {
	return putRow(ts.tx, campaignTurnsBucket, numbered(turnKey(name, t.Turn), uint64(t.Entry)), t)
}

// Get returns the run of a turn that stands, or ErrNotFound.
func (ts CampaignTurns) Get(name string, turn int) (CampaignTurn, error) {
	runs := ts.tx.bucket(campaignTurnsBucket).keys(turnKey(name, turn))
	if runs == nil {
		return CampaignTurn{}, ErrNotFound
	}
	return get[CampaignTurn](ts.tx, campaignTurnsBucket, runs[len(runs)-1])
}

// Run returns the run of a turn that an entry records, or ErrNotFound.
func (ts CampaignTurns) Run(name string, turn, entry int) (CampaignTurn, error) {
	return get[CampaignTurn](ts.tx, campaignTurnsBucket, numbered(turnKey(name, turn), uint64(entry)))
}

// Draft returns the turn that has yet to be sent, or nil.
func (ts CampaignTurns) Draft(name string) (*CampaignTurn, error) {
	return optional(get[*CampaignTurn](ts.tx, campaignTurnsBucket, gameKey(name, "draft")))
}

// PutDraft replaces that.
func (ts CampaignTurns) PutDraft(name string, t CampaignTurn) error {
	return putRow(ts.tx, campaignTurnsBucket, gameKey(name, "draft"), t)
}

// DeleteDraft leaves none.
func (ts CampaignTurns) DeleteDraft(name string) error {
	return ts.tx.deleteRow(campaignTurnsBucket, gameKey(name, "draft"))
}

// PutWorld stores the list of a world's files.
func (ts CampaignTurns) PutWorld(name string, number int, files []BundledFile) error {
	return putRow(ts.tx, campaignTurnsBucket, worldKey(name, number), files)
}

// World returns the list of a world's files, or ErrNotFound.
func (ts CampaignTurns) World(name string, number int) ([]BundledFile, error) {
	return get[[]BundledFile](ts.tx, campaignTurnsBucket, worldKey(name, number))
}

// CampaignDraft is what a queued letter about a campaign is to be given as it goes.
type CampaignDraft struct {
	Files []BundledFile `json:"files,omitempty"`
	// Orders are the reader's own.
	Orders []byte `json:"orders,omitempty"`
	// OrdersOf are seats whose orders for the letter's turn it brings to the umpire.
	OrdersOf []engine.Role `json:"orders_of,omitempty"`
	// Record is true if it brings the campaign's public record.
	Record bool `json:"record,omitempty"`
}
