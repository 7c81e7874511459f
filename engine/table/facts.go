package table

import "fmt"

// Facts says what was done at the last step, for a lesson to be judged by. docs/host/lessons.md lists the forms.
func (v *View) Facts() (facts []string) {
	say := func(format string, args ...any) { facts = append(facts, fmt.Sprintf(format, args...)) }
	for _, act := range v.News {
		say("did %s", act.Deed)
		if act.Name != "" {
			say("did %s %s", act.Deed, act.Name)
		}
		if roll := act.Roll; roll != nil {
			facts = append(facts, roll.facts()...)
		}
		for _, glimpse := range act.Glimpses {
			for _, found := range glimpse.Found {
				say("found something at %s", found.Place)
			}
		}
	}
	if v.Result != nil {
		say("game over")
	}
	return facts
}

func (r Roll) facts() []string {
	facts := []string{fmt.Sprint("rolled ", r.Dice)}
	if r.Secret {
		facts = append(facts, "rolled in secret")
	}
	if r.Purpose != "" {
		facts = append(facts, "rolled with a purpose")
	}
	return facts
}
