package templates

import (
	"slices"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/templates/internal/render"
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
	// Sealed is true if it is about a game with sealed orders.
	Sealed bool `json:",omitempty"`
	// Extension tells a request for one from a request for a pause.
	Extension bool `json:",omitempty"`
	// Unrated is true if what it tells of leaves a game unrated.
	Unrated bool `json:",omitempty"`
	// Void is true if it tells of a match in which no game had a result.
	Void bool `json:",omitempty"`
	// Lines are someone's own words.
	Lines []string `json:",omitempty"`

	Terms     *Terms            `json:",omitempty"`
	Players   []Seated          `json:",omitempty"`
	Offers    []Offer           `json:",omitempty"`
	Fixtures  []Fixture         `json:",omitempty"`
	Card      *Card             `json:",omitempty"`
	Campaigns []CampaignListing `json:",omitempty"`
	Changes   []RatingChange    `json:",omitempty"`
	Scores    []BoardSeat       `json:",omitempty"`
	Tables

	Hint *engine.Hint `json:",omitempty"`
	// Question is set until the list that it asks for has been made. Paging is set if that has more than one page.
	Question *Question `json:",omitempty"`
	Paging   *Paging   `json:",omitempty"`
}

// TemplateName returns the name of the template that words the note.
func (n Note) TemplateName() string { return render.NotePrefix + string(n.Kind) }

// Opponents returns the Players who are people, but for the one in the note's Role, who is its reader.
func (n Note) Opponents() []Seated {
	return slices.DeleteFunc(slices.Clone(n.Players), func(p Seated) bool { return p.Role == n.Role || p.Name == "" })
}

// Confirming reports whether the letter asks for orders to be confirmed, which is then all that there is to do.
func (l Letter) Confirming() bool { return len(l.Notes) > 0 && l.Notes[0].Kind == NoteConfirmOrders }

// SaysWhatToDo reports whether the letter tells its reader what their game wants of them.
// One that asks a question of its own does not go on to say that there is nothing to do.
func (l Letter) SaysWhatToDo() bool {
	offersPress := l.Refusal != nil && l.Refusal.Press != nil
	return l.Game.Name != "" && !l.Confirming() && (!offersPress || l.Game.Status.Awaits(l.Game.Role))
}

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
	if l.Campaign != nil {
		times = append(times, &l.Campaign.Deadline)
	}
	if l.Alert != nil {
		times = append(times, &l.Alert.Since)
	}
	for _, t := range times {
		*t = t.In(zone)
	}
}
