package engine

import (
	"encoding/json"
	"errors"
	"fmt"
	"slices"
)

// Flaw is the first thing found wrong with a journal.
type Flaw struct {
	// Entry is its place in the journal, from 0.
	Entry int
	Cause error
}

// Error names the entry and what is wrong with it.
func (f *Flaw) Error() string { return fmt.Sprintf("entry %d: %v", f.Entry, f.Cause) }

// Replay plays a journal again from its seeds, and returns a *Flaw for the first
// entry that does not come out as recorded. If after is set, it sees the match after each entry.
func Replay(game Game, setup Setup, seeds []Digest, journal []Entry, after func(*Match, Entry) error) (*Match, error) {
	if len(journal) == 0 || len(seeds) == 0 {
		return nil, &Flaw{Entry: 0, Cause: errors.New("the journal is empty, or has no seed")}
	}
	m, start, err := Begin(game, setup, seeds[0], journal[0].At)
	if err != nil {
		return nil, &Flaw{Entry: 0, Cause: err}
	}
	comebacks := findComebacks(game, journal)
	// earlier has, for each take-back or amendment still to come, the match that it returns to.
	earlier := map[int]*Earlier{}
	for seq, recorded := range journal {
		for _, back := range comebacks[seq] {
			earlier[back.seq], err = m.snapshot(game, journal[seq:back.seq], back.amendments)
			if err != nil {
				return nil, &Flaw{Entry: seq, Cause: err}
			}
		}
		if seq == 0 {
			err = sameEntry(recorded, start)
		} else {
			err = m.replayEntry(recorded, seeds, earlier[seq])
			delete(earlier, seq)
		}
		if err != nil {
			return nil, &Flaw{Entry: seq, Cause: err}
		}
		if after == nil {
			continue
		}
		if err := after(m, recorded); err != nil {
			return nil, err
		}
	}
	return m, nil
}

// replayEntry applies a recorded entry's act, and reports any way in which the result differs from the record.
func (m *Match) replayEntry(recorded Entry, seeds []Digest, earlier *Earlier) error {
	act := Act{
		Kind: recorded.Kind, Role: recorded.Role, At: recorded.At, Version: recorded.Version,
		Lines: recorded.Orders, Press: recorded.Digest, Earlier: earlier,
	}
	if (act.Kind == ActRuling || act.Kind == ActCorrect) && len(recorded.Events) == 1 {
		if err := json.Unmarshal(recorded.Events[0].Detail, &act.Result); err != nil {
			return fmt.Errorf("its result cannot be read: %w", err)
		}
	}
	if next := len(m.Former) + 1; act.Kind == ActResume && next < len(seeds) {
		act.Seed = seeds[next]
	}
	again, err := m.Apply(act)
	if err != nil {
		return fmt.Errorf("the rules do not allow it: %w", err)
	}
	return sameEntry(recorded, again)
}

func sameEntry(recorded, again Entry) error {
	sameThrow := func(a, b Throw) bool { return a.Sides == b.Sides && slices.Equal(a.Faces, b.Faces) }
	switch {
	case slices.Equal(canonical(recorded), canonical(again)):
		return nil
	case !slices.EqualFunc(recorded.Dice, again.Dice, sameThrow):
		return errors.New("the rules roll other dice for these orders")
	case !slices.Equal(eventsText(recorded.Events), eventsText(again.Events)):
		return errors.New("its events are not what the rules make of these orders and dice")
	}
	return errors.New("it differs from what the seed and the orders give")
}

// ErrTakeBackAhead is returned by ReplayFrom for entries that hold a take-back or an amendment, which may return to before them.
var ErrTakeBackAhead = errors.New("the entries cannot be replayed without earlier ones")

// ReplayFrom plays some entries again on a match that stands just before them, and checks them as Replay does.
func ReplayFrom(m *Match, seeds []Digest, entries []Entry) error {
	for _, recorded := range entries {
		if recorded.Kind.Returns() {
			return ErrTakeBackAhead
		}
		if err := m.replayEntry(recorded, seeds, nil); err != nil {
			return &Flaw{Entry: recorded.Seq, Cause: err}
		}
	}
	return nil
}
