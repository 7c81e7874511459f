package store

import (
	"maps"
	"slices"
)

// The index finds members, offers, games, campaigns and tournaments without reading the rest. It follows from their
// records, so the logbook is not told of it, and a restore or a migration makes it afresh.

// indexEntries is what the index has for some records, by key.
type indexEntries map[string]any

// changeIndex replaces some entries with others. It goes in order of key, because
// within one transaction bbolt takes quadratic time over keys that come out of order.
func (tx *Tx) changeIndex(before, after indexEntries) error {
	index := tx.bucket(indexBucket)
	for k := range before {
		if _, kept := after[k]; kept {
			continue
		}
		if err := index.delete([]byte(k)); err != nil {
			return err
		}
	}
	for _, k := range slices.Sorted(maps.Keys(after)) {
		if index.has([]byte(k)) {
			continue
		}
		if err := put(tx, indexBucket, []byte(k), after[k]); err != nil {
			return err
		}
	}
	return nil
}

// Reindex makes the index afresh.
func (tx *Tx) Reindex() error {
	if err := tx.bucket(indexBucket).deletePrefix(nil); err != nil {
		return err
	}
	all := indexEntries{}
	if err := collectEntries(tx, membersBucket, all, Member.indexEntries); err != nil {
		return err
	}
	if err := collectEntries(tx, offersBucket, all, Offer.indexEntries); err != nil {
		return err
	}
	if err := collectEntries(tx, gamesBucket, all, Game.indexEntries); err != nil {
		return err
	}
	if err := collectEntries(tx, tournamentsBucket, all, Tournament.indexEntries); err != nil {
		return err
	}
	if err := collectEntries(tx, campaignsBucket, all, Campaign.indexEntries); err != nil {
		return err
	}
	if err := collectEntries(tx, campaignSeatsBucket, all, CampaignSeat.indexEntries); err != nil {
		return err
	}
	if err := collectEntries(tx, campaignMessagesBucket, all, CampaignMessage.indexEntries); err != nil {
		return err
	}
	if err := collectEntries(tx, oldGamesBucket, all, OldGame.indexEntries); err != nil {
		return err
	}
	return tx.changeIndex(nil, all)
}

func collectEntries[T any](tx *Tx, name bucket, all indexEntries, entries func(T) indexEntries) error {
	return each(tx, name, nil, func(_ []byte, record T) error {
		maps.Copy(all, entries(record))
		return nil
	})
}

// pastPrefix returns a key that sorts after all that go on from a prefix with text, since UTF-8 never holds the byte 0xff.
func pastPrefix(prefix []byte) []byte { return slices.Concat(prefix, []byte{0xff}) }

// Window is a part of a list: so many records, after skipping some. The zero Window is the whole.
type Window struct{ Skip, Take int }

// Has reports whether a place in a list, counted from 0, is within the window.
func (w Window) Has(place int) bool {
	return w.Take == 0 || (place >= w.Skip && place < w.Skip+w.Take)
}

// scanWindow decodes only some of the records under a prefix, and counts them all.
func scanWindow[T any](tx *Tx, name bucket, prefix []byte, w Window) (values []T, total int, err error) {
	for k, stored := range tx.bucket(name).withPrefix(prefix) {
		if w.Has(total) {
			value, err := decode[T](tx, name, k, stored)
			if err != nil {
				return nil, 0, err
			}
			values = append(values, value)
		}
		total++
	}
	return values, total, nil
}
