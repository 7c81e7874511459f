package board

import (
	"cmp"

	"github.com/induna/induna/engine"
)

// Power is one of a board's sides. A nil Power is nobody.
type Power struct {
	board           *Board
	index           int
	role            engine.Role
	name, adjective string
}

var nobody Power

func (p *Power) orNobody() *Power {
	if p == nil {
		return &nobody
	}
	return p
}

// Index numbers the board's Powers from 1. The Neutral comes after them.
func (p *Power) Index() int { return p.orNobody().index }

// Board is the one that the power is on.
func (p *Power) Board() *Board { return p.orNobody().board }

// Role is the power as the moderator knows it.
func (p *Power) Role() engine.Role { return p.orNobody().role }

// String is its name.
func (p *Power) String() string { return p.orNobody().name }

// Adjective is French for France. If the board gives none, it is the name.
func (p *Power) Adjective() string { return cmp.Or(p.orNobody().adjective, p.String()) }

// Possessive says whose a unit is: French or, for a power with no adjective, Kiev's.
func (p *Power) Possessive() string { return cmp.Or(p.orNobody().adjective, p.String()+"'s") }

// MarshalText gives its role.
func (p *Power) MarshalText() ([]byte, error) { return []byte(p.Role()), nil }

// Roles gives that of each of some powers.
func Roles(powers []*Power) (roles []engine.Role) {
	for _, p := range powers {
		roles = append(roles, p.role)
	}
	return roles
}
