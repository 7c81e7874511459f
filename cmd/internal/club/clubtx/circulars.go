package clubtx

import (
	"slices"

	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

const (
	// mostAtOnce is the most members who are told of something in the transaction that does it.
	mostAtOnce = 16
	// CircularBatch is how many of any more are written to in each later one.
	CircularBatch = 8
	// mostUrgent is the most for whom it is more than news. Players' receipts must not queue behind thousands of letters.
	mostUrgent = 200
)

// Circular is news whose letters are written afterwards, a batch at a time.
type Circular struct {
	To    []store.MemberID
	Rank  store.Rank
	Notes []templates.Note
}

// Circulate tells any number of members. The sender must not be among them.
func (tx *Tx) Circulate(rank store.Rank, note templates.Note, to []store.MemberID) error {
	to = distinct(to)
	if len(to) <= mostAtOnce {
		return tx.GatherCircular(Circular{To: to, Rank: rank, Notes: []templates.Note{note}})
	}
	if len(to) > mostUrgent {
		rank = store.Bulletin
	}
	// One event makes one letter to each person.
	for _, c := range tx.Notes.Circulars {
		if slices.Equal(c.To, to) {
			c.Rank = min(c.Rank, rank)
			c.Notes = append(c.Notes, note)
			return nil
		}
	}
	tx.Notes.Circulars = append(tx.Notes.Circulars, &Circular{To: to, Rank: rank, Notes: []templates.Note{note}})
	return nil
}

// GatherCircular has one batch of a circular's readers told in this transaction.
func (tx *Tx) GatherCircular(batch Circular) error {
	for _, id := range batch.To {
		for _, note := range batch.Notes {
			wanted, err := tx.wants(id, note.Kind)
			if err != nil {
				return err
			}
			if wanted {
				tx.TellAt(batch.Rank, note, id)
			}
		}
	}
	return nil
}

// wants reports false for news that a member has not asked for, and for a newsletter that would not reach them.
func (tx *Tx) wants(id store.MemberID, kind templates.NoteKind) (bool, error) {
	if kind == templates.NoteAnnounced {
		return !tx.Member(id).Unsubscribed, nil
	}
	if kind != templates.NoteNewsletter {
		return true, nil
	}
	member := tx.Member(id)
	fails, err := tx.MailFails(member.Address())
	return member.Newsletter && !fails, err
}
