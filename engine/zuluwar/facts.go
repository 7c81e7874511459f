package zuluwar

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// Facts says what holds in the view, for a lesson to be judged by. docs/host/lessons.md lists the forms.
func (v *View) Facts() (facts []string) {
	say := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	for _, c := range v.Columns {
		if c.Square != offMap {
			say("%s at %s", c.Name, c.Square)
		}
		if c.Redoubt > 0 {
			say("%s in a redoubt", c.Name)
		}
	}
	for _, impi := range v.Impis() {
		switch {
		case impi.Square == offMap:
		case impi.Ibuthos == nil:
			say("dummy %s at %s", impi.Name, impi.Square)
		default:
			say("impi %s at %s", impi.Name, impi.Square)
		}
	}
	say("squares with markers: %d", len(slices.Compact(slices.Clone(v.Markers))))
	if v.Question != nil {
		say("question for %s", v.ToMove)
	}
	if v.Last != nil {
		facts = append(facts, v.Last.facts()...)
	}
	return facts
}

func (c Chronicle) facts() (facts []string) {
	say := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	for _, march := range c.Marches {
		for _, sq := range march.Dummies {
			say("dummy found at %s", sq)
		}
	}
	for _, probe := range c.Probes {
		say("probe at %s", probe.Square)
		say("after a probe: %s", cmp.Or(probe.Response, "ask"))
	}
	for _, battle := range c.Battles {
		if battle.Segments == nil {
			continue
		}
		say("battle at %s", battle.Square)
		for _, horn := range battle.Segments[0].Horns {
			for _, ibutho := range horn.Ibuthos {
				say("%s in the %s", ibutho, strings.ToLower(horn.Name))
			}
		}
	}
	return facts
}
