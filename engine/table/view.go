package table

import (
	"github.com/induna/induna/engine"
)

// View is a table as one role knows it.
type View struct {
	Role engine.Role
	Box  *Box
	Position
}

// Own is the viewer's seat, or nil.
func (v *View) Own() *Seat { return v.Seat(v.Role) }

// Check tries the orders on a copy of what the role knows, in which unknown cards are blank and no die is rolled.
func (v *View) Check(lines []string) engine.Reading { return v.trial().read(lines) }

func (v *View) trial() *play { return newPlay(new(v.knownTo(v.Role)), v.Box, v.Role, nil) }
