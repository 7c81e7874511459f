package store

import (
	"reflect"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
)

// Campaign is a game whose turns are worked out by a program or an umpire. It shares one set of names with the Games.
// Its seats, orders and turns are records of their own, so that a letter costs the same however large it has grown.
type Campaign struct {
	Name    string    `json:"name"`
	Title   string    `json:"title"`
	Started time.Time `json:"started"`
	// Secret is what reply keys derive from. Seed is opened when the campaign ends.
	Secret engine.Digest `json:"secret"`
	Seed   engine.Digest `json:"seed"`
	// Program is nil if an umpire works it out. World numbers the one that the next turn starts from.
	Program *Program      `json:"program,omitempty"`
	World   int           `json:"world,omitempty"`
	Terms   CampaignTerms `json:"terms"`

	// Turn is the one that orders are for. It is 0 while players are gathering.
	Turn  int           `json:"turn"`
	Stage CampaignStage `json:"stage"`
	Clock CampaignClock `json:"clock"`
	Job   TurnJob       `json:"job,omitzero"`
	// Notice is to stand above the next reports.
	Notice []string `json:"notice,omitempty"`
	// Held is true from a restore that may have lost a turn until the host resumes the campaign.
	Held   bool           `json:"held,omitempty"`
	Result *engine.Result `json:"result,omitempty"`

	// Entries counts those in the journal, and Head is the hash of the last. The players have been told of the first Told.
	Entries int           `json:"entries"`
	Head    engine.Digest `json:"head"`
	Told    int           `json:"told,omitempty"`
	// These are the last numbers that were given out.
	LastWorld   int `json:"last_world,omitempty"`
	LastMessage int `json:"last_message,omitempty"`
}

// Program is what the host installed to work out a campaign.
type Program struct {
	// Engine is the text of its engine file.
	Engine []byte `json:"engine"`
	// Path and Folder stand for {program} and {folder} in that.
	Path   string `json:"path,omitempty"`
	Folder string `json:"folder,omitempty"`
}

// CampaignStage is how far the present turn has got.
type CampaignStage string

const (
	// Gathering comes before an umpire opens the first turn.
	Gathering CampaignStage = "gathering"
	// TakingOrders lasts until the deadline.
	TakingOrders CampaignStage = "orders"
	// Closed is while the program runs, or the umpire works.
	Closed CampaignStage = "closed"
	// Previewing is while a program's reports wait for the master's word.
	Previewing CampaignStage = "preview"
	// Sending is from that word, or an umpire's, until the reports are queued.
	Sending CampaignStage = "sending"
	// Over is for good.
	Over CampaignStage = "over"
)

// CampaignTerms are how a campaign is run. Its master can change them.
type CampaignTerms struct {
	// Pace is the time for each turn, unless there is a Schedule.
	Pace time.Duration `json:"pace"`
	Timing
	// Seats is the most that may be in play before nobody else can join by mail. At 0, nobody can.
	Seats int `json:"seats"`
	// LastTurn is 0 if the campaign is open-ended.
	LastTurn int `json:"last_turn,omitempty"`
	// Preview is true if the master sees each of a program's turns before it is sent.
	Preview  bool        `json:"preview,omitempty"`
	Messages MessageRule `json:"messages,omitempty"`
	// MessageTurns is how many more turns a held message waits, unless the umpire says otherwise.
	MessageTurns int `json:"message_turns,omitempty"`
}

// MessageRule is what becomes of press between a campaign's seats.
type MessageRule string

// Free messages go at once, and unread. Read ones go at once, and the umpire sees them. Held ones go with a turn's reports.
const (
	FreeMessages MessageRule = ""
	ReadMessages MessageRule = "read"
	HeldMessages MessageRule = "held"
	NoMessages   MessageRule = "none"
)

// CampaignClock is the time allowed for the present turn.
type CampaignClock struct {
	Opened   time.Time `json:"opened,omitzero"`
	Deadline time.Time `json:"deadline,omitzero"`
	// LookAt is when to see whether the reports have gone, or the orders have all been read. No deadline is enforced before it.
	LookAt time.Time `json:"look_at,omitzero"`
	// Ready is since when all orders have been final, of which there must be some.
	AnyFinal bool      `json:"any_final,omitempty"`
	Ready    time.Time `json:"ready,omitzero"`
	Reminded bool      `json:"reminded,omitempty"`
	Paused   bool      `json:"paused,omitempty"`
	// Stalled is when the turn last failed or was discarded. After that only a later deadline runs it unasked.
	Stalled time.Time `json:"stalled,omitzero"`
}

// TurnJob is how a program is to be run, and how its last run ended.
type TurnJob struct {
	// Preview is true if the result is to wait for the master.
	Preview bool `json:"preview,omitempty"`
	// Rerun, if set, is why the last turn is to be run again.
	Rerun string `json:"rerun,omitempty"`
	// Starts counts the runs that were begun and have not ended, since the moderator was killed.
	Starts  int    `json:"starts,omitempty"`
	Failure string `json:"failure,omitempty"`
}

// Umpired reports whether a person works it out.
func (c Campaign) Umpired() bool { return c.Program == nil }

// HasWork reports whether a program is to be run, or reports are to be queued.
func (c Campaign) HasWork() bool {
	return !c.Held && (c.Job.Rerun != "" || c.Stage == Sending || c.Stage == Closed && !c.Umpired())
}

const workIndex = "campaigns with work"

func (c Campaign) indexEntries() indexEntries {
	if !c.HasWork() {
		return nil
	}
	return indexEntries{string(append(key(workIndex), gameKey(c.Name)...)): c.Name}
}

// Campaigns stores the campaigns, running and finished, and their journals.
type Campaigns struct{ tx *Tx }

// Campaigns gives access to the campaigns.
func (tx *Tx) Campaigns() Campaigns { return Campaigns{tx} }

// NameTaken reports whether a game or a campaign has a name.
func (tx *Tx) NameTaken(name string) bool {
	return tx.Games().Has(name) || tx.Campaigns().Has(name) || tx.OldGames().Has(name)
}

// Has reports whether there is a campaign of some name. A damaged database of format 1 is salvaged with no table for them.
func (cs Campaigns) Has(name string) bool {
	return cs.tx.hasBucket(campaignsBucket) && cs.tx.bucket(campaignsBucket).has(gameKey(name))
}

// Get returns a campaign, or ErrNotFound.
func (cs Campaigns) Get(name string) (Campaign, error) {
	return get[Campaign](cs.tx, campaignsBucket, gameKey(name))
}

// All returns every campaign, in order of name.
func (cs Campaigns) All() ([]Campaign, error) {
	if !cs.tx.hasBucket(campaignsBucket) {
		return nil, nil
	}
	return scan[Campaign](cs.tx, campaignsBucket, nil)
}

// WithWork names those that HasWork.
func (cs Campaigns) WithWork() ([]string, error) {
	return scan[string](cs.tx, indexBucket, key(workIndex))
}

// Put stores a campaign, unless it is as it was.
func (cs Campaigns) Put(c Campaign) error {
	old, err := optional(cs.Get(c.Name))
	if err != nil || reflect.DeepEqual(old, c) {
		return err
	}
	if err := cs.tx.changeIndex(old.indexEntries(), c.indexEntries()); err != nil {
		return err
	}
	return putRow(cs.tx, campaignsBucket, gameKey(c.Name), c)
}

// CampaignEntry is an entry in a campaign's journal, with what it hides.
type CampaignEntry struct {
	campaign.Entry
	// Roll is set for a secret roll, and Revealed once the umpire has opened it.
	Roll     *campaign.Roll `json:"roll,omitempty"`
	Revealed bool           `json:"revealed,omitempty"`
}

// PutEntry stores an entry under its number.
func (cs Campaigns) PutEntry(name string, e CampaignEntry) error {
	return putRow(cs.tx, campaignJournalBucket, entryKey(name, e.Seq), e)
}

// Entry returns one, or ErrNotFound.
func (cs Campaigns) Entry(name string, seq int) (CampaignEntry, error) {
	return get[CampaignEntry](cs.tx, campaignJournalBucket, entryKey(name, seq))
}
