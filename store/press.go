package store

import (
	"bytes"
	"slices"

	"github.com/induna/induna/engine"
)

func pressKey(game string, digest engine.Digest) []byte { return gameKey(game, digest.String()) }

// Press stores what players say to each other. It is kept beside the journal, under
// its entry's digest, so that it can be withheld or erased without breaking the chain.
type Press struct{ tx *Tx }

// Press gives access to the games' press.
func (tx *Tx) Press() Press { return Press{tx} }

// Put stores some press. Those of its files whose Data it has are stored apart, among the game's Files.
func (p Press) Put(game string, press engine.Press) error {
	for _, file := range press.Files {
		if file.Data == nil {
			continue
		}
		if err := p.tx.Files().keep(gameHolder(game), file); err != nil {
			return err
		}
	}
	return put(p.tx, pressBucket, pressKey(game, press.Digest()), press.Light())
}

// Get returns some press without its files' Data, or ErrNotFound.
func (p Press) Get(game string, digest engine.Digest) (engine.Press, error) {
	return get[engine.Press](p.tx, pressBucket, pressKey(game, digest))
}

// Has reports whether a game still keeps some press.
func (p Press) Has(game string, digest engine.Digest) bool {
	return p.tx.bucket(pressBucket).has(pressKey(game, digest))
}

// All returns a game's press, in no useful order.
func (p Press) All(game string) ([]engine.Press, error) { return p.withDigestPrefix(game, "") }

// ByLabel returns the press that a label stands for, or ErrNotFound.
func (p Press) ByLabel(game, label string) (engine.Press, error) {
	candidates, err := p.withDigestPrefix(game, engine.DigestStart(label))
	if err != nil {
		return engine.Press{}, err
	}
	for _, press := range candidates {
		if press.Label() == label {
			return press, nil
		}
	}
	return engine.Press{}, ErrNotFound
}

func (p Press) withDigestPrefix(game, digits string) ([]engine.Press, error) {
	var all []engine.Press
	format1Files := gameKey(game, "file")
	for k, stored := range p.tx.bucket(pressBucket).withPrefix(append(gameKey(game), digits...)) {
		if bytes.HasPrefix(k, format1Files) {
			continue
		}
		press, err := decode[engine.Press](p.tx, pressBucket, k, stored)
		if err != nil {
			return nil, err
		}
		all = append(all, press)
	}
	return all, nil
}

// Unjournalled returns a game's grey press that has no entry yet, oldest first.
func (p Press) Unjournalled(g Game) ([]engine.Press, error) {
	if g.Grey.Written == g.Grey.Journalled {
		return nil, nil
	}
	all, err := p.All(g.Name)
	if err != nil {
		return nil, err
	}
	all = slices.DeleteFunc(all, func(press engine.Press) bool { return press.Number <= g.Grey.Journalled })
	slices.SortFunc(all, func(a, b engine.Press) int { return a.Number - b.Number })
	return all, nil
}

// Erase deletes some press. A file of its stays for as long as other press has that too.
func (p Press) Erase(game string, digests ...engine.Digest) error {
	files := map[engine.Digest]bool{}
	for _, digest := range digests {
		press, err := optional(p.Get(game, digest))
		if err != nil {
			return err
		}
		for _, file := range press.Files {
			files[file.SHA256] = true
		}
		if err := p.tx.bucket(pressBucket).delete(pressKey(game, digest)); err != nil {
			return err
		}
	}
	return p.releaseUnused(game, files)
}

// releaseUnused takes from a game those of some files that none of its press has any more.
func (p Press) releaseUnused(game string, files map[engine.Digest]bool) error {
	if len(files) == 0 {
		return nil
	}
	remaining, err := p.All(game)
	if err != nil {
		return err
	}
	for _, press := range remaining {
		for _, file := range press.Files {
			delete(files, file.SHA256)
		}
	}
	for sum := range files {
		if err := p.tx.Files().release(gameHolder(game), sum); err != nil {
			return err
		}
		if err := p.tx.bucket(pressBucket).delete(format1FileKey(game, sum)); err != nil {
			return err
		}
	}
	return nil
}
