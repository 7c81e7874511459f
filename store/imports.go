package store

import (
	"bytes"
	"time"
)

// Import is one time that the host brought in old games.
type Import struct {
	Number int       `json:"number"`
	At     time.Time `json:"at"`
	// Files names what was given, without its folders.
	Files string `json:"files"`
}

// Imports stores those that have not been removed.
type Imports struct{ tx *Tx }

// Imports gives access to the imports.
func (og OldGames) Imports() Imports { return Imports(og) }

// Add numbers an import and keeps it.
func (is Imports) Add(i *Import) (err error) {
	i.Number, err = is.tx.nextNumber("imports")
	if err != nil {
		return err
	}
	return putRow(is.tx, importsBucket, numbered(nil, uint64(i.Number)), i)
}

// Get returns one, or ErrNotFound.
func (is Imports) Get(number int) (Import, error) {
	return get[Import](is.tx, importsBucket, numbered(nil, uint64(number)))
}

// All returns them, oldest first.
func (is Imports) All() ([]Import, error) { return scan[Import](is.tx, importsBucket, nil) }

// Delete forgets one. Its parts must have been taken out of the games.
func (is Imports) Delete(number int) error {
	return is.tx.deleteRow(importsBucket, numbered(nil, uint64(number)))
}

// OldNames knows whom the names and addresses in old files stand for. Each is kept only as a keyed digest, so none can be
// read back, and a file that is imported again cannot bring back the name of someone who was erased.
type OldNames struct{ tx *Tx }

// Names gives access to the names and addresses that old files have used.
func (og OldGames) Names() OldNames { return OldNames(og) }

func (on OldNames) keyOf(form string) []byte {
	digest := on.tx.Sign("old name " + form)
	return digest[:]
}

// Get returns who a form of a name or an address stands for, or 0.
func (on OldNames) Get(form string) (MemberID, error) {
	return optional(get[MemberID](on.tx, oldNamesBucket, on.keyOf(form)))
}

// Put has a form stand for a member.
func (on OldNames) Put(form string, id MemberID) error {
	return putRow(on.tx, oldNamesBucket, on.keyOf(form), id)
}

// Forget deletes the forms that stand for any of some members.
func (on OldNames) Forget(ids map[MemberID]bool) error {
	var forgotten [][]byte
	err := each(on.tx, oldNamesBucket, nil, func(k []byte, id MemberID) error {
		if ids[id] {
			forgotten = append(forgotten, bytes.Clone(k))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return deleteRows(on.tx, oldNamesBucket, forgotten)
}
