package zuluwar

import (
	"slices"

	"github.com/induna/induna/engine"
)

// View is what one side, or an onlooker, knows of a game.
type View struct {
	Role     engine.Role
	Scenario *Scenario
	Turn     int
	// ToMove is empty once the game is over.
	ToMove engine.Role
	// Question is what ToMove must answer, if it is not simply that side's turn.
	Question *Question
	Columns  []Column
	// Markers has a square for each face-down impi marker, lowest first.
	Markers []Square
	// strengths has every ibutho's, since the scenario and all losses are public.
	strengths []int
	// Objectives and the scores are as this side last knew them.
	Objectives              []Objective
	ZuluScore, BritishScore Score
	ZuluLost, BritishLost   int
	// Occupied counts the Zulu turns in a row that the British have held the capital.
	Occupied int
	// Last is the last step, or nil before the first.
	Last *Chronicle
	// Earlier is what came before Last in that player turn, if a question broke it up.
	Earlier   []Chronicle
	sightings []Sighting
	// book is this side's standing orders.
	book orderBook

	// The rest is empty except in a face-up view. Manoeuvres are the last turn's
	// Zulu orders, and Unmasked the dummies that they left among the British.
	Manoeuvres, Unmasked []string
	Trails               []Trail
	zulus                zuluArmy
}

func faceUp(role engine.Role) bool { return role == Zulu || role == engine.Umpire }

// FaceUp reports whether the view shows what the markers hide.
func (v *View) FaceUp() bool { return faceUp(v.Role) }

func (s *state) View(role engine.Role) engine.View { return s.view(role) }

// shallowView is as much of a view as reading orders takes. It shares the state's lists, so it must not be kept.
func (s *state) shallowView(role engine.Role) *View {
	v := &View{
		Role: role, Scenario: s.sc, Turn: s.Turn, Columns: s.Columns, Markers: s.Zulus.faceDown(),
		strengths: make([]int, len(s.Zulus.Ibuthos)),
	}
	for i, r := range s.Zulus.Ibuthos {
		v.strengths[i] = r.Strength
	}
	if s.Result == nil {
		v.ToMove = s.ToMove
	}
	if s.Result == nil && s.Pause != nil {
		v.Question = new(s.Pause.Question)
	}
	if faceUp(role) {
		v.zulus = s.Zulus
	}
	return v
}

func (s *state) view(role engine.Role) *View {
	v := s.shallowView(role)
	v.Columns = slices.Clone(v.Columns)
	v.zulus = v.zulus.clone()
	v.Objectives = s.objectives(faceUp(role) || s.Result != nil)
	v.ZuluScore, v.BritishScore = s.scores(v.Objectives)
	v.ZuluLost = s.zuluLost()
	v.BritishLost = s.Columns.lost()
	v.Occupied = s.Occupied
	v.Last = s.Last
	v.Earlier = s.Earlier
	v.sightings = slices.Clip(s.Sightings)
	v.book = s.Standing[role]
	if faceUp(role) {
		v.Manoeuvres = s.Manoeuvres.Orders
		v.Unmasked = s.Manoeuvres.Unmasked
		v.Trails = s.Manoeuvres.Trails
	}
	return v
}

func (v *View) ibutho(i int) Ibutho {
	return Ibutho{Name: v.Scenario.ibuthoNames.All()[i], Strength: v.strengths[i]}
}

// Impi is a marker turned face up. With no ibuthos it is a dummy, and with no
// square a spare.
type Impi struct {
	Name     string
	Square   Square
	Strength int
	Ibuthos  []Ibutho
	// Engaged is true if British columns share its square.
	Engaged bool
}

// Impis lists the six markers in a face-up view, and nothing in any other.
func (v *View) Impis() []Impi {
	var impis []Impi
	for marker, sq := range v.zulus.Markers {
		impi := Impi{Name: v.Scenario.impiNames.All()[marker], Square: sq, Strength: v.zulus.strength(marker)}
		impi.Engaged = sq != offMap && britishArmy(v.Columns).at(sq)
		for _, i := range v.zulus.under(marker) {
			impi.Ibuthos = append(impi.Ibuthos, v.ibutho(i))
		}
		impis = append(impis, impi)
	}
	return impis
}

// Spares names the markers that are off the map, in a face-up view.
func (v *View) Spares() []string {
	var names []string
	for marker, sq := range v.zulus.Markers {
		if sq == offMap {
			names = append(names, v.Scenario.impiNames.All()[marker])
		}
	}
	return names
}

// FreeOn returns the turn on which a column in a redoubt can first move.
func (v *View) FreeOn(c Column) int { return v.Turn + c.Redoubt - 1 }

// Reach lists the squares that one of this side's units could move to, on its turn.
func (v *View) Reach(unit string) []Square {
	if !v.myTurn() || v.Question != nil {
		return nil
	}
	if marker, ok := v.Scenario.impiNames.Exact(unit); ok && v.Role == Zulu {
		return destinations(v.planZulu().routes(marker))
	}
	if column, ok := v.Scenario.columnNames.Exact(unit); ok && v.Role == British {
		return destinations(v.planBritish().routes(column))
	}
	return nil
}

func (v *View) myTurn() bool { return v.Role != engine.Public && v.Role == v.ToMove }
