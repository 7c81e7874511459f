package store

import (
	"bytes"

	"github.com/induna/induna/engine"
)

// OldFile is a report, some orders or the news of an old campaign's turn. The news has no Seat.
type OldFile struct {
	Turn   int         `json:"turn"`
	Seat   engine.Role `json:"seat,omitempty"`
	Name   string      `json:"name"`
	Import int         `json:"import"`
	Packed []byte      `json:"packed"`
}

// SetText gives the file its text, which must be fit to publish.
func (f *OldFile) SetText(text []byte) { f.Packed = compress(text) }

// Text is the reverse of SetText.
func (f OldFile) Text() ([]byte, error) { return decompress(f.Packed) }

func oldTurnKey(game string, turn int) []byte { return numbered(gameKey(game, "file"), uint64(turn)) }

func (f OldFile) key(game string) []byte {
	return append(oldTurnKey(game, f.Turn), key(string(f.Seat), f.Name)...)
}

// OldFiles stores those of the campaigns that were imported.
type OldFiles struct{ tx *Tx }

// Files gives access to the old campaigns' files.
func (og OldGames) Files() OldFiles { return OldFiles(og) }

// Put stores one.
func (fs OldFiles) Put(game string, f OldFile) error {
	return putRow(fs.tx, oldFilesBucket, f.key(game), f)
}

// InPlaceOf returns the one that has the same turn, seat and name as another, or nil.
func (fs OldFiles) InPlaceOf(game string, f OldFile) (*OldFile, error) {
	return optional(get[*OldFile](fs.tx, oldFilesBucket, f.key(game)))
}

// OfTurn returns all of a turn's.
func (fs OldFiles) OfTurn(game string, turn int) ([]OldFile, error) {
	return scan[OldFile](fs.tx, oldFilesBucket, oldTurnKey(game, turn))
}

// DeleteFrom deletes those of a campaign that an import brought.
func (fs OldFiles) DeleteFrom(game string, number int) error {
	var brought [][]byte
	err := each(fs.tx, oldFilesBucket, gameKey(game, "file"), func(k []byte, f OldFile) error {
		if f.Import == number {
			brought = append(brought, bytes.Clone(k))
		}
		return nil
	})
	if err != nil {
		return err
	}
	return deleteRows(fs.tx, oldFilesBucket, brought)
}
