package store

import (
	"bytes"
	"maps"
	"slices"
	"strconv"
)

// Two small indexes let the club's health be known without reading its games:
// the running games by their rules, and the games that are on hold.

// RulesInUse is a running game, and the version of the rules that it began under.
type RulesInUse struct {
	Rules   string `json:"rules"`
	Version int    `json:"version"`
	Game    string `json:"game"`
}

func rulesKey(rules string, version int) []byte { return key("running", rules, strconv.Itoa(version)) }

// indexHealth keeps both indexes true of a game, and writes only if that changes them.
func (tx *Tx) indexHealth(g Game) error {
	running := !g.Status.Over() && !g.Moved()
	k := append(rulesKey(g.Rules, g.Version), gameKey(g.Name)...)
	if err := keepIf(tx, running, k, RulesInUse{Rules: g.Rules, Version: g.Version, Game: g.Name}); err != nil {
		return err
	}
	held := g.Hold != nil && !g.Moved()
	return keepIf(tx, held, append(key("on hold"), gameKey(g.Name)...), g.Name)
}

// indexAllHealth indexes every game. It goes by rules, and then by name, because
// within one transaction bbolt takes quadratic time over keys that come out of order.
func (tx *Tx) indexAllHealth() error {
	byRules := map[string][]Game{}
	err := tx.Games().Each(func(g Game) error {
		if g.Hold != nil || !g.Status.Over() {
			k := string(rulesKey(g.Rules, g.Version))
			byRules[k] = append(byRules[k], Game{Name: g.Name, Rules: g.Rules, Version: g.Version, Status: g.Status, Arrangements: Arrangements{Hold: g.Hold}})
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, k := range slices.Sorted(maps.Keys(byRules)) {
		for _, g := range byRules[k] {
			if err := tx.indexHealth(g); err != nil {
				return err
			}
		}
	}
	return nil
}

// keepIf makes an index have an entry, or not have it.
func keepIf[T any](tx *Tx, wanted bool, k []byte, value T) error {
	present := tx.bucket(clubBucket).Get(k) != nil
	switch {
	case present == wanted:
		return nil
	case wanted:
		return put(tx, clubBucket, k, value)
	}
	return tx.bucket(clubBucket).Delete(k)
}

// RunningWithoutRules lists the first few running games whose rules fail a test. It reads
// one record for each version of the rules that pass, however many games use them.
func (self Games) RunningWithoutRules(known func(rules string, version int) bool, most int) ([]RulesInUse, error) {
	var found []RulesInUse
	prefix := key("running")
	cursor := self.tx.bucket(clubBucket).Cursor()
	k, stored := cursor.Seek(prefix)
	for bytes.HasPrefix(k, prefix) && len(found) < most {
		use, err := decode[RulesInUse](self.tx, clubBucket, k, stored)
		if err != nil {
			return nil, err
		}
		if known(use.Rules, use.Version) {
			// No name holds the byte 0xff, so this passes all the games of that version.
			k, stored = cursor.Seek(slices.Concat(rulesKey(use.Rules, use.Version), []byte{0xff}))
			continue
		}
		found = append(found, use)
		k, stored = cursor.Next()
	}
	return found, nil
}

// OnHold names the first few games that are on hold, other than those that have moved to another host.
func (self Games) OnHold(most int) ([]string, error) {
	return firstFew[string](self.tx, clubBucket, key("on hold"), most)
}

// firstFew returns the first records under a prefix.
func firstFew[T any](tx *Tx, name bucket, prefix []byte, most int) ([]T, error) {
	var found []T
	cursor := tx.bucket(name).Cursor()
	for k, stored := cursor.Seek(prefix); k != nil && bytes.HasPrefix(k, prefix) && len(found) < most; k, stored = cursor.Next() {
		value, err := decode[T](tx, name, k, stored)
		if err != nil {
			return nil, err
		}
		found = append(found, value)
	}
	return found, nil
}
