package templates

import (
	"time"

	"github.com/induna/induna/engine"
)

// Letter is all that one letter has to say. One event makes one letter to a
// person, so any of its parts may come together.
type Letter struct {
	Club string
	// Game has no Name in a letter to someone with no seat.
	Game Game

	// Campaign is set for a letter about one, which has templates of its own, and no Game.
	Campaign *CampaignLetter `json:",omitempty"`
	// Lesson is set for a letter from the tutor, which has templates of its own, and a Game with no Name.
	Lesson *LessonLetter `json:",omitempty"`

	// Review is set for the answer to REVIEW, which has templates of its own.
	Review *Review `json:",omitempty"`
	// Refusal, Receipt and Repeat answer a letter from the reader.
	Refusal *Refusal
	Receipt *Receipt
	// Repeat is an earlier answer, sent again after the game has moved on.
	Repeat string
	// NewKey is true if the reader copied their letter to others, so its key was replaced.
	NewKey bool
	// HeldUntil is set if the reader has written too often, and says when their letters will be read.
	HeldUntil time.Time `json:",omitzero"`
	// Alert is for a master, and comes alone.
	Alert *Alert `json:",omitempty"`
	// Health is for the host, and comes alone.
	Health *Health `json:",omitempty"`

	// Restored is the date of the backup that the game was brought back from.
	Restored time.Time `json:",omitzero"`
	// Arrived is this moderator's address, if the game has just moved here.
	Arrived string `json:",omitempty"`
	// Lost names games that a restored club has no record of. A Master is told of those Stopped too.
	Lost    []string  `json:",omitempty"`
	Stopped []Stopped `json:",omitempty"`
	Master  bool      `json:",omitempty"`
	// Gap is for the club's master, if the backup was older than the history that had been kept.
	Gap *Gap `json:",omitempty"`
	// Written is set if this is a copy of an old report, made from the record.
	Written time.Time `json:",omitzero"`

	// Earlier are letters that were kept back to go inside this one, oldest first.
	Earlier []Earlier `json:",omitempty"`

	// Notes are the club's news and business.
	Notes []Note `json:",omitempty"`

	// Notices and Press are what other seats did and said.
	Notices []Notice
	Press   []Press

	// Report asks for the position, and News for the last step and its dice too.
	Report, News bool
	Help, Rules  bool
	// Board names the built-in one whose Rules are asked for, in a letter that is about no game.
	Board string `json:",omitempty"`
	// Topics, if any, are what Help is to be about. Member is true if the reader is one, and Closed if only those invited may join.
	Topics  []string `json:",omitempty"`
	Member  bool     `json:",omitempty"`
	Closed  bool     `json:",omitempty"`
	History *History `json:",omitempty"`
	// HelpAnswers and UnknownWords are what the words in Topics come to. They are filled in as the letter is written.
	HelpAnswers  []HelpAnswer  `json:"-"`
	UnknownWords []UnknownWord `json:"-"`
	// NewWords are the terms in the letter that its reader has not met before.
	NewWords []Term `json:",omitempty"`
	// Newcomer is true of a member's first report in any game of its rules. Tutorial is then true if they have a course to take.
	Newcomer bool `json:",omitempty"`
	Tutorial bool `json:",omitempty"`
	// Record is true if the game's record is enclosed.
	Record bool `json:",omitempty"`
	// FilesRefused is true if it goes without its attachments, since the mail server would not take them.
	FilesRefused bool `json:"-"`
}

// Game is a game as one seat knows it.
type Game struct {
	Name, Rules, Title string
	Role               engine.Role
	// Others are the other roles, and Bots those of them that a bot plays.
	Others, Bots []engine.Role
	// Status is as the reader may know it. In a sealed game, Late has those whose orders are overdue.
	Status engine.Status
	Late   []engine.Role `json:",omitempty"`
	Manners
	Timing
	// Deadline is in the reader's time zone. Final, the end of the grace period, is set once it has passed.
	Deadline time.Time
	Final    time.Time `json:",omitzero"`
	// Resumes is set in a pause. If the game is Halted too, nothing may be played, and it waits for nobody.
	Resumes time.Time `json:",omitzero"`
	Halted  bool      `json:",omitempty"`
	// Out is true once the reader has resigned, forfeited or been eliminated.
	Out bool `json:",omitempty"`
	// Offer is the number under which their seat is offered, if they are Out and can have it back.
	Offer int `json:",omitempty"`
	// Leaving is true if they have just given up their seat.
	Leaving bool `json:",omitempty"`
	// Vacant are the roles whose seats are on offer.
	Vacant []engine.Role `json:",omitempty"`
	// Draw lists the roles whose offer of a draw stands.
	Draw  []engine.Role
	View  engine.View `json:"-"`
	Audit engine.Audit
	// Hints is true of a practice game in which the bot can give them.
	Hints bool `json:",omitempty"`
	// Bygone is true of a position that is being told again. It has no Deadline.
	Bygone bool `json:",omitempty"`
	// Hold is set while nothing may be played. The game then waits for nobody.
	Hold *Hold `json:",omitempty"`
}

// Hold is why a game is stopped.
type Hold struct {
	// Cause is "behind", "astray" or "pruned", after a restore, or "moved".
	Cause string
	// Step is the one that the game stands at, and Reached, if it is known, the one that it had got to.
	Step, Reached int
	// Awaited are the roles that the game would be waiting for.
	Awaited []engine.Role
	// Address is a moved game's new moderator's, if it is known.
	Address string
}

// Gap is a time of which a restored club knows nothing.
type Gap struct{ From, Until time.Time }

// Stopped is a game on hold, as its master is told of it.
type Stopped struct {
	Name string
	Hold Hold
}

// Receipt says what was made of the reader's letter.
type Receipt struct {
	// Trial is true if the letter said CHECK, so nothing was done.
	Trial bool
	// ForClub is true if it was read for the club's commands, and not for orders.
	ForClub bool `json:",omitempty"`
	// Orders are those accepted, and Wrong any that were left out of a letter that stood.
	Orders, Wrong []engine.Line
	// Queries are the lines that asked the rules something.
	Queries []engine.Line
	// Decides is false if the orders leave the reader's turn still to be played.
	Decides bool
	// Foreseen is true if the orders tell the reader nothing new.
	Foreseen bool `json:",omitempty"`
	// Remarks are the game's, on the orders as a whole.
	Remarks []string `json:",omitempty"`
	// Asked are the labels of sealed files that the letter asked for again.
	Asked []string `json:",omitempty"`
	// Address is true if the orders hold a mail address, which is withheld from the public.
	Address bool `json:",omitempty"`
	Ignored []string
	Press   []Press
	// Said is the reader's draw offer, refusal or resignation, if any.
	Said engine.ActKind
}

// Notice is another seat's draw offer, refusal or resignation.
type Notice struct {
	Kind engine.ActKind
	Role engine.Role
}

// Press is a message from another seat or, in a receipt, to others.
type Press struct {
	From engine.Role
	To   []engine.Role
	// Open press goes in the game's record, and on the archive site. Withheld press would have, but for an address in it.
	Withheld bool `json:",omitempty"`
	Open     bool `json:",omitempty"`
	// Grey press has no From or To, except for its author.
	Grey bool `json:",omitempty"`
	// Delayed is true in the receipt for grey press that has yet to go.
	Delayed bool `json:",omitempty"`
	Lines   []string
	// Files come with no Lines.
	Files []engine.File `json:",omitempty"`
}

// Alert says that mail does not reach a player.
type Alert struct {
	// Address and Reason are empty if the master plays against them.
	Name, Address string
	Seats         []Seat
	// Reason is a mail server's words. Bounced is false if they are our own server's.
	Reason  string
	Bounced bool
	Since   time.Time
}

// Seat is a player's place in a game.
type Seat struct {
	Game    string
	Role    engine.Role
	Awaited bool
}
