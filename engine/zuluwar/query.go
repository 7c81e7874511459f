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

// oddsParser reads an ODDS, in which a unit stands for what the view shows of it.
type oddsParser struct{ view *View }

// parse checks the rest of an ODDS, and restates it in numbers alone.
func (p oddsParser) parse(w *words, earlier int) (string, *fault) {
	m, f := p.readMatchup(w)
	if f != nil {
		return "", f
	} else if earlier >= maxQueries {
		return "", faultf("A letter may ask for ODDS %d times at most.", maxQueries)
	}
	note := "ODDS " + weapon(m.Rifles, "RIFLE")
	if m.Artillery > 0 {
		note += fmt.Sprintf(", %d ARTILLERY", m.Artillery)
	}
	if m.Gatlings > 0 {
		note += ", " + weapon(m.Gatlings, "GATLING")
	}
	note += " AGAINST " + commas(m.Zulu)
	if m.Redoubt {
		note += ", REDOUBT"
	}
	if m.Surprise {
		note += ", SURPRISE"
	}
	return note, nil
}

func weapon(n int, name string) string {
	if n == 1 {
		return "1 " + name
	}
	return fmt.Sprintf("%d %sS", n, name)
}

// Odds answers a line that Check found to be a query.
func (v *View) Odds(query string) (Odds, error) {
	m, f := oddsParser{view: v}.readMatchup(&words{all: spelling.Words(query), next: 1})
	if f != nil {
		return Odds{}, errors.New(f.reason)
	}
	return v.Scenario.forecast(m, queryRuns, queryDice), nil
}

var (
	sideWords = []string{"against", "v", "vs", "versus", "zulu", "zulus"}
	times     = regexp.MustCompile(`(?i)(\d) ?x ?(\d)`)
	// several is "4x25": four ibuthos of 25.
	several = regexp.MustCompile(`(?i)^(\d{1,2})x(\d{1,4})$`)
)

var timesSign = regexp.MustCompile(`(\d) *[*×✕] *(\d)`)

// queryWords splits an ODDS, where 4*25 is not a 4 and a 25.
func queryWords(line string) []string {
	return spelling.Words(timesSign.ReplaceAllString(line, "${1}x$2"))
}

// readMatchup reads two forces. A name stands for what this side can see of that unit.
func (p oddsParser) readMatchup(w *words) (m Matchup, f *fault) {
	var rest []string
	open := false
	for _, word := range strings.Fields(times.ReplaceAllString(w.remainder(), "${1}x$2")) {
		switch word := strings.ToLower(word); word {
		case "redoubt", "surprise", "surprised":
			m.Redoubt = m.Redoubt || word == "redoubt"
			m.Surprise = m.Surprise || word != "redoubt"
		case "open":
			open = true
		case "in", "a", "the", "with", "and", "for", "of", "british":
		default:
			rest = append(rest, word)
		}
	}
	divide := slices.IndexFunc(rest, func(word string) bool { return slices.Contains(sideWords, word) })
	if divide < 0 {
		return m, faultf("ODDS needs two forces. %s", queryAdvice)
	}
	zulus := slices.DeleteFunc(slices.Clone(rest[divide:]), func(word string) bool { return slices.Contains(sideWords, word) })
	var named []Column
	m.Weapons, named, f = p.readBritish(&words{all: rest[:divide]})
	if f != nil {
		return m, f
	}
	dugIn := named != nil && !slices.ContainsFunc(named, func(c Column) bool { return c.Redoubt == 0 })
	m.Redoubt = !open && (m.Redoubt || dugIn)
	m.Zulu, f = p.readZulus(&words{all: zulus})
	if f != nil {
		return m, f
	}
	if err := m.Check(); err != nil {
		return m, faultf("In ODDS %v. %s", err, queryAdvice)
	}
	return m, nil
}

// readBritish returns the total, and the columns named in it.
func (p oddsParser) readBritish(w *words) (total Weapons, named []Column, f *fault) {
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
		// The number may stand on either side of its word. A first one alone is rifles.
		first := w.next == 0
		count := kind()
		n, counted := w.number()
		if count == nil && counted {
			count = kind()
			if count == nil && first {
				count = &total.Rifles
			}
		}
		if counted && count != nil {
			*count += n
			continue
		}
		columns, length := w.find(&p.view.Scenario.columnNames)
		if counted || count != nil || len(columns) != 1 {
			return total, nil, faultf("The British come first in ODDS, as numbers of weapons or the names of columns. %s", queryAdvice)
		}
		c := p.view.Columns[columns[0]]
		w.next += length
		if slices.Contains(named, c) {
			return total, nil, faultf("%s is named twice.", c.Name)
		}
		named = append(named, c)
	}
	theirs := weaponsOf(named, func(int) bool { return true })
	total.Artillery += theirs.Artillery
	total.Gatlings += theirs.Gatlings
	total.Rifles += theirs.Rifles
	return total, named, nil
}

func (p oddsParser) readZulus(w *words) (strengths []int, f *fault) {
	var counted []Ibutho
	for w.more() && len(strengths) <= maxUnits {
		impis := len(p.view.Scenario.impiNames.All())
		units, length := w.find(&p.view.Scenario.zuluNames)
		if n, ok := w.number(); ok {
			strengths = append(strengths, n)
			continue
		}
		var named []Ibutho
		switch m := several.FindStringSubmatch(w.peek()); {
		case m != nil:
			count, _ := strconv.Atoi(m[1]) // The pattern allows only digits.
			each, _ := strconv.Atoi(m[2])
			strengths = append(strengths, slices.Repeat([]int{each}, count)...)
			length = 1
		case len(units) != 1:
			return nil, faultf("%q is not a strength or the name of an ibutho. %s", w.peek(), queryAdvice)
		case units[0] >= impis:
			named = []Ibutho{p.view.ibutho(units[0] - impis)}
		case p.view.Role != Zulu:
			return nil, faultf("Only the Zulus know what an impi holds. Give your guess as strengths. %s", queryAdvice)
		default:
			named = p.view.Impis()[units[0]].Ibuthos
		}
		for _, ibutho := range named {
			if slices.Contains(counted, ibutho) {
				return nil, faultf("%s would be counted twice.", ibutho.Name)
			}
			counted = append(counted, ibutho)
			if ibutho.Strength > 0 {
				strengths = append(strengths, ibutho.Strength)
			}
		}
		w.next += length
	}
	return strengths, nil
}
