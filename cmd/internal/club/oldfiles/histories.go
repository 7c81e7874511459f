package oldfiles

import (
	"cmp"
	"errors"
	"fmt"
	"iter"
	"maps"
	"slices"
	"strings"

	"github.com/induna/induna/cmd/internal/archive/oldrecord"
	"github.com/induna/induna/cmd/internal/club/oldgames"
	"github.com/induna/induna/cmd/internal/system/panics"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/mailer/message"
	"github.com/induna/induna/store"
	"github.com/induna/induna/store/nameform"
)

// gameKey is shared by all that is found of one game, and by any other games that have had its name.
type gameKey struct{ rules, key string }

// fragment is a game, or as much of one as a file gave.
type fragment struct {
	engine.Found
	where string
	// packed stands in for the History while the fragment waits.
	packed []byte
}

// addHistories reads a text that some rules know.
func (r *Reader) addHistories(from Source, text string) error {
	for _, rules := range r.Rules {
		about := rules.About()
		if about.Historian == nil {
			continue
		}
		err := panics.Catch(func() error { return r.addFound(from, about, text) })
		if !errors.Is(err, ErrUnknown) {
			return err
		}
	}
	return ErrUnknown
}

func (r *Reader) addFound(from Source, about engine.About, text string) error {
	found, err := about.Historian.Find(text, r.Board)
	if err != nil {
		return err
	}
	if found == nil {
		return ErrUnknown
	}
	byKey := map[gameKey][]fragment{}
	for _, f := range found {
		k := gameKey{rules: about.Name, key: f.Key}
		byKey[k] = append(byKey[k], fragment{Found: f, where: from.String()})
	}
	for k, fragments := range byKey {
		byKey[k] = join(fragments)
		for i := range byKey[k] {
			f := &byKey[k][i]
			saved, err := f.History.Save()
			if err != nil {
				return err
			}
			f.packed = pack(saved)
			f.History = nil
			if f.Name == "" {
				f.Name = fromFile + from.stem()
			}
		}
	}
	for k, fragments := range byKey {
		r.fragments[k] = append(r.fragments[k], fragments...)
	}
	return nil
}

// fromFile marks a name that is only a file's, and so gives way to one that the game's own text has.
const fromFile = "\x00"

// join puts together those fragments that are of one game. A name may have been used again, so each goes to the latest game that it fits.
func join(fragments []fragment) (games []fragment) {
	// One with no date fits best once the dated ones are in place.
	slices.SortStableFunc(fragments, func(a, b fragment) int {
		if a.At.IsZero() || b.At.IsZero() {
			return b.At.Compare(a.At)
		}
		return a.At.Compare(b.At)
	})
	for _, f := range fragments {
		if !joinLatest(games, f) {
			games = append(games, f)
		}
	}
	return games
}

func joinLatest(games []fragment, f fragment) bool {
	for i := range slices.Backward(games) {
		g := &games[i]
		history, fits := g.History.Join(f.History)
		if !fits {
			continue
		}
		g.History = history
		g.Name = max(g.Name, f.Name)
		g.Players = bestPlayers(g.Players, f.Players)
		g.Remarks = slices.Compact(slices.Sorted(slices.Values(slices.Concat(g.Remarks, f.Remarks))))
		return true
	}
	return false
}

// bestPlayers takes each role's from whichever list says more of them.
func bestPlayers(a, b []engine.OldPlayer) []engine.OldPlayer {
	gain := map[engine.Role]int{}
	weight := func(p engine.OldPlayer) int { return 4 + 2*min(1, len(p.Name)) + min(1, len(p.Address)) }
	for _, p := range a {
		gain[p.Role] -= weight(p)
	}
	for _, p := range b {
		gain[p.Role] += weight(p)
	}
	return slices.Concat(
		slices.DeleteFunc(slices.Clone(a), func(p engine.OldPlayer) bool { return gain[p.Role] > 0 }),
		slices.DeleteFunc(slices.Clone(b), func(p engine.OldPlayer) bool { return gain[p.Role] <= 0 }),
	)
}

// histories yields the games that have any, in order of key.
func (r *Reader) histories() iter.Seq[oldgames.Arrival] {
	keys := slices.SortedFunc(maps.Keys(r.fragments), func(a, b gameKey) int { return cmp.Or(cmp.Compare(a.rules, b.rules), cmp.Compare(a.key, b.key)) })
	return func(yield func(oldgames.Arrival) bool) {
		for _, k := range keys {
			var arrivals []oldgames.Arrival
			err := panics.Catch(func() (err error) {
				arrivals, err = r.gamesUnder(k)
				return err
			})
			if err != nil {
				r.Faults = append(r.Faults, fmt.Errorf("%s: %w", r.fragments[k][0].where, err))
			}
			for _, a := range arrivals {
				if !yield(a) {
					return
				}
			}
		}
	}
}

func (r *Reader) gamesUnder(k gameKey) (arrivals []oldgames.Arrival, err error) {
	rules, err := r.Rules.Find(k.rules)
	if err != nil {
		return nil, err
	}
	fragments := slices.Clone(r.fragments[k])
	for i, f := range fragments {
		fragments[i].History, err = rules.About().Historian.Restore(unpack(f.packed))
		if err != nil {
			return nil, err
		}
	}
	for _, g := range join(fragments) {
		a := oldgames.Arrival{Where: g.where, Name: gameName(g.Name), Key: k.key, Rules: k.rules, Sides: sidesOf(g.Players), Remarks: g.Remarks}
		a.History, err = g.History.Save()
		if err != nil {
			return nil, err
		}
		arrivals = append(arrivals, a)
	}
	return arrivals, nil
}

// sidesOf groups some players by role.
func sidesOf(players []engine.OldPlayer) (sides []oldgames.Side) {
	for _, p := range players {
		i := slices.IndexFunc(sides, func(side oldgames.Side) bool { return side.Role == p.Role })
		if i < 0 {
			i = len(sides)
			sides = append(sides, oldgames.Side{Role: p.Role})
		}
		known := person(p.Name)
		p.Name = known.Name
		p.Address = cmp.Or(p.Address, known.Address)
		sides[i].Players = append(sides[i].Players, p)
	}
	return sides
}

// person parts a name from any address that is written in it, and cuts it to the length that a name can have.
func person(written string) (p engine.OldPlayer) {
	name := message.ReplaceAddresses(written, func(address string) string {
		p.Address = address
		return ""
	})
	if p.Address != "" {
		name = strings.Trim(strings.TrimSuffix(strings.TrimSpace(name), "()"), ` <>",`)
	}
	letters := []rune(message.TidyLine(name))
	p.Name = strings.TrimSpace(string(letters[:min(len(letters), nameform.Longest)]))
	return p
}

// addOldRecord reads an old game as this program exports one.
func (r *Reader) addOldRecord(from Source, text string) error {
	if !oldrecord.Resembles(text) {
		return ErrUnknown
	}
	old, err := oldrecord.Read(text)
	if err != nil {
		return err
	}
	if old.Campaign {
		return errors.New("an old campaign's record has none of its reports; import the folder of its turns")
	}
	a := oldgames.Arrival{
		Where: from.String(), Name: old.Name, Key: fmt.Sprintf("record %q %s", old.Club, old.Name), Rules: old.Rules, History: old.History, Game: old.Title,
		OldFacts: store.OldFacts{Source: old.Source, Started: old.Started, Last: old.Last, YearOnly: old.YearOnly, Event: old.Event},
	}
	if old.Status.Over() {
		a.Status.Result = &engine.Result{Void: old.Status.Result.Void}
	}
	for _, last := range old.Players {
		side := oldgames.Side{Role: last.Role, Fate: store.Lost}
		if last.Won {
			side.Fate = store.Won
		} else if last.Drew {
			side.Fate = store.Drew
		}
		for _, p := range append(last.Former, last) {
			side.Players = append(side.Players, engine.OldPlayer{Name: p.Name, From: p.From})
		}
		a.Sides = append(a.Sides, side)
	}
	r.results = append(r.results, a)
	return nil
}
