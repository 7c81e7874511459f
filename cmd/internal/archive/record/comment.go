package record

import (
	"time"

	"github.com/induna/induna/engine"
)

// Comment is a master's commentary on a step of a game, or a player's statement after its end. Comments stand beside
// a record, and nothing proves them.
type Comment struct {
	// Step is the number that the site shows for one. A Statement is about the whole game, and has none.
	Step      int
	Statement bool
	// Author is empty if the host wrote it. A statement has the Role that its author played.
	Author string
	Role   engine.Role
	At     time.Time
	Lines  []string
}
