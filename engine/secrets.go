package engine

import (
	"errors"
	"fmt"
	"slices"
)

// Secret announces that secret dice were rolled, or lines pledged, and commits to their subkey.
type Secret struct {
	Label      string `json:"label"`
	Commitment Digest `json:"commitment"`
	// Digest is that of the lines.
	Digest Digest `json:"digest,omitzero"`
}

// Pledge is what a game keeps of a Secret, to open it at a later step. No view may hold one.
type Pledge struct {
	Step   int    `json:"step"`
	Label  string `json:"label"`
	Key    Digest `json:"key"`
	Orders Digest `json:"orders"`
}

// Opening proves one Secret of an earlier step, or one line of it, and nothing else.
type Opening struct {
	Step  int    `json:"step"`
	Label string `json:"label"`
	// Key is the subkey or, for one Item, that item's own.
	Key Digest `json:"key"`
	// Dice were rolled over the digest of that step's Orders.
	Orders Digest   `json:"orders,omitzero"`
	Dice   []Throw  `json:"dice,omitempty"`
	Lines  []string `json:"lines,omitempty"`
	// Item counts from 1, and Path leads from its leaf to the digest.
	Item int      `json:"item,omitempty"`
	Path []Digest `json:"path,omitempty"`
}

// Lines are the leaves of a tree of one height, so that neither the digest nor a path shows how many there are.
const treeHeight = 10

// MostPledged is the most lines that one Pledge can cover.
const MostPledged = 1 << treeHeight

func itemKey(key Digest, item int) Digest { return key.Sign(fmt.Sprint("item ", item)) }

// merkleNode is the hash of a subtree. One that holds no lines is a blank that only the key's holder can tell from
// any other.
func merkleNode(key Digest, lines []string, height, index int) Digest {
	switch {
	case index<<height >= len(lines):
		return key.Sign(fmt.Sprint("blank ", height, " ", index))
	case height == 0:
		return itemKey(key, index+1).Sign(lines[index])
	}
	return Link(merkleNode(key, lines, height-1, 2*index), merkleNode(key, lines, height-1, 2*index+1))
}

// Digest is the root of the lines' hash tree, which is what was published of them.
func (p Pledge) Digest(lines []string) Digest { return merkleNode(p.Key, lines, treeHeight, 0) }

// Rolled opens secret dice.
func (p Pledge) Rolled(dice ...Throw) Opening {
	return Opening{Step: p.Step, Label: p.Label, Key: p.Key, Orders: p.Orders, Dice: dice}
}

// Whole opens all of the lines.
func (p Pledge) Whole(lines []string) Opening {
	return Opening{Step: p.Step, Label: p.Label, Key: p.Key, Lines: lines}
}

// Item opens one of the lines, counted from 1.
func (p Pledge) Item(lines []string, item int) Opening {
	o := Opening{Step: p.Step, Label: p.Label, Key: itemKey(p.Key, item), Lines: lines[item-1 : item], Item: item}
	for height := range treeHeight {
		o.Path = append(o.Path, merkleNode(p.Key, lines, height, (item-1)>>height^1))
	}
	return o
}

// Check reports whether an opening is what was promised, given the proof of the step that it names.
func (o Opening) Check(then Proof) error {
	if err := o.check(then); err != nil {
		return fmt.Errorf("it opens %q of step %d, but %w", o.Label, o.Step, err)
	}
	return nil
}

func (o Opening) check(then Proof) error {
	i := slices.IndexFunc(then.Secrets, func(s Secret) bool { return s.Label == o.Label })
	if i < 0 {
		return errors.New("that step has no such secret")
	}
	secret := then.Secrets[i]
	if o.Item != 0 {
		return o.checkItem(secret.Digest)
	}
	if o.Key.Commitment() != secret.Commitment {
		return errors.New("its key is not the one promised")
	}
	if o.Dice != nil {
		if o.Orders != then.Orders {
			return errors.New("its dice were not rolled over that step's orders")
		}
		if _, err := checkThrows(o.Key, o.Orders, o.Dice); err != nil {
			return err
		}
		if o.Lines == nil {
			return nil
		}
	}
	if len(o.Lines) > MostPledged || merkleNode(o.Key, o.Lines, treeHeight, 0) != secret.Digest {
		return errOtherText
	}
	return nil
}

var errOtherText = errors.New("its text is not what was lodged")

func (o Opening) checkItem(promised Digest) error {
	oneLeaf := len(o.Lines) == 1 && len(o.Path) == treeHeight && o.Dice == nil
	if !oneLeaf || o.Item < 1 || o.Item > MostPledged {
		return errOtherText
	}
	digest := o.Key.Sign(o.Lines[0])
	for height, beside := range o.Path {
		if (o.Item-1)>>height&1 == 0 {
			digest = Link(digest, beside)
		} else {
			digest = Link(beside, digest)
		}
	}
	if digest != promised {
		return errOtherText
	}
	return nil
}
