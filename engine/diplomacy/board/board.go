// Package board reads a Diplomacy board from a file: its provinces, its powers, and how a game on it starts and is won.
//
// Read takes Induna's own form, which docs/games/diplomacy/boards.md describes, or a graph in JSON. FromJudge converts
// njudge's files. A board that any of them returns has passed every check, and never changes. Its places and powers
// are compared by identity, and no list that it returns may be written to.
package board

import "github.com/induna/induna/engine"

// These are the limits of a board.
const (
	MostProvinces = 500
	MostPowers    = 40
	// MostBytes is for its file.
	MostBytes = 512 << 10
)

// BuildRule says where a power may build. It must always own the centre.
type BuildRule string

// The rules for builds.
const (
	OwnHome     BuildRule = "own home centre"
	AnyHome     BuildRule = "any home centre"
	AnyCentre   BuildRule = "any owned centre"
	WhileAtHome BuildRule = "any owned centre, while a home centre is owned"
)

var buildRules = []BuildRule{OwnHome, AnyHome, AnyCentre, WhileAtHome}

// Board is all that is fixed before a game starts.
type Board struct {
	Title, Designer string
	FirstPhase      Phase
	CentresToWin    int
	// LeadToWin, if set, also wins in the first year. It falls by one each year, to one.
	LeadToWin int
	Builds    BuildRule
	// NeutralsReturn is true if a neutral army appears each winter in every empty centre that nobody owns.
	NeutralsReturn bool

	// Provinces are in the order of their codes, and Places has their coasts after them. Powers are in the order of their roles.
	Provinces, Centres, Places []*Place
	Powers                     []*Power
	// Neutral has any armies that belong to no player. It is not among the Powers.
	Neutral *Power
	// Units are those that stand on the board at the start.
	Units []Unit

	// Impassable and Lakes have the outlines of land and water that no unit can enter, if the provinces have outlines.
	Impassable, Lakes []Outline

	byCode      map[string]*Place
	file        file
	text        func() []byte
	digest      func() engine.Digest
	fingerprint func() string
}

// Place returns the one with a code, such as "par" or "stp/nc", or nil.
func (b *Board) Place(code string) *Place { return b.byCode[code] }

// Province returns the one with an Index.
func (b *Board) Province(index int) *Place { return b.Provinces[index-1] }

// Power returns the one that has a role, which may be the Neutral, or nil.
func (b *Board) Power(role string) *Power {
	for _, p := range b.Powers {
		if string(p.role) == role {
			return p
		}
	}
	if b.Neutral != nil && string(b.Neutral.role) == role {
		return b.Neutral
	}
	return nil
}

// FirstYear is that of the first Spring.
func (b *Board) FirstYear() int { return (b.FirstPhase + 1).Year() }

// Text is the board as a file that stands alone.
func (b *Board) Text() []byte { return b.text() }

// Digest is that of its Text.
func (b *Board) Digest() engine.Digest { return b.digest() }

// Unit is an army or a fleet. The zero Unit is none.
type Unit struct {
	Power *Power `json:"power,omitzero"`
	Kind  Kind   `json:"kind,omitzero"`
	At    *Place `json:"at,omitzero"`
}

// String is as in an order: A Par.
func (u Unit) String() string {
	if u.Kind == 0 {
		return u.At.String()
	}
	return u.Kind.String() + " " + u.At.String()
}

// Exists is false of the zero Unit.
func (u Unit) Exists() bool { return u.At != nil }

// Kind is a sort of unit. The zero Kind is one that an order left unsaid.
type Kind uint8

// The kinds.
const (
	Army Kind = iota + 1
	Fleet
)

// String is its letter.
func (k Kind) String() string { return [...]string{"", "A", "F"}[k] }

// Noun is "army" or "fleet".
func (k Kind) Noun() string { return [...]string{"unit", "army", "fleet"}[k] }
