package zuluwar

import (
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/engine/zuluwar"
)

// standingOrder is one of a side's, taken apart so that it can be put into plain words.
type standingOrder struct {
	// Line is as it would be typed. Choice is what follows its Topic and any unit.
	Line, Topic, Choice string
	// General is false if it is one unit's own, and Changed if it is as the side began.
	General, Changed bool
	// Places are the squares that it names, if it has no other condition.
	Places []string
}

var onlySquares = regexp.MustCompile(`^AT [\d, ]+$`)

func standingOrders(v *zuluwar.View) []standingOrder {
	atFirst := (&zuluwar.View{Role: v.Role, Scenario: v.Scenario}).Standing()
	var orders []standingOrder
	for _, line := range v.Standing() {
		o := standingOrder{Line: line, Changed: !slices.Contains(atFirst, line)}
		o.Topic, o.Choice, _ = strings.Cut(strings.TrimPrefix(line, "SET "), " ")
		o.General = !strings.HasPrefix(o.Choice, "FOR ")
		if !o.General {
			o.Choice = withoutUnit(v, o.Choice)
		}
		if onlySquares.MatchString(o.Choice) {
			for _, word := range spelling.Words(o.Choice)[1:] {
				square, _ := strconv.Atoi(word) // The pattern allows only digits.
				o.Places = append(o.Places, v.Scenario.Board.Name(zuluwar.Square(square)))
			}
		}
		orders = append(orders, o)
	}
	return orders
}

// withoutUnit takes FOR and a name from the front of a choice. A name may have several words.
func withoutUnit(v *zuluwar.View, choice string) string {
	var names []string
	for _, c := range v.Columns {
		names = append(names, c.Name)
	}
	for _, impi := range v.Impis() {
		names = append(names, impi.Name)
	}
	for _, name := range names {
		if rest, found := strings.CutPrefix(choice, "FOR "+name+" "); found {
			return rest
		}
	}
	return choice
}

// stayedPut names the reader's forces that were free to move in the turn that they have just played, and had no order to.
func stayedPut(v *zuluwar.View) []string {
	last := v.Last
	if last == nil || last.Side != v.Role || last.Answers != "" {
		return nil
	}
	var idle []string
	if v.Role == zuluwar.Zulu {
		for _, impi := range v.Impis() {
			moved := slices.ContainsFunc(v.Trails, func(t zuluwar.Trail) bool { return t.Impi == impi.Name })
			if impi.Square != 0 && !moved {
				idle = append(idle, impi.Name)
			}
		}
		return idle
	}
	for _, c := range v.Columns {
		moved := slices.ContainsFunc(last.Marches, func(m zuluwar.March) bool { return m.Column == c.Name && m.Path != nil })
		if c.Square != 0 && c.Strength > 0 && !moved && !slices.Contains(last.Redoubts, c.Name) {
			idle = append(idle, c.Name)
		}
	}
	return idle
}
