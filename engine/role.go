package engine

import (
	"slices"
	"strings"
)

// Role is a side in a game, in lower case.
type Role string

// Public is the role of an onlooker. Umpire sees everything, so its view is for
// the history of a game that has ended.
const (
	Public Role = ""
	Umpire Role = "*"
)

// Reserved reports whether a name would be misread in an order or a subject.
func (r Role) Reserved() bool {
	return slices.Contains([]Role{"all", "check", "to", "with", "from"}, r)
}

// JoinRoles lists roles with commas between.
func JoinRoles(roles []Role) string {
	names := make([]string, len(roles))
	for i, role := range roles {
		names[i] = string(role)
	}
	return strings.Join(names, ", ")
}
