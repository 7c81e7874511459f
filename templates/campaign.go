package templates

import (
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates/internal/plaintext"
)

// Campaign is a campaign as one seat knows it.
type Campaign struct {
	Name, Title string
	// Umpired is false if a program works it out. Dialect and HasMarks are from that program's engine file.
	Umpired  bool   `json:",omitempty"`
	Dialect  string `json:",omitempty"`
	HasMarks bool   `json:",omitempty"`
	Terms    CampaignTerms

	// Turn is the one that orders are for. Stage is "gathering", "orders", "closed", "preview", "sending" or "over".
	Turn  int
	Stage string
	// Deadline is in the reader's time zone. If the turn is Stalled, it waits for its master.
	Deadline              time.Time `json:",omitzero"`
	Paused, Held, Stalled bool      `json:",omitempty"`
	Result                string    `json:",omitempty"`

	// Seat is the reader's, unless they are the Master. Faction is the program's number for it, if that is not its name.
	Seat           engine.Role `json:",omitempty"`
	Master         bool        `json:",omitempty"`
	Faction        string      `json:",omitempty"`
	Side, Superior engine.Role `json:",omitempty"`
	// New is true until the program has made the seat's position, and Out once that has been eliminated.
	New, Out, Offered          bool `json:",omitempty"`
	HasOrders, Final, Returned bool `json:",omitempty"`
}

// IsAwaited reports whether the reader has orders to send.
func (c Campaign) IsAwaited() bool {
	playing := !c.Master && !c.Out && !c.New && !c.Held
	return playing && (c.Returned || c.Stage == "orders" && !c.HasOrders)
}

// Party names the writer or a reader of some press.
func (c Campaign) Party(role engine.Role) string {
	switch {
	case role == c.Seat, role == engine.Umpire && c.Master:
		return "you"
	case role == engine.Umpire && c.Umpired:
		return "the umpire"
	case role == engine.Umpire:
		return "the master"
	}
	return string(role)
}

// CampaignTerms are how a campaign is run.
type CampaignTerms struct {
	Pace time.Duration
	Timing
	Seats, LastTurn int  `json:",omitempty"`
	Preview         bool `json:",omitempty"`
	// Messages is "", "read", "held" or "none".
	Messages     string `json:",omitempty"`
	MessageTurns int    `json:",omitempty"`
}

// CampaignLetter is the part of a Letter that is about a campaign.
type CampaignLetter struct {
	Campaign
	// Welcome asks for the terms and how to play, ShowTerms for those alone, and Help for all the commands.
	Welcome, ShowTerms, Help bool `json:",omitempty"`
	// Topics, if any, are the words that Help is to be about.
	Topics []string `json:",omitempty"`
	// Done are the reader's commands, and Ignored the lines that were none.
	Done, Ignored []string `json:",omitempty"`
	// ByHost is true if those commands were the host's, at the command line.
	ByHost bool `json:",omitempty"`
	// Trial is true if their letter said CHECK, and Repeat if it was the same as their last.
	Trial, Repeat bool `json:",omitempty"`

	Orders *CampaignOrders `json:",omitempty"`
	Report *CampaignReport `json:",omitempty"`
	Rolls  []SecretRoll    `json:",omitempty"`
	// Roster lists the seats in play. Desk and Draft are for the master alone.
	Roster []CampaignSeat `json:",omitempty"`
	Desk   *CampaignDesk  `json:",omitempty"`
	Draft  *CampaignDraft `json:",omitempty"`
	// Ended is true if it brings the news of that, and Record if the campaign's public record is enclosed.
	Ended, Record bool `json:",omitempty"`

	// Press numbers the messages that it brings.
	Press []int `json:",omitempty"`
	// Contents is nil until the letter is being sent, and stays so if they cannot be read. Encloses is true if it should have any.
	Contents *CampaignContents `json:"-"`
	Encloses bool              `json:",omitempty"`
}

// CampaignOrders are a seat's, as they are held.
type CampaignOrders struct {
	Lines  int
	SHA256 engine.Digest
	// Remarks are the moderator's. If its program has a checker they are ToCheck, and have Findings once it has Checked them.
	Remarks, Findings []string `json:",omitempty"`
	ToCheck, Checked  bool     `json:",omitempty"`
}

// CampaignReport is a turn's result, for one seat.
type CampaignReport struct {
	Turn int
	// Opening is true of the report that the campaign started with.
	Opening bool `json:",omitempty"`
	// Copy is true if it has been sent before, and Rerun says why the turn was run again, if it was.
	Copy   bool     `json:",omitempty"`
	Rerun  string   `json:",omitempty"`
	Notice []string `json:",omitempty"`
	// Interventions are what the master or the host has done since the last turn, as the journal words them.
	Interventions []string `json:",omitempty"`
	// SecretRolls counts those that the umpire has made since then.
	SecretRolls int `json:",omitempty"`

	// Files counts the seat's own, and Turnsheet names one of them.
	Files     int    `json:",omitempty"`
	Turnsheet string `json:",omitempty"`
	// NoOrders is true if the seat had none, and Missed counts the turns in a row that count against it.
	NoOrders bool `json:",omitempty"`
	Missed   int  `json:",omitempty"`

	// These let the reader find their files in the journal. Orders is nil if they had none.
	Entry            int
	Salt, Hash, Seed engine.Digest
	Orders           *engine.Digest `json:",omitempty"`
}

// SecretRoll is one of the umpire's, by the number of its entry.
type SecretRoll struct {
	Number int
	Words  string
	Faces  []int
	Total  int
}

// CampaignSeat is a seat in a list. Only a master is shown all of it.
type CampaignSeat struct {
	Seat           engine.Role
	Player         string      `json:",omitempty"`
	Faction        string      `json:",omitempty"`
	Side, Superior engine.Role `json:",omitempty"`
	Offered, Out   bool        `json:",omitempty"`
}

// CampaignDesk is what a master needs to know of the present turn.
type CampaignDesk struct {
	// Each seat in play is on one of these lists.
	Final, Sent, Silent, Away, Returned, New, Vacant []engine.Role `json:",omitempty"`
	Failure                                          []string      `json:",omitempty"`
	// Budget says whether the club can send the campaign's mail.
	Budget string `json:",omitempty"`
}

// CampaignDraft says who will get what, if a turn is sent.
type CampaignDraft struct {
	Turn       int
	Deliveries []Delivery `json:",omitempty"`
	// Everyone names the files that all get. Lacking are the seats with none of their own.
	Everyone []string      `json:",omitempty"`
	Lacking  []engine.Role `json:",omitempty"`
	Notice   []string      `json:",omitempty"`
	Remarks  []string      `json:",omitempty"`
	Result   string        `json:",omitempty"`
}

// Delivery is what one seat will get.
type Delivery struct {
	Seat   engine.Role
	Files  []CampaignFile `json:",omitempty"`
	Copies []string       `json:",omitempty"`
}

// CampaignContents are the files and press that a letter brings.
type CampaignContents struct {
	Files []CampaignFile
	// Zip names the attachment that has some of the Files inside it, if they are large. TooLarge is true if none could be sent.
	Zip      string
	TooLarge bool
	// Orders is the text of the reader's, unless they are attached as OrdersFile.
	Orders     string
	OrdersFile string
	// Messages is empty if they are so long that they are attached as PressFile.
	Messages  []CampaignMessage
	PressFile string
}

// CampaignFile is one that is enclosed, or is to be.
type CampaignFile struct {
	Name string
	Size int
	// Text is all of it if it is short enough to show or, in a Delivery, its first words.
	Text string `json:",omitempty"`
}

// CampaignMessage is a piece of press.
type CampaignMessage struct {
	Turn int
	// The master is "*". To is empty if it is for everyone.
	From  engine.Role
	To    []engine.Role
	Lines []string
	// These are set for the umpire if it is held: its Number, and the turn with whose reports it is Due to go.
	Number, Due int
}

// CampaignListing is a campaign as anyone may know it.
type CampaignListing struct {
	Name, Title string
	// Umpire is empty if a program works it out.
	Umpire string `json:",omitempty"`
	Terms  CampaignTerms
	Turn   int
	// Playing counts the seats in play, and Room those that may be added. Offered are some that want a player.
	Playing, Room int
	Offered       []engine.Role `json:",omitempty"`
}

// WriteCampaignPress sets out messages as the text of a file.
func (s *Set) WriteCampaignPress(l Letter) (string, error) {
	return withFallback(s, "", func(g *gameSet) (string, error) {
		text, err := g.Text("campaign press", l.Campaign)
		return plaintext.Wrap(text), err
	})
}

// DescribeCampaign words the part of a letter that a host is shown at the command line.
func (s *Set) DescribeCampaign(l Letter) (string, error) {
	return withFallback(s, "", func(g *gameSet) (string, error) {
		text, err := g.Text("campaign business", l)
		return plaintext.Wrap(text), err
	})
}

// templateName returns that of one of a letter's main templates. A campaign has its own.
func (l Letter) templateName(name string) string {
	if l.Campaign != nil {
		return "campaign " + name
	}
	if l.Lesson != nil {
		return "lesson " + name
	}
	if l.Review != nil {
		return "review " + name
	}
	return name
}
