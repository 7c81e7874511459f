package spelling

import (
	"slices"
)

// Names finds things by name, alias or prefix, in any letter case. Things are
// numbered in the order they were added.
type Names struct {
	proper    []string
	spellings []string
	owners    []int
}

// Add lists one more thing.
func (n *Names) Add(name string, aliases ...string) {
	for _, spelling := range append([]string{name}, aliases...) {
		n.spellings = append(n.spellings, Fold(spelling))
		n.owners = append(n.owners, len(n.proper))
	}
	n.proper = append(n.proper, name)
}

// All returns every thing's proper name.
func (n *Names) All() []string { return n.proper }

// Exact returns the thing that has just this name or alias.
func (n *Names) Exact(typed string) (int, bool) {
	folded := appendFolded(make([]byte, 0, nameBufferSize), typed)
	for i, spelling := range n.spellings {
		if spelling == string(folded) {
			return n.owners[i], true
		}
	}
	return 0, false
}

// Match returns every thing that typed could name, in a list that must not be changed. A whole name beats a prefix.
func (n *Names) Match(typed string) []int {
	things, _ := n.match(appendFolded(make([]byte, 0, nameBufferSize), typed))
	return things
}

func (n *Names) match(folded []byte) (things []int, whole bool) {
	for i, spelling := range n.spellings {
		if len(folded) == 0 || len(spelling) < len(folded) {
			continue
		}
		switch {
		case spelling[0] != folded[0] || spelling[:len(folded)] != string(folded):
		case len(spelling) == len(folded):
			return n.owners[i : i+1 : i+1], true
		case !slices.Contains(things, n.owners[i]):
			things = append(things, n.owners[i])
		}
	}
	return things, false
}

// Leading is Match for the longest run at the start of some words that names
// anything, and counts the run. A run with a number in it must be a whole name.
func (n *Names) Leading(words []string) (things []int, length int) {
	folded := make([]byte, 0, nameBufferSize)
	numbered := false
	for i, word := range words {
		folded = appendFolded(folded, word)
		numbered = numbered || IsNumber(word)
		switch found, whole := n.match(folded); {
		case found == nil && len(folded) > 0:
			return things, length
		case found != nil && (whole || !numbered):
			things = found
			length = i + 1
		}
	}
	return things, length
}

// Nearest returns the proper name that typed is most likely a typo for.
func (n *Names) Nearest(typed string) (string, bool) {
	spelling, ok := Nearest(typed, n.spellings)
	if !ok {
		return "", false
	}
	return n.proper[n.owners[slices.Index(n.spellings, spelling)]], true
}
