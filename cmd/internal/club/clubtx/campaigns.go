package clubtx

import (
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// CampaignMail is all that one transaction has to tell one seat of a campaign.
type CampaignMail struct {
	Seat  store.SeatRef
	Rank  store.Rank
	Notes []templates.Note
	// Letter lacks how the campaign stands, which is filled in once the transaction has done all else.
	Letter templates.CampaignLetter
	Draft  store.CampaignDraft
	// NewKey is true if the seat's key was replaced because others saw it.
	NewKey bool
}

// Add adds a note.
func (m *CampaignMail) Add(note templates.Note) {
	note.Game = m.Seat.Game
	m.Notes = append(m.Notes, note)
}

// CampaignMail returns a seat's one letter, which is to go at least as soon as a rank says.
func (n *Notes) CampaignMail(seat store.SeatRef, rank store.Rank) *CampaignMail {
	mail := n.bySeat[seat]
	if mail == nil {
		mail = &CampaignMail{Seat: seat, Rank: rank}
		if n.bySeat == nil {
			n.bySeat = map[store.SeatRef]*CampaignMail{}
		}
		n.bySeat[seat] = mail
		n.Campaigns = append(n.Campaigns, mail)
	}
	mail.Rank = min(mail.Rank, rank)
	return mail
}
