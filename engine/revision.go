package engine

import "cmp"

// Revision makes the State that embeds it Revisable, and tells it which version of the rules to follow.
// It adds nothing to a saved state, since each journal entry names its own version.
type Revision struct {
	// first is the version that the game began with, and revised any later one that it has been told to play by.
	first, revised int
}

// NewRevision follows the version of a Setup until PlayBy gives another.
func NewRevision(version int) Revision { return Revision{first: version} }

// Version is the one to follow now.
func (r Revision) Version() int { return cmp.Or(r.revised, r.first) }

// PlayBy implements Revisable.
func (r *Revision) PlayBy(version int) { r.revised = version }
