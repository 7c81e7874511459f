package engine

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
)

// Replay plays a journal again from its seed, and names the first entry that
// does not come out as recorded.
func Replay(game Game, setup Setup, seed Digest, journal []Entry) (*Match, error) {
	if len(journal) == 0 {
		return nil, errors.New("the journal is empty")
	}
	m, again, err := Begin(game, setup, seed, journal[0].At)
	for seq, recorded := range journal {
		if seq > 0 {
			again, err = m.repeat(recorded)
		}
		if err == nil {
			err = sameEntry(recorded, again)
		}
		if err != nil {
			return nil, fmt.Errorf("journal entry %d: %w", seq, err)
		}
	}
	return m, nil
}

func (m *Match) repeat(recorded Entry) (Entry, error) {
	act := Act{Kind: recorded.Kind, Role: recorded.Role, At: recorded.At, Lines: recorded.Orders}
	if act.Kind != ActPress {
		return m.Apply(act)
	}
	// The text of press may have been erased, so its digest is taken as given.
	e := m.entry(act)
	e.Digest = recorded.Digest
	err := m.chain(&e, nil)
	return e, err
}

func sameEntry(recorded, again Entry) error {
	a, errA := json.Marshal(recorded)
	b, errB := json.Marshal(again)
	if err := errors.Join(errA, errB); err != nil {
		return err
	}
	if !bytes.Equal(a, b) {
		return errors.New("it differs from what the seed and the orders give")
	}
	return nil
}
