package store

import (
	"crypto/sha256"
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
)

// A letter that waits, as a PendingConfirmation or a HeldLetter, keeps its files among the club's, and not in its own record.

func recordHolder(name bucket, k []byte) holder {
	return holder(fmt.Sprintf("%s %x", name, sha256.Sum256(k)))
}

func attachedKey(h holder) []byte { return key("attached", string(h)) }

// detach takes the Data out of some attachments. One with no Findings was stored by format 1, and keeps its own.
func detach(attachments []message.Attachment) (emptied []message.Attachment, files []engine.File) {
	emptied = slices.Clone(attachments)
	for i, a := range attachments {
		if a.Findings != nil && a.Findings.Size > 0 {
			files = append(files, engine.File{Size: a.Findings.Size, SHA256: a.Findings.SHA256, Data: a.Data})
			emptied[i].Data = nil
		}
	}
	return emptied, files
}

// reattach undoes detach.
func (f Files) reattach(h holder, emptied []message.Attachment) (attachments []message.Attachment, err error) {
	attachments = slices.Clone(emptied)
	for i, a := range attachments {
		if a.Findings == nil {
			continue
		}
		attachments[i].Data, err = f.readFor(h, a.Findings.SHA256)
		if err != nil {
			return nil, err
		}
	}
	return attachments, nil
}

// attach keeps those of a record's files that have Data, and releases any that it no longer lists.
func (f Files) attach(h holder, files []engine.File) error {
	before, err := optional(get[[]engine.Digest](f.tx, filesBucket, attachedKey(h)))
	if err != nil {
		return err
	}
	if before == nil && files == nil {
		return nil
	}
	var sums []engine.Digest
	for _, file := range files {
		sums = append(sums, file.SHA256)
		if file.Data == nil {
			continue
		}
		if err := f.keep(h, file); err != nil {
			return err
		}
	}
	for _, sum := range before {
		if slices.Contains(sums, sum) {
			continue
		}
		if err := f.release(h, sum); err != nil {
			return err
		}
	}
	if sums == nil {
		return f.tx.bucket(filesBucket).delete(attachedKey(h))
	}
	return put(f.tx, filesBucket, attachedKey(h), sums)
}

// deleteWithFiles deletes a record, and releases its files if it is of a kind that has any.
func (tx *Tx) deleteWithFiles(name bucket, k []byte) error {
	if name.holdsFiles() {
		if err := tx.Files().attach(recordHolder(name, k), nil); err != nil {
			return err
		}
	}
	return tx.bucket(name).delete(k)
}
