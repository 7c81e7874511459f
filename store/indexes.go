package store

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
)

// The index finds members, offers, games and tournaments without reading the rest. It follows from their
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
		if err := index.Delete([]byte(k)); err != nil {
			return fmt.Errorf("changing the index: %w", err)
		}
	}
	for _, k := range slices.Sorted(maps.Keys(after)) {
		if index.Get([]byte(k)) != nil {
			continue
		}
		if err := put(tx, indexBucket, []byte(k), after[k]); err != nil {
			return fmt.Errorf("changing the index: %w", err)
		}
	}
	return nil
}

// Reindex makes the index afresh.
func (tx *Tx) Reindex() error {
	if err := tx.tx.DeleteBucket([]byte(indexBucket)); err != nil {
		return fmt.Errorf("dropping the index: %w", err)
	}
	if _, err := tx.tx.CreateBucket([]byte(indexBucket)); err != nil {
		return fmt.Errorf("making the index: %w", err)
	}
	all := indexEntries{}
	if err := gatherEntries(tx, membersBucket, all, Member.indexEntries); err != nil {
		return err
	}
	if err := gatherEntries(tx, offersBucket, all, Offer.indexEntries); err != nil {
		return err
	}
	if err := gatherEntries(tx, gamesBucket, all, Game.indexEntries); err != nil {
		return err
	}
	if err := gatherEntries(tx, tournamentsBucket, all, Tournament.indexEntries); err != nil {
		return err
	}
	return tx.changeIndex(nil, all)
}

func gatherEntries[T any](tx *Tx, name bucket, all indexEntries, entries func(T) indexEntries) error {
	return each(tx, name, nil, nil, func(_ []byte, record T) error {
		maps.Copy(all, entries(record))
		return nil
	})
}

// Window is a part of a list: so many records, after skipping some. The zero Window is the whole.
type Window struct{ Skip, Take int }

// Has reports whether a place in a list, counted from 0, is within it.
func (w Window) Has(place int) bool { return w.Take == 0 || place >= w.Skip && place < w.Skip+w.Take }

// scanWindow decodes only some of the records under a prefix, and counts them all.
func scanWindow[T any](tx *Tx, name bucket, prefix []byte, w Window) (values []T, total int, err error) {
	c := tx.bucket(name).Cursor()
	for k, stored := c.Seek(prefix); k != nil && bytes.HasPrefix(k, prefix); k, stored = c.Next() {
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

func satKey(id MemberID) []byte { return append(key("sat"), id.key()...) }

func (g Game) indexEntries() indexEntries {
	entries := indexEntries{}
	for _, seat := range g.Seats {
		for _, t := range seat.Tenures() {
			if t.Member != 0 {
				entries[string(append(satKey(t.Member), gameKey(g.Name)...))] = g.Name
			}
		}
	}
	return entries
}

// PlayedBy names every game in which a member has had a seat.
func (self Games) PlayedBy(id MemberID) ([]string, error) {
	return scan[string](self.tx, indexBucket, satKey(id))
}

func offersKey(id MemberID) []byte { return append(key("offers"), id.key()...) }

func (o Offer) indexEntries() indexEntries {
	members := slices.Clone(o.Invited)
	for _, t := range o.Takers {
		members = append(members, t.Member)
	}
	entries := indexEntries{}
	for _, id := range members {
		entries[string(append(offersKey(id), offerKey(o.Number)...))] = o.Number
	}
	return entries
}

// Involving returns those that a member has made, taken or been invited to, oldest first.
func (self Offers) Involving(id MemberID) ([]Offer, error) {
	numbers, err := scan[int](self.tx, indexBucket, offersKey(id))
	if err != nil {
		return nil, err
	}
	offers := make([]Offer, len(numbers))
	for i, number := range numbers {
		offers[i], err = self.tx.OffersTable().Get(number)
		if err != nil {
			return nil, fmt.Errorf("reading offer %d: %w", number, err)
		}
	}
	return offers, nil
}

const unfinishedIndex = "unfinished"

func (t Tournament) indexEntries() indexEntries {
	if t.Stage != Entering && t.Stage != Playing {
		return nil
	}
	return indexEntries{string(append(key(unfinishedIndex), gameKey(t.Name)...)): t.Name}
}

// Unfinished returns those that are taking entries or in play, in order of name.
func (self Tournaments) Unfinished() ([]Tournament, error) {
	names, err := scan[string](self.tx, indexBucket, key(unfinishedIndex))
	if err != nil {
		return nil, err
	}
	tournaments := make([]Tournament, len(names))
	for i, name := range names {
		tournaments[i], err = self.tx.TournamentsTable().Get(name)
		if err != nil {
			return nil, fmt.Errorf("reading the tournament %s: %w", name, err)
		}
	}
	return tournaments, nil
}
