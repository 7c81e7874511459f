package diplomacy

import "fmt"

// Facts says what holds in the view, for a lesson to be judged by. docs/host/lessons.md lists the forms.
func (v *View) Facts() (facts []string) {
	say := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	for _, s := range v.Standings {
		role := s.Power.Role()
		say("%s units: %d", role, len(s.Units))
		for _, u := range s.Units {
			say("%s has %s", role, u)
		}
		for _, centre := range s.Centres {
			say("%s owns %s", role, centre.Code())
		}
	}
	for _, played := range v.Played {
		for _, r := range played.Results {
			say("played %s", r.Order)
			for _, mark := range r.Marks() {
				say("%s: %s", r.Unit, mark)
			}
		}
	}
	return facts
}
