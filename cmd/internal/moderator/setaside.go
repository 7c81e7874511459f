package moderator

import (
	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/mailer/mailbox"
	"github.com/induna/induna/store"
	"github.com/induna/induna/templates"
)

// setAside marks a letter that made the moderator fail, so that it is never tried again, and tells its sender if that is a member.
func (m *Moderator) setAside(p *prepared, outcome *Outcome, cause error) error {
	outcome.Folder = mailbox.SetAside
	m.logFor(p, outcome).Error("a letter made the moderator fail, and is set aside", "folder", mailbox.SetAside, "error", cause)
	if game := outcome.Seat().Game; game != "" {
		m.reportFailure(store.FailureKey{Part: store.PartOrders, Kind: store.GameTimer, Name: game}, m.Now())
	}
	mark := func(tx *store.Tx) error {
		if err := p.release(tx); err != nil {
			return err
		}
		return tx.SeenLetters().Put(p.ID, store.SeenMark{At: m.Now(), Folder: mailbox.SetAside})
	}
	err := m.UpdateStore(func(tx *store.Tx) error {
		if err := m.apologise(tx, outcome); err != nil {
			return err
		}
		return mark(tx)
	})
	if err == nil {
		return nil
	}
	// The apology may fail for the same reason as the letter did, and is then left out.
	return m.UpdateStore(mark)
}

func (m *Moderator) apologise(tx *store.Tx, outcome *Outcome) error {
	writer := m.Writer(m.Now())
	letter := outcome.Facts.Letter
	if outcome.FromMember() {
		return writer.ToAddress(tx, letter.From, store.Reply, templates.Letter{Refusal: &templates.Refusal{Reason: templates.Failed}})
	}
	ref := outcome.Seat()
	if ref.Game == "" {
		return nil
	}
	g, err := gametx.Find(tx, ref.Game)
	if err != nil {
		return err
	}
	seat, err := gametx.FindSeat(&g, ref.Role)
	if err != nil {
		return err
	}
	holder, err := gametx.Holder(tx, *seat)
	if err != nil || !holder.Has(letter.From) {
		return err
	}
	return writer.Apologise(tx, g, *seat, holder, letter.Thread)
}
