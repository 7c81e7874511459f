package store

import (
	"bytes"
	"iter"
	"maps"
	"slices"
	"strconv"
	"time"
)

// Small indexes answer questions about the games without reading them: which ones a member
// has played, which are running under each version of the rules, and which are on hold or overdue.

func playedKey(id MemberID) []byte { return append(key("sat"), id.key()...) }

func (g Game) indexEntries() indexEntries {
	entries := indexEntries{}
	for _, seat := range g.Seats {
		for _, t := range seat.Tenures() {
			if t.Member != 0 {
				entries[string(append(playedKey(t.Member), gameKey(g.Name)...))] = g.Name
			}
		}
	}
	return entries
}

// PlayedBy names every game in which a member has had a seat.
func (g Games) PlayedBy(id MemberID) ([]string, error) {
	return scan[string](g.tx, indexBucket, playedKey(id))
}

// DueBefore yields the games whose timers are set for before some time, earliest first.
func (g Games) DueBefore(before time.Time) iter.Seq2[Game, error] {
	return func(yield func(Game, error) bool) {
		end := timeKey(before)
		for k, stored := range g.tx.bucket(timersByTimeBucket).from(nil) {
			if bytes.Compare(k, end) >= 0 {
				return
			}
			timer, err := decode[Timer](g.tx, timersByTimeBucket, k, stored)
			if err != nil {
				yield(Game{}, err)
				return
			}
			if timer.Kind == GameTimer && !yield(g.Get(timer.Name)) {
				return
			}
		}
	}
}

// RulesInUse is a running game, and the version of the rules that it began under.
type RulesInUse struct {
	Rules   string `json:"rules"`
	Version int    `json:"version"`
	Game    string `json:"game"`
}

func rulesKey(rules string, version int) []byte { return key("running", rules, strconv.Itoa(version)) }

// indexState lists a game as running or on hold, or stops doing so. It writes only if something has changed.
func (g Games) indexState(game Game) error {
	running := !game.Status.Over() && !game.Moved()
	k := append(rulesKey(game.Rules, game.Version), gameKey(game.Name)...)
	if err := setListed(g.tx, running, k, RulesInUse{Rules: game.Rules, Version: game.Version, Game: game.Name}); err != nil {
		return err
	}
	held := game.Hold != nil && !game.Moved()
	return setListed(g.tx, held, append(key("on hold"), gameKey(game.Name)...), game.Name)
}

// indexAllStates does indexState for every game. It goes by rules, and then by name, because
// within one transaction bbolt takes quadratic time over keys that come out of order.
func (g Games) indexAllStates() error {
	byRules := map[string][]Game{}
	err := g.Each(func(game Game) error {
		if game.Hold != nil || !game.Status.Over() {
			k := string(rulesKey(game.Rules, game.Version))
			brief := Game{Name: game.Name, Rules: game.Rules, Version: game.Version, Status: game.Status}
			brief.Hold = game.Hold
			byRules[k] = append(byRules[k], brief)
		}
		return nil
	})
	if err != nil {
		return err
	}
	for _, k := range slices.Sorted(maps.Keys(byRules)) {
		for _, game := range byRules[k] {
			if err := g.indexState(game); err != nil {
				return err
			}
		}
	}
	return nil
}

// setListed makes one of the indexes in clubBucket have an entry, or not have it.
func setListed[T any](tx *Tx, wanted bool, k []byte, value T) error {
	present := tx.bucket(clubBucket).has(k)
	switch {
	case present == wanted:
		return nil
	case wanted:
		return put(tx, clubBucket, k, value)
	}
	return tx.bucket(clubBucket).delete(k)
}

// RunningWithoutRules lists the first few running games whose rules are not known. It reads
// one record for each version of the rules that is known, however many games use it.
func (g Games) RunningWithoutRules(known func(rules string, version int) bool, limit int) ([]RulesInUse, error) {
	var found []RulesInUse
	prefix := key("running")
	index := g.tx.bucket(clubBucket)
	k, stored := index.seek(prefix)
	for bytes.HasPrefix(k, prefix) && len(found) < limit {
		use, err := decode[RulesInUse](g.tx, clubBucket, k, stored)
		if err != nil {
			return nil, err
		}
		if known(use.Rules, use.Version) {
			k, stored = index.seek(pastPrefix(rulesKey(use.Rules, use.Version)))
			continue
		}
		found = append(found, use)
		k, stored = index.seek(slices.Concat(k, []byte{0}))
	}
	return found, nil
}

// OnHold names the first few games that are on hold, other than those that have moved to another host.
func (g Games) OnHold(limit int) ([]string, error) {
	return firstFew[string](g.tx, clubBucket, key("on hold"), limit)
}

// MarkOverdue keeps the index of games that are past their deadline, and writes only if that changes.
func (g Games) MarkOverdue(game string, overdue bool) error {
	return setListed(g.tx, overdue, append(key("overdue"), gameKey(game)...), game)
}

// Overdue names the first few games that MarkOverdue has marked, and counts them all.
func (g Games) Overdue(limit int) (names []string, count int, err error) {
	prefix := key("overdue")
	names, err = firstFew[string](g.tx, clubBucket, prefix, limit)
	if err != nil {
		return nil, 0, err
	}
	return names, len(g.tx.bucket(clubBucket).keys(prefix)), nil
}
