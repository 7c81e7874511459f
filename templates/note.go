package templates

import (
	"slices"
	"time"

	"github.com/induna/induna/engine"
)

// Note is one piece of the club's news or business. It is worded by the template
// "note KIND", whose first line is a subject. Each kind uses only some fields.
type Note struct {
	Kind NoteKind
	// Who did it, and to Whom.
	Who, Whom string `json:",omitempty"`
	// Game, Role, Number and Name say what it concerns. Name is a tournament's, a title or a setting.
	Game   string      `json:",omitempty"`
	Role   engine.Role `json:",omitempty"`
	Number int         `json:",omitempty"`
	Name   string      `json:",omitempty"`
	// At is in the reader's time zone.
	At     time.Time     `json:",omitzero"`
	Length time.Duration `json:",omitempty"`
	// Own is true if it is about the reader, and Gone if it is about a player who has left the club.
	Own, Gone bool `json:",omitempty"`
	// Resigned is true if it is about a player who gave up the seat, and Masked if names are withheld.
	Resigned, Masked bool `json:",omitempty"`
	// Host is true if it tells of a master's command that was given at the command line.
	Host bool `json:",omitempty"`
	// Sealed is true if it is about a game whose orders are.
	Sealed bool `json:",omitempty"`
	// Extension tells a request for one from a request for a pause.
	Extension bool `json:",omitempty"`
	// Unrated is true if what it tells of leaves a game unrated.
	Unrated bool `json:",omitempty"`
	// Void is true if it tells of a match in which no game had a result.
	Void bool `json:",omitempty"`
	// Lines are someone's own words.
	Lines []string `json:",omitempty"`

	Terms    *Terms         `json:",omitempty"`
	Players  []Seated       `json:",omitempty"`
	Offers   []Offer        `json:",omitempty"`
	Fixtures []Fixture      `json:",omitempty"`
	Card     *Card          `json:",omitempty"`
	Changes  []RatingChange `json:",omitempty"`
	Tables

	// Question is set until the list that it asks for has been made. Paging is set if that has more than one page.
	Question *Question `json:",omitempty"`
	Paging   *Paging   `json:",omitempty"`
}

// NoteKind names the template that words a Note.
type NoteKind string

// Notes about membership.
const (
	NoteConfirm        NoteKind = "confirm"
	NoteConfirmOrders  NoteKind = "confirm orders"
	NoteConfirmed      NoteKind = "confirmed"
	NoteCancelled      NoteKind = "cancelled"
	NoteInvitation     NoteKind = "invitation"
	NoteWelcome        NoteKind = "welcome"
	NoteApplied        NoteKind = "applied"
	NoteApplication    NoteKind = "application"
	NoteRejected       NoteKind = "rejected"
	NoteCard           NoteKind = "card"
	NoteClaim          NoteKind = "claim"
	NoteClaimSent      NoteKind = "claim sent"
	NoteAddressTaken   NoteKind = "address taken"
	NoteAddressChanged NoteKind = "address changed"
	NoteNewKeys        NoteKind = "new keys"
	NoteStopped        NoteKind = "stopped"
	NoteErased         NoteKind = "erased"
	NoteBanned         NoteKind = "banned"
	NoteAppointed      NoteKind = "appointed"
	NoteDismissed      NoteKind = "dismissed"
	NoteImported       NoteKind = "imported"
	NoteMembers        NoteKind = "members"
	NoteWouldStop      NoteKind = "would stop"
	NoteWouldErase     NoteKind = "would erase"
	NoteMasterless     NoteKind = "masterless"
	NoteLastAnswer     NoteKind = "last answer"
	NoteStillWaiting   NoteKind = "still waiting"
	NoteRoster         NoteKind = "roster"
)

// Notes about finding games.
const (
	NoteWanted         NoteKind = "wanted"
	NotePosted         NoteKind = "posted"
	NoteChallenged     NoteKind = "challenged"
	NoteJoined         NoteKind = "joined"
	NoteDeclined       NoteKind = "declined"
	NoteOfferWithdrawn NoteKind = "offer withdrawn"
	NoteOfferLapsed    NoteKind = "offer lapsed"
	NoteBegun          NoteKind = "begun"
	NotePreference     NoteKind = "preference"
	NoteUnmasked       NoteKind = "unmasked"
	NoteBids           NoteKind = "bids"
	NoteMatchBegun     NoteKind = "match begun"
	NoteMatchOver      NoteKind = "match over"
	NoteGames          NoteKind = "games"
	NoteWatching       NoteKind = "watching"
	NoteUnwatched      NoteKind = "unwatched"
)

// Notes about time.
const (
	NoteReminder     NoteKind = "reminder"
	NoteOverdue      NoteKind = "overdue"
	NoteUnready      NoteKind = "unready"
	NoteSteppingDown NoteKind = "stepping down"
	NoteDefaulted    NoteKind = "defaulted"
	NoteStoodIn      NoteKind = "stood in"
	NoteForfeited    NoteKind = "forfeited"
	NoteVacant       NoteKind = "vacant"
	NoteSeatEmpty    NoteKind = "seat empty"
	NoteSeatLost     NoteKind = "seat lost"
	NoteReclaimed    NoteKind = "reclaimed"
	NoteReplaced     NoteKind = "replaced"
	NoteUnseated     NoteKind = "unseated"
	NoteVacation     NoteKind = "vacation"
	NoteAway         NoteKind = "away"
	NoteBack         NoteKind = "back"
	NoteProposed     NoteKind = "proposed"
	NoteAskedConsent NoteKind = "asked consent"
	NoteRefused      NoteKind = "refused"
	NoteExtended     NoteKind = "extended"
	NotePaused       NoteKind = "paused"
	NoteResumed      NoteKind = "resumed"
)

// Notes about competition.
const (
	NoteRated       NoteKind = "rated"
	NoteStandings   NoteKind = "standings"
	NoteLadder      NoteKind = "ladder"
	NoteLadderMoved NoteKind = "ladder moved"
	NoteLadderLeft  NoteKind = "ladder left"
	NoteTournaments NoteKind = "tournaments"
	NoteAnnounced   NoteKind = "announced"
	NoteEntered     NoteKind = "entered"
	NoteWithdrawn   NoteKind = "withdrawn"
	NoteRound       NoteKind = "round"
	NoteBye         NoteKind = "bye"
	NoteSitOut      NoteKind = "sit out"
	NoteReplay      NoteKind = "replay"
	NoteConcluded   NoteKind = "concluded"
	NoteCalledOff   NoteKind = "called off"
	NoteNewsletter  NoteKind = "newsletter"
)

// Notes about what masters do.
const (
	NoteDone          NoteKind = "done"
	NoteHalted        NoteKind = "halted"
	NoteUnhalted      NoteKind = "unhalted"
	NoteDeadlineMoved NoteKind = "deadline moved"
	NoteSeatOffered   NoteKind = "seat offered"
	NoteSeatToBot     NoteKind = "seat to bot"
	NoteRuled         NoteKind = "ruled"
	NoteTakenBack     NoteKind = "taken back"
	NoteHostActed     NoteKind = "host acted"
	NoteHostLooked    NoteKind = "host looked"
	NoteProxy         NoteKind = "proxy"
	NoteBroadcast     NoteKind = "broadcast"
	NoteSent          NoteKind = "sent"
	NoteAppeal        NoteKind = "appeal"
	NoteAppealed      NoteKind = "appealed"
)

// Confirming reports whether the letter asks for orders to be confirmed, which is then all that there is to do.
func (l Letter) Confirming() bool { return len(l.Notes) > 0 && l.Notes[0].Kind == NoteConfirmOrders }

// HasNews reports whether the first note deserves the subject. Word of a look only rides along with other things.
func (l Letter) HasNews() bool { return len(l.Notes) > 0 && l.Notes[0].Kind != NoteHostLooked }

// In moves every time in the letter to a zone.
func (l *Letter) In(zone *time.Location) {
	times := []*time.Time{&l.Game.Deadline, &l.Game.Final, &l.Game.Resumes, &l.HeldUntil, &l.Restored}
	// One note may go to many readers.
	l.Notes = slices.Clone(l.Notes)
	for i := range l.Notes {
		n := &l.Notes[i]
		n.Offers = slices.Clone(n.Offers)
		n.Fixtures = slices.Clone(n.Fixtures)
		n.Tournaments = slices.Clone(n.Tournaments)
		times = append(times, &n.At)
		for i := range n.Offers {
			times = append(times, &n.Offers[i].Until)
		}
		for i := range n.Fixtures {
			times = append(times, &n.Fixtures[i].Deadline)
		}
		for i := range n.Tournaments {
			times = append(times, &n.Tournaments[i].Starts)
		}
		if n.Card != nil {
			n.Card = new(*n.Card)
			n.Card.Vacations = slices.Clone(n.Card.Vacations)
			for i := range n.Card.Vacations {
				times = append(times, &n.Card.Vacations[i].From, &n.Card.Vacations[i].To)
			}
		}
	}
	l.Earlier = slices.Clone(l.Earlier)
	for i := range l.Earlier {
		times = append(times, &l.Earlier[i].At)
	}
	if l.Alert != nil {
		times = append(times, &l.Alert.Since)
	}
	for _, t := range times {
		*t = t.In(zone)
	}
}
