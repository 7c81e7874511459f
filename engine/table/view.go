package table

import "github.com/induna/induna/engine"

// View is a table as one role knows it.
type View struct {
	Role engine.Role
	Box  *Box
	Position

	// strict is as in a play.
	strict bool
	// names are what a line in small letters may show itself to be an order by. They are listed when first needed.
	names map[string]bool
}

// Own is the viewer's seat, or nil.
func (v *View) Own() *Seat { return v.seat(v.Role) }
