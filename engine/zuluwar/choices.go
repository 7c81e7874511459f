package zuluwar

import "slices"

// choices are what the tabletop asks a player in the middle of a turn. The zero
// value of each is its default, which lets a player turn take one letter.
type choices struct {
	// Bluffs is how far each marker's probe report is off, by marker.
	Bluffs map[int]int `json:"bluffs,omitempty"`
	// OnProbe is what mobile columns do on meeting a real impi.
	OnProbe probeResponse `json:"on_probe,omitempty"`
	// BreakOff makes the British try to withdraw after every segment.
	BreakOff bool `json:"break_off,omitempty"`
}

type probeResponse int

const (
	formRedoubt probeResponse = iota
	standAndFight
	withdraw
)

func (r probeResponse) String() string { return [...]string{"redoubt", "fight", "withdraw"}[r] }

// Each side tries its two friendly edges, then the corner between. Ruling 30.
var (
	zuluRetreats    = []heading{north, east, northEast}
	britishRetreats = []heading{west, south, southWest}
)

// storms says whether the Zulus attack a redoubt when they are free not to.
func (s *state) storms(sq Square) bool { return sq == s.sc.Capital }

// strongestFirst sorts without disturbing the order of equals.
func strongestFirst[T any](units []T, strength func(T) int) {
	slices.SortStableFunc(units, func(a, b T) int { return strength(b) - strength(a) })
}

// aim shares out a horn's shots among its targets so as to hurt as many as it
// can, and returns the dice for each. A shot is never split. Rule 8.2.
func aim(w, dicePerFactor Weapons, targets int) []int {
	type battery struct{ shots, dice int }
	batteries := []battery{
		{w.Gatlings, dicePerFactor.Gatlings}, {w.Rifles, dicePerFactor.Rifles}, {w.Artillery, dicePerFactor.Artillery},
	}
	strongestFirst(batteries, func(b battery) int { return b.dice })
	dice := make([]int, targets)
	for _, b := range batteries {
		for range b.shots {
			dice[slices.Index(dice, slices.Min(dice))] += b.dice
		}
	}
	return dice
}
