package traders

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
)

// papers returns every file that a turn leaves for Induna, by name.
func (w *world) papers(lastTurn int) map[string]string {
	ranked := slices.SortedStableFunc(slices.Values(w.Houses), func(a, b *house) int { return b.worth() - a.worth() })
	over := lastTurn > 0 && w.Turn >= lastTurn
	files := map[string]string{"gazette.txt": w.gazette(ranked)}
	var ledger strings.Builder
	for _, h := range ranked {
		fmt.Fprintf(&ledger, "%-30s worth %6d, credits %6d, ships %d\n", h.Seat, h.worth(), h.Credits, len(h.Ships))
		files["reports/report-"+h.Seat+".txt"] = w.report(h)
		switch {
		case h.isBankrupt():
			files["bankrupt/"+h.Seat] = ""
		case !over:
			files["reports/turnsheet-"+h.Seat+".txt"] = w.turnsheet(h, lastTurn)
		}
	}
	files["ledger.txt"] = ledger.String()
	if over && len(ranked) > 0 {
		files["result.txt"] = fmt.Sprintf("%s (%s) is the richest house, and is worth %d credits.\n", ranked[0].Name, ranked[0].Seat, ranked[0].worth())
	}
	return files
}

func (w *world) gazette(ranked []*house) string {
	var out strings.Builder
	fmt.Fprintf(&out, "THE SPACEWAYS GAZETTE, after turn %d\n\n", w.Turn)
	for _, item := range slices.Compact(slices.Sorted(slices.Values(w.news))) {
		fmt.Fprintf(&out, "- %s\n", item)
	}
	if w.Turn > 0 && len(ranked) > 0 {
		fmt.Fprintf(&out, "- The richest house is said to be %s.\n", ranked[0].Name)
	}
	fmt.Fprintf(&out, "\n%-10s %5s  %-9s %s\n", "Star", "Place", "Makes", "Wants")
	for _, s := range w.Stars {
		fmt.Fprintf(&out, "%-10s %2d,%-2d  %-9s %s\n", s.Name, s.X, s.Y, s.Makes, s.Wants)
	}
	return out.String()
}

// report shows a house only the markets and the rivals at the stars where it has a ship.
func (w *world) report(h *house) string {
	var out strings.Builder
	fmt.Fprintf(&out, "%s, after turn %d\nCredits: %d. Worth: %d.\n\n", h.Name, w.Turn, h.Credits, h.worth())
	for _, event := range h.events {
		fmt.Fprintln(&out, event)
	}
	if h.isBankrupt() {
		return out.String() + "You cannot pay your crews, and your house is wound up.\n"
	}
	for _, s := range h.Ships {
		at := w.Stars[s.Star]
		var cargo, prices []string
		for g, tons := range s.Cargo {
			prices = append(prices, fmt.Sprint(good(g), " ", at.price(good(g), 0)))
			if tons > 0 {
				cargo = append(cargo, fmt.Sprint(tons, " ", good(g)))
			}
		}
		laden := cmp.Or(strings.Join(cargo, ", "), "no cargo")
		if s.Flying > 0 {
			fmt.Fprintf(&out, "\nShip %d, with %s, will reach %s in turn %d.\n", s.Number, laden, at.Name, w.Turn+s.Flying)
			continue
		}
		fmt.Fprintf(&out, "\nShip %d is at %s, with %s.\n  Prices: %s.\n", s.Number, at.Name, laden, strings.Join(prices, ", "))
		if rivals := w.rivalsAt(s.Star, h); rivals != nil {
			fmt.Fprintf(&out, "  Also here: %s.\n", strings.Join(rivals, ", "))
		}
	}
	return out.String()
}

func (w *world) rivalsAt(star int, own *house) (rivals []string) {
	for _, h := range w.Houses {
		if h != own && slices.ContainsFunc(h.Ships, func(s *ship) bool { return s.Star == star && s.Flying == 0 }) {
			rivals = append(rivals, fmt.Sprintf("%s (%s)", h.Name, h.Seat))
		}
	}
	return rivals
}

// turnsheet has sound orders filled in: sell everything, buy what the star makes, and take it to the nearest that wants it.
func (w *world) turnsheet(h *house, lastTurn int) string {
	var out strings.Builder
	fmt.Fprintf(&out, "ORDERS\n; %s, turn %d. Your factor suggests these.\n", h.Name, w.Turn+1)
	spare := h.Credits
	for _, s := range h.Ships {
		if s.Flying > 0 {
			continue
		}
		at := w.Stars[s.Star]
		for g, tons := range s.Cargo {
			if tons > 0 {
				fmt.Fprintf(&out, "SELL %d ALL %s\n", s.Number, good(g))
			}
		}
		if to, found := w.nearestWanting(at, at.Makes); found && w.Turn+1 != lastTurn {
			fmt.Fprintf(&out, "BUY %d ALL %s\nGO %d %s\n", s.Number, at.Makes, s.Number, to.Name)
		}
		spare -= holdSize * at.price(at.Makes, 0)
		const payback = 2
		if spare > shipPrice && (lastTurn == 0 || w.Turn+payback < lastTurn) {
			spare -= shipPrice
			fmt.Fprintf(&out, "BUILD %d\n", s.Number)
		}
	}
	return out.String() + "END ORDERS\n"
}

func (w *world) nearestWanting(from star, g good) (nearest star, found bool) {
	for _, s := range w.Stars {
		if s.Wants == g && (!found || turnsBetween(from, s) < turnsBetween(from, nearest)) {
			nearest = s
			found = true
		}
	}
	return nearest, found
}
