package store

import (
	"encoding/json"
	"fmt"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// PendingConfirmation is a letter, or a claim to an address, that waits to be confirmed by a reply.
type PendingConfirmation struct {
	// Address is the one that must reply, and Code tells this from any others that wait for it.
	Address string `json:"address"`
	Code    string `json:"code"`
	// Received is when the letter came, which is when it counts from.
	Received time.Time `json:"received"`
	Lines    []string  `json:"lines,omitempty"`
	// Boxes are the set-up files that came with them.
	Boxes []message.Attachment `json:"boxes,omitempty"`
	// Files are those of a seat's letter that did not say who is to get them. It waits for that, and not to be confirmed.
	Files []message.Attachment `json:"files,omitempty"`
	// Seat is set if the lines are for a game, with the number of the key that it had then.
	Seat *KeyRef `json:"seat,omitempty"`
	// PressTo is set if they are a plain reply to press, and is its author.
	PressTo engine.Role `json:"press_to,omitempty"`
	// Decides is true if they are the orders that the game waits for. It then matters whether
	// the request to confirm has been Written, and when it was Sent.
	Decides bool      `json:"decides,omitempty"`
	Written bool      `json:"written,omitempty"`
	Sent    time.Time `json:"sent,omitzero"`
	// Sponsor is the master, if any, who made a claim for a member.
	Sponsor MemberID `json:"sponsor,omitempty"`
	// Claimant is the member who wants the address: in place of their first if Moving, or else as well.
	Claimant MemberID `json:"claimant,omitempty"`
	Moving   bool     `json:"moving,omitempty"`
	// Invited is true if a master asked for the registration in the lines.
	Invited bool `json:"invited,omitempty"`
}

func (p PendingConfirmation) key() []byte { return append(addressKey(p.Address), p.Code...) }

// Confirmations stores the letters and claims that wait to be confirmed.
type Confirmations struct{ tx *Tx }

// Confirmations gives access to the pending confirmations.
func (tx *Tx) Confirmations() Confirmations { return Confirmations{tx} }

// Put stores a pending confirmation. Its files are kept apart from it.
func (c Confirmations) Put(pending PendingConfirmation) error {
	row := Row{Table: string(confirmationsBucket), Key: pending.key()}
	pending.Files, row.Files = detach(pending.Files)
	value, err := json.Marshal(pending)
	if err != nil {
		return fmt.Errorf("encoding a pending confirmation: %w", err)
	}
	row.Value = value
	return c.tx.writeRow(row)
}

// Delete deletes a pending confirmation, and its files.
func (c Confirmations) Delete(pending PendingConfirmation) error {
	return c.tx.deleteRow(confirmationsBucket, pending.key())
}

// For lists those that an address can confirm, without their files' Data.
func (c Confirmations) For(address string) ([]PendingConfirmation, error) {
	return scan[PendingConfirmation](c.tx, confirmationsBucket, addressKey(address))
}

// All lists everyone's, without their files' Data.
func (c Confirmations) All() ([]PendingConfirmation, error) {
	return scan[PendingConfirmation](c.tx, confirmationsBucket, nil)
}

// Files returns a pending confirmation's files, with their Data.
func (c Confirmations) Files(pending PendingConfirmation) ([]message.Attachment, error) {
	return c.tx.Files().reattach(recordHolder(confirmationsBucket, pending.key()), pending.Files)
}
