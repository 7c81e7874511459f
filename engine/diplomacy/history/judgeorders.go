package history

import (
	"fmt"
	"regexp"
	"strings"

	"github.com/induna/induna/engine/diplomacy/board"
)

// judgeOrders reads one line of the Judge's results, less its power. The places are left as their names.
func judgeOrders(stage board.Stage, text string) ([]Order, error) {
	if stage == board.Adjustments {
		return judgeAdjustment(text)
	}
	order, marks, marked := strings.Cut(text, "(*")
	o, ok := judgeOrder(strings.TrimRight(order, ". "))
	marks, _, closed := strings.Cut(marks, "*)")
	if !ok || !o.whole() || marked != closed || !marked && !strings.HasSuffix(text, ".") {
		return nil, fmt.Errorf("%.100q is not an order as the Judge writes one", text)
	}
	for mark := range strings.FieldsFuncSeq(marks, func(r rune) bool { return r == ',' }) {
		mark = strings.TrimSpace(mark)
		if !strings.HasPrefix(mark, "WARN") {
			o.Marks = append(o.Marks, mark)
		}
	}
	if stage == board.Retreats && o.Verb == Hold {
		o.Verb = Disband
	}
	return []Order{o}, nil
}

// judgeUnit reads "Fleet North Sea". The kind is empty if the text starts with none.
func judgeUnit(text string) (kind, place string) {
	word, place, _ := strings.Cut(text, " ")
	if word != "Army" && word != "Fleet" {
		return "", text
	}
	return word[:1], place
}

// aidedUnit passes over the adjective of a foreign one.
var aidedUnit = regexp.MustCompile(`^(?:\S+ )??(?:(A)rmy|(F)leet|Unit) (.+)`)

func judgeOrder(text string) (o Order, ok bool) {
	if unit, _, unordered := strings.Cut(text, ", No Order Processed"); unordered {
		o = Order{Verb: Hold, Marks: []string{Unordered}}
		o.Kind, o.At = judgeUnit(unit)
		return o, o.Kind != ""
	}
	route := strings.Split(text, " -> ")
	start := route[0]
	if len(route) > 1 {
		o.Verb = Move
		o.To = route[len(route)-1]
		o.ByConvoy = len(route) > 2
	}
	for word, verb := range map[string]Verb{" SUPPORT ": Support, " CONVOY ": Convoy} {
		unit, aided, aids := strings.Cut(start, word)
		if !aids {
			continue
		}
		found := aidedUnit.FindStringSubmatch(strings.TrimSuffix(aided, " HOLD"))
		if found == nil {
			return o, false
		}
		o = Order{Verb: verb, AidedKind: found[1] + found[2], Aided: found[3], To: o.To}
		start = unit
	}
	if unit, holds := strings.CutSuffix(start, " HOLD"); holds {
		o.Verb = Hold
		start = unit
	} else if unit, disbands := strings.CutSuffix(start, " DISBAND"); disbands {
		o.Verb = Disband
		start = unit
	}
	o.Kind, o.At = judgeUnit(start)
	return o, o.Kind != ""
}

var (
	judgeBuild = regexp.MustCompile(`(?i)^(Builds an?|Removes the|Defaults, removing the) (a|f)(?:rmy|leet) in (.+)\.$`)
	judgeWaive = regexp.MustCompile(`(?i)^(\d+ unusable |\d+ unused )?builds? (?:waived|pending)\.$`)
)

func judgeAdjustment(text string) ([]Order, error) {
	if found := judgeWaive.FindStringSubmatch(text); found != nil {
		if found[1] != "" {
			return nil, nil
		}
		return []Order{{Verb: Waive}}, nil
	}
	found := judgeBuild.FindStringSubmatch(text)
	if found == nil {
		return nil, fmt.Errorf("%.100q is not a build or a removal as the Judge writes one", text)
	}
	o := Order{Verb: Disband, Kind: strings.ToUpper(found[2]), At: found[3]}
	switch strings.ToUpper(found[1][:1]) {
	case "B":
		o.Verb = Build
	case "D":
		o.Marks = []string{Unordered}
	}
	return []Order{o}, nil
}
