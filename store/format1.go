package store

import (
	"bytes"
	"crypto/sha256"
	"fmt"

	"github.com/induna/induna/engine"
)

// This file upgrades what format 1 stored in another way.

// nameAgreedScenarios is a part of the migration from format 1, when Zulu War with no
// scenario named meant 1879. Bids, split matches and tournaments that were agreed on that
// footing keep it, since another scenario would change what a side is worth.
func nameAgreedScenarios(tx *Tx) error {
	offers, err := tx.Offers().All()
	if err != nil {
		return fmt.Errorf("reading the offers: %w", err)
	}
	for _, offer := range offers {
		// A vacant seat is in a game that has pinned its scenario already.
		if offer.Vacancy != nil || !meant1879(offer.GameSpec) {
			continue
		}
		offer.Scenario = "1879"
		if err := put(tx, offersBucket, offerKey(offer.Number), offer); err != nil {
			return fmt.Errorf("naming the scenario of offer %d: %w", offer.Number, err)
		}
	}
	tournaments, err := tx.Tournaments().All()
	if err != nil {
		return fmt.Errorf("reading the tournaments: %w", err)
	}
	for _, tournament := range tournaments {
		if !meant1879(tournament.GameSpec) {
			continue
		}
		tournament.Scenario = "1879"
		if err := put(tx, tournamentsBucket, gameKey(tournament.Name), tournament); err != nil {
			return fmt.Errorf("naming the scenario of the tournament %s: %w", tournament.Name, err)
		}
	}
	return nil
}

func meant1879(spec GameSpec) bool { return spec.Rules == "zuluwar" && spec.Scenario == "" }

// format1FileKey is where format 1 kept a file: as one value among its game's press.
// Its backups still do, and a file is erased from them where it is.
func format1FileKey(game string, sum engine.Digest) []byte {
	return gameKey(game, "file", sum.String())
}

// movingKey marks an upgraded database until all its files are in pieces.
var movingKey = key("moving files")

// oldFile is a file as format 1 kept it.
type oldFile struct {
	game string
	key  []byte
	size int
}

// moveOldFiles puts format 1's files in pieces, a few at a time, so that each batch reuses the pages of the one before.
// Every commit leaves each file whole in one place or the other, and the next Open goes on after a crash.
func (s *Store) moveOldFiles() error {
	const batchBytes = 16 << 20
	var files []oldFile
	moving := false
	err := s.View(func(tx *Tx) error {
		moving = tx.bucket(clubBucket).has(movingKey)
		if moving {
			files = tx.Files().ofFormat1()
		}
		return nil
	})
	if err != nil || !moving {
		return err
	}
	for len(files) > 0 {
		count := 0
		for size := 0; count < len(files) && size < batchBytes; count++ {
			size += files[count].size
		}
		if err := s.moveBatch(files[:count]); err != nil {
			return fmt.Errorf("upgrading the players' files in %s: %w", s.file, err)
		}
		files = files[count:]
	}
	return s.Update(func(tx *Tx) error { return tx.bucket(clubBucket).delete(movingKey) })
}

func (f Files) ofFormat1() (files []oldFile) {
	for k, stored := range f.tx.bucket(pressBucket).from(nil) {
		f.tx.noteRead(0)
		game := firstPart(k)
		if bytes.HasPrefix(k, gameKey(game, "file")) {
			files = append(files, oldFile{game: game, key: bytes.Clone(k), size: len(stored)})
		}
	}
	return files
}

func (s *Store) moveBatch(files []oldFile) error {
	staging := s.Stage()
	moved := make([]engine.File, len(files))
	for i, old := range files {
		var value blob
		err := s.View(func(tx *Tx) (err error) {
			value, err = get[blob](tx, pressBucket, old.key)
			return err
		})
		if err != nil {
			return err
		}
		moved[i].SHA256 = sha256.Sum256(value.Data)
		if err := staging.Add(engine.File{SHA256: moved[i].SHA256, Data: value.Data}); err != nil {
			return err
		}
	}
	if err := staging.Flush(); err != nil {
		return err
	}
	return s.Update(func(tx *Tx) error {
		for i, old := range files {
			if err := staging.Keep(tx, old.game, moved[i:i+1]); err != nil {
				return err
			}
			if err := tx.bucket(pressBucket).delete(old.key); err != nil {
				return err
			}
		}
		return nil
	})
}
