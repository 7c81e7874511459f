package clubtx

import (
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// Notes are all that a transaction has to tell people.
type Notes struct {
	// Answer is for whoever sent the commands, and Post for anyone else.
	Answer []templates.Note
	Post   []*Mail
	// Lesson is set if the sender has asked for one.
	Lesson *Lesson
	// Review is set if they have asked for one.
	Review *Review
	// Circulars are for more members than one transaction can write to.
	Circulars []*Circular
	// Campaigns are the letters about those, and bySeat finds them.
	Campaigns []*CampaignMail
	bySeat    map[store.SeatRef]*CampaignMail
}

// Lesson is one of a game's, by its number from 1.
type Lesson struct {
	Rules  string
	Number int
}

// Review is that of a finished game, for one of its roles.
type Review struct {
	Game, Rules string
	Role        engine.Role
}

// Mail is all the notes for one person.
type Mail struct {
	// Member is 0 if the mail is for an Address that is not, or no longer, a member's.
	Member  store.MemberID
	Address string
	Rank    store.Rank
	Notes   []templates.Note
	// Confirmation is set if a reply is to confirm something.
	Confirmation *store.PendingConfirmation
}

// Answer adds a note to the sender's answer.
func (tx *Tx) Answer(note templates.Note) { tx.Notes.Answer = append(tx.Notes.Answer, note) }

// Tell has some members told something. The sender reads it in their answer. Bots, who have no ID, are passed over.
func (tx *Tx) Tell(note templates.Note, to ...store.MemberID) { tx.TellAt(store.Reply, note, to...) }

// TellAt is Tell for a note that is needed sooner or later than a reply.
func (tx *Tx) TellAt(rank store.Rank, note templates.Note, to ...store.MemberID) {
	for _, id := range distinct(to) {
		switch {
		case id == 0:
		case id == tx.Sender.ID && !tx.Sender.Host:
			tx.Answer(note)
		default:
			tx.Notes.add(rank, note, id)
		}
	}
}

func distinct(ids []store.MemberID) []store.MemberID {
	return slices.Compact(slices.Sorted(slices.Values(ids)))
}

// add puts a note in a member's one letter.
func (n *Notes) add(rank store.Rank, note templates.Note, id store.MemberID) {
	i := slices.IndexFunc(n.Post, func(mail *Mail) bool { return mail.Member == id })
	if i < 0 {
		n.Post = append(n.Post, &Mail{Member: id, Rank: rank, Notes: []templates.Note{note}})
		return
	}
	n.Post[i].Rank = min(rank, n.Post[i].Rank)
	n.Post[i].Notes = append(n.Post[i].Notes, note)
}

// Retract takes some notes out of a member's letter, and reports whether there were any.
func (n *Notes) Retract(id store.MemberID, which func(templates.Note) bool) bool {
	i := slices.IndexFunc(n.Post, func(mail *Mail) bool { return mail.Member == id })
	if i < 0 || !slices.ContainsFunc(n.Post[i].Notes, which) {
		return false
	}
	n.Post[i].Notes = slices.DeleteFunc(n.Post[i].Notes, which)
	if len(n.Post[i].Notes) == 0 {
		n.Post = slices.Delete(n.Post, i, i+1)
	}
	return true
}

// WriteTo has a note sent to an address, whether or not its owner is a member.
func (tx *Tx) WriteTo(address string, note templates.Note) {
	tx.Notes.Post = append(tx.Notes.Post, &Mail{Address: address, Rank: store.Courtesy, Notes: []templates.Note{note}})
}

// Announce tells a game's players. To the holder of the note's role, it is their own news.
func (tx *Tx) Announce(g *store.Game, note templates.Note) {
	note.Game = g.Name
	for _, id := range distinct(Seated(g)) {
		note.Own = note.Role != "" && g.Seat(note.Role).Member == id
		tx.Tell(note, id)
	}
}

// Others leaves the sender, and any bots, out of some members.
func (tx *Tx) Others(ids []store.MemberID) []store.MemberID {
	return slices.DeleteFunc(slices.Clone(ids), func(id store.MemberID) bool { return id == 0 || id == tx.Sender.ID })
}
