package store

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer"
)

// A letter that waits, as a Slip or as Held, keeps its files among the club's, and not in its own record.

func recordHolder(name bucket, k []byte) holder {
	return holder(fmt.Sprintf("%s %x", name, sha256.Sum256(k)))
}

func attachedKey(h holder) []byte { return key("attached", string(h)) }

// detach takes the Data out of some attachments. One with no Findings is format 1's, and keeps its own.
func detach(attachments []mailer.Attachment) (light []mailer.Attachment, files []engine.File) {
	light = slices.Clone(attachments)
	for i, a := range attachments {
		if a.Findings != nil && a.Findings.Size > 0 {
			files = append(files, engine.File{Size: a.Findings.Size, SHA256: a.Findings.SHA256, Data: a.Data})
			light[i].Data = nil
		}
	}
	return light, files
}

// reattach undoes detach.
func (tx *Tx) reattach(h holder, light []mailer.Attachment) (attachments []mailer.Attachment, err error) {
	attachments = slices.Clone(light)
	for i, a := range attachments {
		if a.Findings == nil {
			continue
		}
		attachments[i].Data, err = tx.fileOf(h, a.Findings.SHA256)
		if err != nil {
			return nil, err
		}
	}
	return attachments, nil
}

// attach keeps those of a record's files that have Data, and releases any that it no longer lists.
func (tx *Tx) attach(h holder, files []engine.File) error {
	before, err := optional(get[[]engine.Digest](tx, filesBucket, attachedKey(h)))
	if err != nil || before == nil && files == nil {
		return err
	}
	var sums []engine.Digest
	for _, file := range files {
		sums = append(sums, file.SHA256)
		if file.Data == nil {
			continue
		}
		if err := tx.keepFile(h, file); err != nil {
			return err
		}
	}
	for _, sum := range before {
		if slices.Contains(sums, sum) {
			continue
		}
		if err := tx.releaseFile(h, sum); err != nil {
			return err
		}
	}
	if sums == nil {
		return tx.bucket(filesBucket).Delete(attachedKey(h))
	}
	return put(tx, filesBucket, attachedKey(h), sums)
}

// drop deletes a record, and releases its files if it is of a kind that has any.
func (tx *Tx) drop(name bucket, k []byte) error {
	if name == slipsBucket || name == heldBucket {
		if err := tx.attach(recordHolder(name, k), nil); err != nil {
			return err
		}
	}
	return tx.bucket(name).Delete(k)
}

func (tx *Tx) putSlip(s PendingConfirmation) (err error) {
	row := Row{Table: string(slipsBucket), Key: s.key()}
	s.Files, row.Files = detach(s.Files)
	row.Value, err = json.Marshal(s)
	if err != nil {
		return err
	}
	return tx.write(row)
}

// Files returns a slip's, with their Data.
func (self Confirmations) Files(s PendingConfirmation) ([]mailer.Attachment, error) {
	return self.tx.reattach(recordHolder(slipsBucket, s.key()), s.Files)
}

// KeepForSlips gives the slips that a restore has brought back those of their files that were staged.
func (st *Staging) KeepForSlips(tx *Tx) error {
	slips, err := tx.ConfirmationsTable().All()
	if err != nil {
		return err
	}
	for _, slip := range slips {
		_, files := detach(slip.Files)
		if err := st.keepFor(tx, recordHolder(slipsBucket, slip.key()), files); err != nil {
			return err
		}
	}
	return nil
}
