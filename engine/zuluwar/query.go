package zuluwar

import (
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/induna/induna/engine/spelling"
)

// These bound the work that one letter can ask for.
const (
	maxQueries  = 5
	queryRuns   = 2000
	queryDice   = 1_000_000
	queryAdvice = "Write it like this: ODDS 9 RIFLES, 1 ARTILLERY AGAINST 20, 20, 20. Add REDOUBT or SURPRISE if they apply."
)

// query checks the rest of an ODDS, and restates it in numbers alone.
func (v *View) query(w *words, earlier int) (string, *fault) {
	m, f := v.matchup(w)
	if f != nil {
		return "", f
	} else if earlier >= maxQueries {
		return "", faultf("A letter may ask for ODDS %d times at most.", maxQueries)
	}
	note := fmt.Sprintf("ODDS %d RIFLES", m.Rifles)
	if m.Artillery > 0 {
		note += fmt.Sprintf(", %d ARTILLERY", m.Artillery)
	}
	if m.Gatlings > 0 {
		note += fmt.Sprintf(", %d GATLINGS", m.Gatlings)
	}
	if note += " AGAINST " + commas(m.Zulu); m.Redoubt {
		note += ", REDOUBT"
	}
	if m.Surprise {
		note += ", SURPRISE"
	}
	return note, nil
}

// Odds answers a line that Check found to be a query.
func (v *View) Odds(query string) (Odds, error) {
	m, f := v.matchup(&words{all: spelling.Words(query), next: 1})
	if f != nil {
		return Odds{}, errors.New(f.reason)
	}
	return v.Scenario.forecast(m, queryRuns, queryDice), nil
}

var (
	sideWords = []string{"against", "v", "vs", "versus", "zulu", "zulus"}
	// several is "4x25": four ibuthos of 25.
	several = regexp.MustCompile(`(?i)^(\d{1,2})x(\d{1,4})$`)
)

// matchup reads two forces. A name stands for what this side can see of that unit.
func (v *View) matchup(w *words) (m Matchup, f *fault) {
	var rest []string
	for _, word := range w.all[w.next:] {
		switch word := strings.ToLower(word); word {
		case "redoubt", "surprise", "surprised":
			m.Redoubt, m.Surprise = m.Redoubt || word == "redoubt", m.Surprise || word != "redoubt"
		case "in", "a", "with", "and", "for", "of", "british":
		default:
			rest = append(rest, word)
		}
	}
	divide := slices.IndexFunc(rest, func(word string) bool { return slices.Contains(sideWords, word) })
	if divide < 0 {
		return m, faultf("ODDS needs two forces. %s", queryAdvice)
	}
	zulus := slices.DeleteFunc(slices.Clone(rest[divide:]), func(word string) bool { return slices.Contains(sideWords, word) })
	if m.Weapons, f = v.statedBritish(&words{all: rest[:divide]}); f != nil {
		return m, f
	}
	if m.Zulu, f = v.statedZulus(&words{all: zulus}); f != nil {
		return m, f
	}
	if err := m.Check(); err != nil {
		return m, faultf("In ODDS %v. %s", err, queryAdvice)
	}
	return m, nil
}

func (v *View) statedBritish(w *words) (total Weapons, f *fault) {
	kind := func() *int {
		switch {
		case w.skip("rifle", "rifles"):
			return &total.Rifles
		case w.skip("artillery", "gun", "guns"):
			return &total.Artillery
		case w.skip("gatling", "gatlings"):
			return &total.Gatlings
		}
		return nil
	}
	for w.more() {
		// The number may stand on either side of its word, and alone it is rifles.
		before := kind()
		n, counted := w.number()
		if before == nil && counted {
			if before = kind(); before == nil {
				before = &total.Rifles
			}
		}
		if counted {
			*before += n
			continue
		}
		columns, length := w.find(&v.Scenario.columnNames)
		if before != nil || len(columns) != 1 {
			return total, faultf("The British come first in ODDS, as numbers of weapons or the names of columns. %s", queryAdvice)
		}
		w.next += length
		if c := v.Columns[columns[0]]; c.Strength > 0 {
			total = Weapons{total.Artillery + c.Artillery, total.Gatlings + c.Gatlings, total.Rifles + c.Strength}
		}
	}
	return total, nil
}

func (v *View) statedZulus(w *words) (strengths []int, f *fault) {
	for w.more() && len(strengths) <= maxUnits {
		impis := len(v.Scenario.impiNames.All())
		units, length := w.find(&v.Scenario.zuluNames)
		if n, ok := w.number(); ok {
			strengths = append(strengths, n)
			continue
		}
		var named []Ibutho
		switch m := several.FindStringSubmatch(w.peek()); {
		case m != nil:
			count, _ := strconv.Atoi(m[1]) // The pattern allows only digits.
			each, _ := strconv.Atoi(m[2])
			strengths, length = append(strengths, slices.Repeat([]int{each}, count)...), 1
		case len(units) != 1:
			return nil, faultf("%q is not a strength or the name of an ibutho. %s", w.peek(), queryAdvice)
		case units[0] >= impis:
			named = v.Ibuthos[units[0]-impis:][:1]
		case v.Role != Zulu:
			return nil, faultf("Only the Zulus know what an impi holds. Give your guess as strengths. %s", queryAdvice)
		default:
			named = v.Impis()[units[0]].Ibuthos
		}
		for _, ibutho := range named {
			if ibutho.Strength > 0 {
				strengths = append(strengths, ibutho.Strength)
			}
		}
		w.next += length
	}
	return strengths, nil
}
