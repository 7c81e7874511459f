package diplomacy

import (
	"fmt"
	"slices"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// preferences say which builds or removals come first in each winter that a letter has sent orders ahead for.
// Nobody knows yet how many there will be, and the Judge would take the last and not the first.
func (r *reader) preferences(before []Held) (remarks []string) {
	var winters []Phase
	for _, letter := range r.Held {
		known := slices.ContainsFunc(before, func(old Held) bool {
			return old.Phase == letter.Phase && slices.Equal(old.Lines, letter.Lines)
		})
		if letter.Phase.Stage() == Adjustments && !known && !slices.Contains(winters, letter.Phase) {
			winters = append(winters, letter.Phase)
		}
	}
	for _, winter := range winters {
		builds, removals, conditional := ranked(r.Held, winter)
		proviso := ""
		if conditional {
			proviso = ", among those whose conditions hold"
		}
		for i, orders := range [][]string{builds, removals} {
			if len(orders) > 1 {
				remarks = append(remarks, fmt.Sprintf("If you have fewer %s in Winter %d than you have sent ahead, the first has preference%s: %s.",
					[]string{"builds", "removals"}[i], winter.Year(), proviso, strings.Join(orders, ", then ")))
			}
		}
	}
	return remarks
}

// ranked lists the orders held for a winter: the newest letter's first, and each letter's from the top.
// It reports whether any of them stand under an IF.
func ranked(held []Held, winter Phase) (builds, removals []string, conditional bool) {
	for _, letter := range slices.Backward(held) {
		if letter.Phase != winter {
			continue
		}
		for _, line := range letter.Lines {
			verb, _, _ := strings.Cut(line, " ")
			switch verb {
			case "Build", "Waive":
				builds = append(builds, line)
			case "Disband":
				removals = append(removals, line)
			default:
				conditional = true
			}
		}
	}
	return builds, removals, conditional
}

// fillFrom adds the builds or removals of earlier letters, best first, as far as there is room after a later letter's.
func (po *powerOrders) fillFrom(earlier []Order) {
	for _, o := range earlier {
		replaced := slices.ContainsFunc(po.Orders, o.replaces)
		if !replaced && len(po.Orders) < po.ordersNeeded() {
			po.enter(o)
		}
	}
}

// displaced names the builds or removals of earlier letters that this one has left no room for.
func (r *reader) displaced(before []Order) []string {
	gone := slices.DeleteFunc(slices.Clone(before), func(o Order) bool { return slices.Contains(r.Orders, o) })
	if r.phase.Stage() != Adjustments || len(gone) == 0 {
		return nil
	}
	remark := fmt.Sprintf("You have %s, and your newest orders have preference. No longer ordered: %s.",
		r.dueInWords(), spelling.List(gone, "and"))
	return []string{remark}
}
