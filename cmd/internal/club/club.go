// Package club is all that members do around their games: joining, finding
// opponents, keeping time, competing and ruling. A Meeting does one transaction's
// worth, and leaves notes for the moderator to send. It knows nothing of mail, or of any one game.
package club

import (
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"math/rand/v2"
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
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

// Games is the moderator's side of a Meeting.
type Games interface {
	// Take returns a game that will be stored when the meeting ends, or store.ErrNotFound.
	Take(name string) (Game, error)
	// Start begins a game, and gathers its first reports.
	Start(NewGame) (Game, error)
}

// Game is one that has been taken up.
type Game interface {
	// Stored is the game as it stands. Its Arrangements may be changed.
	Stored() *store.Game
	// Amend says that they were, in a way that a restored club must know of.
	Amend()
	// Apply journals an act, and reports any step or ending to all.
	Apply(engine.Act) error
	// CanReturn reports whether a role was given up, and can still be played again.
	CanReturn(engine.Role) bool
	// Report sends a role the position.
	Report(engine.Role)
	// Show sends an observer the public view.
	Show(store.MemberID)
	// Summon makes the clock wait for the letters to those awaited.
	Summon()
	// DeliverPress sends any grey press that was delayed.
	DeliverPress() error
	// Rekey withdraws all of a seat's keys.
	Rekey(engine.Role) error
	// Release lets a game that is on hold go on, under a new seed.
	Release() error
}

// NewGame is a game that is ready to start.
type NewGame struct {
	Name string
	store.GameSpec
	Event    store.Event
	Seats    []store.Seat
	Handicap engine.Handicap
}

// Meeting is one transaction's business.
type Meeting struct {
	Policy
	Tx    *store.Tx
	Rules engine.Library
	Games Games
	Now   time.Time
	// Entropy is where lots come from.
	Entropy io.Reader

	// Answer is for whoever sent the commands, and Post for anyone else.
	Answer []templates.Note
	Post   []*Mail
	// Circulars are for more members than one transaction can write to.
	Circulars []*Circular
	// Grave is true if a command was left undone, since it must first be confirmed. Warnings say what it would cost.
	Grave    bool
	Warnings []templates.Note

	from Sender
	// filled numbers the offers whose games are to start once every command has proved right.
	filled []int
	// shelf has the built-in boxes, once they have been read.
	shelf map[string]store.GameSpec
	// rulesCalled has the club's games by their folded names and titles, and firstRules is the one that is meant if none is named.
	rulesCalled map[string]*engine.About
	firstRules  engine.About
	// guesses counts the searches for what a slip was meant to be, and uses the costly commands by their kind.
	guesses int
	uses    map[string]int
	// inPlay names the running games, once they have been read for such a search.
	inPlay []string
	// asked has the Gist of each question that has been put.
	asked map[string]bool
}

// Mail is all the notes for one person.
type Mail struct {
	// Member is 0 if the mail is for an Address that is not, or no longer, a member's.
	Member  store.MemberID
	Address string
	Rank    store.Rank
	Notes   []templates.Note
	// Slip is set if a reply is to confirm it.
	Slip *store.PendingConfirmation
}

// Sender is whoever sent some commands.
type Sender struct {
	// Member has no ID for a stranger or the host.
	store.Member
	// From is the letter's address.
	From     string
	Received time.Time
	// Subject is the letter's, which in a reply may say what it is about.
	Subject string
	// Boxes are the set-up files that it brought.
	Boxes []mailer.Attachment
	// Seat is set if the letter was a reply about a game.
	Seat *store.SeatRef
	// Confirmed is true if the commands were read back to the sender, and Invited if a master
	// asked for them, or every sender is the host's own guest.
	Confirmed, Invited bool
	// Host is true at the command line. The Member is then a master, whom the host named if Proxy is true.
	Host, Proxy bool
}

// Sender is who sent the commands, as they are now.
func (m *Meeting) Sender() Sender { return m.from }

func (m *Meeting) answer(note templates.Note) { m.Answer = append(m.Answer, note) }

// tell gathers a note for some members. Bots, who have no ID, are passed over.
func (m *Meeting) tell(note templates.Note, to ...store.MemberID) { m.tellAt(store.Reply, note, to...) }

func (m *Meeting) tellAt(rank store.Rank, note templates.Note, to ...store.MemberID) {
	for _, id := range slices.Compact(slices.Sorted(slices.Values(to))) {
		switch {
		case id == 0:
		case id == m.from.ID && !m.from.Host:
			m.answer(note)
		default:
			m.gather(rank, note, id)
		}
	}
}

// gather adds a note to a member's one letter.
func (m *Meeting) gather(rank store.Rank, note templates.Note, id store.MemberID) {
	i := slices.IndexFunc(m.Post, func(mail *Mail) bool { return mail.Member == id })
	if i < 0 {
		m.Post = append(m.Post, &Mail{Member: id, Rank: rank, Notes: []templates.Note{note}})
		return
	}
	m.Post[i].Rank = min(rank, m.Post[i].Rank)
	m.Post[i].Notes = append(m.Post[i].Notes, note)
}

// write gathers a note for an address, whatever the standing of its owner.
func (m *Meeting) write(address string, note templates.Note) {
	m.Post = append(m.Post, &Mail{Address: address, Rank: store.Courtesy, Notes: []templates.Note{note}})
}

// announce tells a game's players. To the holder of the note's role, it is their own news.
func (m *Meeting) announce(g *store.Game, note templates.Note) {
	note.Game = g.Name
	for _, id := range slices.Compact(slices.Sorted(slices.Values(seated(g)))) {
		note.Own = note.Role != "" && g.Seat(note.Role).Member == id
		m.tell(note, id)
	}
}

// seated lists the members who hold seats that are still in play.
func seated(g *store.Game) (ids []store.MemberID) {
	for _, role := range g.Ledger.Playing() {
		ids = append(ids, g.Seat(role).Member)
	}
	return ids
}

// mistake is the sender's, and is explained to them. Any other error is ours.
type mistake struct {
	reason, suggestion string
	// stray is true of a word among a game's terms that is like none of them.
	stray bool
}

func (e mistake) Error() string { return e.reason }

// ours reports whether there is an error, and it is not the sender's.
func ours(err error) bool {
	_, theirs := errors.AsType[mistake](err)
	return err != nil && !theirs
}

func wrong(format string, args ...any) error { return mistake{reason: fmt.Sprintf(format, args...)} }

func suggest(suggestion, format string, args ...any) error {
	return mistake{reason: fmt.Sprintf(format, args...), suggestion: suggestion}
}

// lots returns a fresh source of chance.
func (m *Meeting) lots() (*rand.Rand, error) {
	var seed [16]byte
	if _, err := io.ReadFull(m.Entropy, seed[:]); err != nil {
		return nil, fmt.Errorf("drawing lots: %w", err)
	}
	return rand.New(rand.NewPCG(binary.BigEndian.Uint64(seed[:]), binary.BigEndian.Uint64(seed[8:]))), nil
}

// at is when things that are done now are dated. A letter counts from when it came.
func (m *Meeting) at() time.Time { return cmp.Or(m.from.Received, m.Now) }

func missing(err error) bool { return errors.Is(err, store.ErrNotFound) }
