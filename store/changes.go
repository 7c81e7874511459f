package store

import (
	"bytes"
	"encoding/binary"
	"maps"
	"slices"
)

// Changes says which of the club's records have been written or deleted.
type Changes struct {
	// Games has the names of games of every kind, and Tournaments those of tournaments, in lower case.
	Games, Tournaments map[string]bool
	Members            map[MemberID]bool
	// Results has their numbers.
	Results map[int]bool
	// OldGames is true if any of the Games was imported, and Ratings if any rating changed.
	OldGames, Ratings bool
	// Rankings is true if a ladder, a pool's title, the corrections or the last issue of the standings did.
	Rankings bool
}

func newChanges() *Changes {
	return &Changes{Games: map[string]bool{}, Tournaments: map[string]bool{}, Members: map[MemberID]bool{}, Results: map[int]bool{}}
}

// note takes in the key of a record that has changed.
func (c *Changes) note(name bucket, k []byte) {
	switch name {
	case gamesBucket, campaignsBucket, commentsBucket:
		c.Games[firstPart(k)] = true
	case oldGamesBucket:
		c.Games[firstPart(k)] = true
		c.OldGames = true
	case indexBucket:
		if game, continues := bytes.CutPrefix(k, key("old game continued as")); continues {
			c.Games[firstPart(game)] = true
		}
	case tournamentsBucket:
		c.Tournaments[firstPart(k)] = true
	case membersBucket:
		c.Members[MemberID(binary.BigEndian.Uint64(k))] = true
	case resultsBucket:
		c.Results[int(binary.BigEndian.Uint64(k))] = true
	case ratingsBucket:
		c.Ratings = true
	case laddersBucket:
		c.Rankings = true
	case clubBucket:
		c.Rankings = c.Rankings || slices.Contains([]string{"title", "board", "correction", "edition"}, firstPart(k))
	default:
	}
}

func (c *Changes) add(more *Changes) {
	maps.Copy(c.Games, more.Games)
	maps.Copy(c.Tournaments, more.Tournaments)
	maps.Copy(c.Members, more.Members)
	maps.Copy(c.Results, more.Results)
	c.OldGames = c.OldGames || more.OldGames
	c.Ratings = c.Ratings || more.Ratings
	c.Rankings = c.Rankings || more.Rankings
}

// Feed gathers the changes that are committed while it is open. It is kept only in memory.
type Feed struct {
	store   *Store
	changes *Changes
}

// OpenFeed starts one, which must be closed.
func (s *Store) OpenFeed() *Feed {
	s.writing.Lock()
	defer s.writing.Unlock()
	feed := &Feed{store: s, changes: newChanges()}
	s.feeds = append(s.feeds, feed)
	return feed
}

// Take returns the changes since it was last called. Any read that begins afterwards sees them all.
func (f *Feed) Take() Changes {
	f.store.writing.Lock()
	defer f.store.writing.Unlock()
	taken := f.changes
	f.changes = newChanges()
	return *taken
}

// Close stops the gathering.
func (f *Feed) Close() {
	f.store.writing.Lock()
	defer f.store.writing.Unlock()
	f.store.feeds = slices.DeleteFunc(f.store.feeds, func(open *Feed) bool { return open == f })
}
