package store

import (
	"bytes"
	"slices"

	"github.com/induna/induna/engine"
)

// pressStarting returns those of a game's press whose digests start with some digits.
func (tx *Tx) pressStarting(game, digits string) (all []engine.Press, err error) {
	prefix := append(gameKey(game), digits...)
	files := gameKey(game, "file")
	c := tx.bucket(pressBucket).Cursor()
	for k, stored := c.Seek(prefix); bytes.HasPrefix(k, prefix); k, stored = c.Next() {
		if bytes.HasPrefix(k, files) {
			continue
		}
		press, err := decode[engine.Press](tx, pressBucket, k, stored)
		if err != nil {
			return nil, err
		}
		all = append(all, press)
	}
	return all, nil
}

// All returns a game's press, in no useful order.
func (self Press) All(game string) ([]engine.Press, error) { return self.tx.pressStarting(game, "") }

// ByLabel returns the press that a label stands for, or ErrNotFound.
func (self Press) ByLabel(game, label string) (engine.Press, error) {
	all, err := self.tx.pressStarting(game, engine.DigestStart(label))
	if err != nil {
		return engine.Press{}, err
	}
	i := slices.IndexFunc(all, func(p engine.Press) bool { return p.Label() == label })
	if i < 0 {
		return engine.Press{}, ErrNotFound
	}
	return all[i], nil
}

// Unjournalled returns a game's grey press that has no entry yet, oldest first.
func (self Press) Unjournalled(g Game) ([]engine.Press, error) {
	if g.Grey.Written == g.Grey.Journalled {
		return nil, nil
	}
	all, err := self.tx.PressTable().All(g.Name)
	all = slices.DeleteFunc(all, func(p engine.Press) bool { return p.Number <= g.Grey.Journalled })
	slices.SortFunc(all, func(a, b engine.Press) int { return a.Number - b.Number })
	return all, err
}
