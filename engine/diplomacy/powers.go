package diplomacy

import (
	"fmt"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Power is one of the seven. The zero Power is nobody.
type Power uint8

// The powers, in the order of their names.
const (
	Austria Power = iota + 1
	England
	France
	Germany
	Italy
	Russia
	Turkey
)

var (
	roles      = [...]engine.Role{"", "austria", "england", "france", "germany", "italy", "russia", "turkey"}
	adjectives = [...]string{"", "Austrian", "English", "French", "German", "Italian", "Russian", "Turkish"}
)

// Powers lists all seven, in order.
func Powers() []Power { return []Power{Austria, England, France, Germany, Italy, Russia, Turkey} }

func powerOf(role string) Power { return Power(max(0, slices.Index(roles[:], engine.Role(role)))) }

// Role is the power as the moderator knows it.
func (p Power) Role() engine.Role { return roles[p] }

// String is its name.
func (p Power) String() string { return spelling.Capitalise(string(roles[p])) }

// Adjective is French for France.
func (p Power) Adjective() string { return adjectives[p] }

// MarshalText gives its role.
func (p Power) MarshalText() ([]byte, error) { return []byte(roles[p]), nil }

// UnmarshalText reads a role.
func (p *Power) UnmarshalText(role []byte) error {
	*p = powerOf(string(role))
	if *p == 0 {
		return fmt.Errorf("%q is not a power; they are %s", role, engine.JoinRoles(roles[1:]))
	}
	return nil
}

// PowerSet is some of the powers.
type PowerSet uint64

func setOfPowers(powers ...Power) (set PowerSet) {
	for _, power := range powers {
		set |= 1 << power
	}
	return set
}

// Powers lists them, in order.
func (set PowerSet) Powers() []Power {
	return slices.DeleteFunc(Powers(), func(power Power) bool { return set&setOfPowers(power) == 0 })
}
