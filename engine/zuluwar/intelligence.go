package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine"
)

// Sighting is something that the British have learned about the impis. Both
// sides know all of it.
type Sighting struct {
	Turn int          `json:"turn"`
	Side engine.Role  `json:"side"`
	Kind SightingKind `json:"kind"`
	// Markers is where they stood after a Zulu move. Every other kind has a Square.
	Markers []Square `json:"markers,omitempty"`
	Square  Square   `json:"square,omitempty"`
	// Reports is what a probe was told.
	Reports []int `json:"reports,omitempty"`
	// Ibuthos are those that fought, with what each had left, and To is where they withdrew.
	Ibuthos []Ibutho `json:"ibuthos,omitempty"`
	To      Square   `json:"to,omitempty"`
}

// SightingKind is "markers", "dummy", "probe", "siege" or "battle".
type SightingKind string

const (
	sawMarkers SightingKind = "markers"
	sawDummy   SightingKind = "dummy"
	sawProbe   SightingKind = "probe"
	sawSiege   SightingKind = "siege"
	sawBattle  SightingKind = "battle"
)

func (s *state) recordSighting(sighting Sighting) {
	sighting.Turn = s.Turn
	sighting.Side = s.ToMove
	s.Sightings = append(withCapacity(s.Sightings, 2*s.sc.Turns), sighting)
}

func (s *state) recordBattleSighting(b Battle) {
	sighting := Sighting{Kind: sawSiege, Square: b.Square}
	for _, fought := range b.Zulu {
		i := slices.Index(s.sc.ibuthoNames.All(), fought.Name)
		sighting.Kind = sawBattle
		sighting.Ibuthos = append(sighting.Ibuthos, Ibutho{Name: fought.Name, Strength: s.Zulus.Ibuthos[i].Strength})
	}
	if b.End == endZulusWithdrew {
		sighting.To = b.To
	}
	s.recordSighting(sighting)
}

// Intelligence lists what probes and battles have revealed, newest first.
func (v *View) Intelligence() []Sighting {
	found := slices.DeleteFunc(slices.Clone(v.sightings), func(s Sighting) bool { return s.Kind == sawMarkers })
	slices.Reverse(found)
	return found
}

// Unseen lists the ibuthos that have not yet been met in battle.
func (v *View) Unseen() (unseen []Ibutho) {
	for i := range v.strengths {
		if ibutho := v.ibutho(i); !slices.ContainsFunc(v.sightings, func(s Sighting) bool { return s.fought(ibutho.Name) }) {
			unseen = append(unseen, ibutho)
		}
	}
	return unseen
}

func (s Sighting) fought(ibutho string) bool {
	return slices.ContainsFunc(s.Ibuthos, func(seen Ibutho) bool { return seen.Name == ibutho })
}

// Camp is the ibuthos that start in one square.
type Camp struct {
	Square  Square
	Ibuthos []Ibutho
}

// Camps lists where the Zulus start, which both sides know, lowest square first.
func (sc *Scenario) Camps() (camps []Camp) {
	for _, sq := range slices.Compact(sc.zulus.faceDown()) {
		camp := Camp{Square: sq}
		for i, r := range sc.zulus.Ibuthos {
			if sc.zulus.squareOf(i) == sq {
				camp.Ibuthos = append(camp.Ibuthos, Ibutho{Name: sc.ibuthoNames.All()[i], Strength: r.Strength})
			}
		}
		if camp.Ibuthos != nil {
			camps = append(camps, camp)
		}
	}
	return camps
}
