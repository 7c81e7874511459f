package store

import (
	"cmp"
	"crypto/sha256"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
)

// OldGame is one that was played elsewhere, and imported. It is put together from its Parts, so that any import can be taken out again.
type OldGame struct {
	Name string `json:"name"`
	// Number counts the old games in the order in which they came.
	Number int `json:"number"`
	// OtherNames are those that it was given when it was imported again.
	OtherNames []string `json:"other_names,omitempty"`
	// Rules is empty for a campaign. Board and Title are as in a GameSpec.
	Rules    string `json:"rules,omitempty"`
	Board    string `json:"board,omitempty"`
	Title    string `json:"title,omitempty"`
	Campaign bool   `json:"campaign,omitempty"`
	// Facts are what the Parts say together.
	OldFacts
	Parts []OldPart `json:"parts"`
	// ContinuedAs names the game that has taken it up.
	ContinuedAs string `json:"continued_as,omitempty"`
}

// OldPart is what one import added to a game.
type OldPart struct {
	Import int `json:"import"`
	// Key is the same for all files of one kind that tell of the game, and may be another game's too.
	Key string `json:"key"`
	OldFacts
	// History is the digest of what an engine.History saved, if the import had any.
	History engine.Digest `json:"history,omitzero"`
	// Turns are those of a campaign for which it brought any OldFile, and Files counts those.
	Turns []int `json:"turns,omitempty"`
	Files int   `json:"files,omitempty"`
}

// OldFacts are what is known of an old game as a whole. Any may be missing.
type OldFacts struct {
	Source string        `json:"source,omitempty"`
	Status engine.Status `json:"status,omitzero"`
	// Only the years of Started and Last are known if YearOnly is true.
	Started  time.Time `json:"started,omitzero"`
	Last     time.Time `json:"last,omitzero"`
	YearOnly bool      `json:"year_only,omitempty"`
	Event    string    `json:"event,omitempty"`
	Rated    bool      `json:"rated,omitempty"`
	Seats    []OldSeat `json:"seats,omitempty"`
	// Played, Disputed and Gaps are as in an engine.Outline.
	Played   int `json:"played,omitempty"`
	Disputed int `json:"disputed,omitempty"`
	Gaps     int `json:"gaps,omitempty"`
}

// OldSeat is a side in an old game. Its Role is empty if that is not known.
type OldSeat struct {
	Role engine.Role `json:"role,omitempty"`
	// Holders are those who played it, earliest first. Fate is that of the last, once the game is over.
	Holders []OldHolder `json:"holders,omitempty"`
	Fate    Fate        `json:"fate,omitempty"`
}

// HeldBy reports whether a member ever held the seat.
func (s OldSeat) HeldBy(id MemberID) bool {
	return slices.ContainsFunc(s.Holders, func(h OldHolder) bool { return h.Member == id })
}

// OldHolder is someone who held an OldSeat. From names the turn at which they took over.
type OldHolder struct {
	Member MemberID `json:"member"`
	From   string   `json:"from,omitempty"`
}

// Spec names what was played.
func (g OldGame) Spec() GameSpec { return GameSpec{Rules: g.Rules, Board: g.Board, Title: g.Title} }

// Members lists everyone who played.
func (f OldFacts) Members() (ids []MemberID) {
	for _, seat := range f.Seats {
		for _, holder := range seat.Holders {
			ids = append(ids, holder.Member)
		}
	}
	return ids
}

func oldNameKey(name string) []byte   { return key("old game called", strings.ToLower(name)) }
func oldPlayedKey(id MemberID) []byte { return append(key("old game of"), id.key()...) }
func importedKey(number int) []byte   { return numbered(key("old game from"), uint64(number)) }

func (g OldGame) indexEntries() indexEntries {
	entries := indexEntries{}
	if g.Name == "" {
		return entries
	}
	add := func(prefix []byte) { entries[string(append(prefix, gameKey(g.Name)...))] = g.Name }
	if g.Rated {
		add(key("old game rated"))
	}
	for _, name := range g.OtherNames {
		entries[string(oldNameKey(name))] = g.Name
	}
	for _, part := range g.Parts {
		add(importedKey(part.Import))
		add(key("old game keyed", part.Key))
		for _, id := range part.Members() {
			add(oldPlayedKey(id))
		}
	}
	if g.ContinuedAs != "" {
		entries[string(key("old game continued as", strings.ToLower(g.ContinuedAs)))] = g.Name
	}
	return entries
}

// OldGames stores the games that were imported from elsewhere, with their histories.
type OldGames struct{ tx *Tx }

// OldGames gives access to the imported games.
func (tx *Tx) OldGames() OldGames { return OldGames{tx} }

// Get returns a game by any of its names, or ErrNotFound.
func (og OldGames) Get(name string) (OldGame, error) {
	proper, err := optional(get[string](og.tx, indexBucket, oldNameKey(name)))
	if err != nil {
		return OldGame{}, err
	}
	return get[OldGame](og.tx, oldGamesBucket, gameKey(cmp.Or(proper, name)))
}

// Has reports whether a name is an old game's.
func (og OldGames) Has(name string) bool {
	if !og.tx.hasBucket(oldGamesBucket) {
		return false // This is a database of format 1 that is being salvaged.
	}
	return og.tx.bucket(oldGamesBucket).has(gameKey(name)) || og.tx.bucket(indexBucket).has(oldNameKey(name))
}

// Each calls a function for every game in order of name, until it returns an error.
func (og OldGames) Each(do func(OldGame) error) error {
	return each(og.tx, oldGamesBucket, nil, func(_ []byte, g OldGame) error { return do(g) })
}

// WithKey returns the games that have one.
func (og OldGames) WithKey(k string) ([]OldGame, error) { return og.listed(key("old game keyed", k)) }

// Rated returns the games that count for ratings, in order of name.
func (og OldGames) Rated() ([]OldGame, error) { return og.listed(key("old game rated")) }

func (og OldGames) listed(prefix []byte) (games []OldGame, err error) {
	names, err := scan[string](og.tx, indexBucket, prefix)
	if err != nil {
		return nil, err
	}
	for _, name := range names {
		g, err := og.Get(name)
		if err != nil {
			return nil, fmt.Errorf("reading the old game %s: %w", name, err)
		}
		games = append(games, g)
	}
	return games, nil
}

// From names the games to which an import added anything.
func (og OldGames) From(number int) ([]string, error) {
	return scan[string](og.tx, indexBucket, importedKey(number))
}

// PlayedBy names the games in which a member had a seat under that very number.
func (og OldGames) PlayedBy(id MemberID) ([]string, error) {
	return scan[string](og.tx, indexBucket, oldPlayedKey(id))
}

// ContinuedBy names the old game that a game has taken up. It is empty if there is none.
func (og OldGames) ContinuedBy(game string) (string, error) {
	return optional(get[string](og.tx, indexBucket, key("old game continued as", strings.ToLower(game))))
}

// NextNumber returns the Number for a new game.
func (og OldGames) NextNumber() (int, error) { return og.tx.nextNumber("old games") }

// Put stores a game, and deletes any history that it no longer has a part for.
func (og OldGames) Put(g OldGame) error {
	if err := og.prepare(g.Name, g); err != nil {
		return err
	}
	return putRow(og.tx, oldGamesBucket, gameKey(g.Name), g)
}

// Delete deletes a game and its histories.
func (og OldGames) Delete(name string) error {
	if err := og.prepare(name, OldGame{}); err != nil {
		return err
	}
	return og.tx.deleteRow(oldGamesBucket, gameKey(name))
}

// prepare brings the index and the histories into line with what a game is about to become.
func (og OldGames) prepare(name string, after OldGame) error {
	before, err := optional(og.Get(name))
	if err != nil {
		return err
	}
	kept := after.digests()
	for sum := range before.digests() {
		if kept[sum] {
			continue
		}
		if err := og.tx.deleteRow(oldFilesBucket, historyKey(name, sum)); err != nil {
			return err
		}
	}
	return og.tx.changeIndex(before.indexEntries(), after.indexEntries())
}

func (g OldGame) digests() map[engine.Digest]bool {
	all := map[engine.Digest]bool{}
	for _, part := range g.Parts {
		all[part.History] = true
	}
	delete(all, engine.Digest{})
	return all
}

func historyKey(game string, sum engine.Digest) []byte {
	return append(gameKey(game, "history"), sum[:]...)
}

// PutHistory keeps one for a part that the game is about to be given, and returns its digest.
func (og OldGames) PutHistory(game string, data []byte) (engine.Digest, error) {
	sum := engine.Digest(sha256.Sum256(data))
	if og.tx.bucket(oldFilesBucket).has(historyKey(game, sum)) {
		return sum, nil
	}
	return sum, putRow(og.tx, oldFilesBucket, historyKey(game, sum), append([]byte{}, compress(data)...))
}

// History returns what PutHistory was given.
func (og OldGames) History(game string, sum engine.Digest) ([]byte, error) {
	packed, err := get[[]byte](og.tx, oldFilesBucket, historyKey(game, sum))
	if err != nil {
		return nil, fmt.Errorf("reading the history of the old game %s: %w", game, err)
	}
	return decompress(packed)
}
