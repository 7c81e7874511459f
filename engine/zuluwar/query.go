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
	maxQueries = 5
	queryRuns  = 2000
	queryDice  = 1_000_000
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
	forces, f := p.readForces(rest)
	if f != nil {
		return m, f
	}
	m.Weapons = forces.british
	m.Zulu = forces.zulus
	named := forces.columns
	dugIn := named != nil && !slices.ContainsFunc(named, func(c Column) bool { return c.Redoubt == 0 })
	m.Redoubt = !open && (m.Redoubt || dugIn)
	if err := m.Check(); err != nil {
		return m, faultf("In ODDS %v. %s", err, p.advice())
	}
	return m, nil
}

// advice shows how to write an ODDS, with the names of units that are in play.
func (p oddsParser) advice() string {
	british := "9 RIFLES"
	if i := slices.IndexFunc(p.view.Columns, func(c Column) bool { return c.Square != offMap && c.Strength > 0 }); i >= 0 {
		british = p.view.Columns[i].Name
	}
	zulus := "20"
	if i := slices.IndexFunc(p.view.strengths, func(points int) bool { return points > 0 }); i >= 0 {
		zulus = p.view.ibutho(i).Name
	}
	impis := p.view.Impis()
	if i := slices.IndexFunc(impis, func(impi Impi) bool { return impi.Strength > 0 }); i >= 0 && p.view.Role == Zulu {
		zulus = impis[i].Name
	}
	return fmt.Sprintf("Write it like this: ODDS %s AGAINST %s. HELP ODDS has the other ways.", british, zulus)
}

// opposed is the two forces of an ODDS.
type opposed struct {
	british Weapons
	columns []Column
	zulus   []int
}

// mostUndividedWords bounds the search for where one force ends, in an ODDS that does not say.
const mostUndividedWords = 40

// readForces takes the two in either order, and needs no word between them if they can be parted in only one way.
func (p oddsParser) readForces(all []string) (opposed, *fault) {
	isDivider := func(word string) bool { return slices.Contains(sideWords, word) }
	if divide := slices.IndexFunc(all, isDivider); divide >= 0 {
		first := all[:divide]
		second := slices.DeleteFunc(slices.Clone(all[divide:]), isDivider)
		if !p.isBritish(first) && p.isBritish(second) {
			return p.readOpposed(second, first)
		}
		return p.readOpposed(first, second)
	}
	var readings []opposed
	why := faultf("ODDS needs two forces. %s", p.advice())
	for divide := 1; divide < len(all) && len(all) <= mostUndividedWords; divide++ {
		for _, sides := range [][2][]string{{all[:divide], all[divide:]}, {all[divide:], all[:divide]}} {
			if !p.isBritish(sides[0]) {
				continue
			}
			forces, f := p.readOpposed(sides[0], sides[1])
			if f == nil {
				readings = append(readings, forces)
			} else if len(all) == 2 && !p.isBritish(sides[1]) {
				why = f
			}
		}
	}
	if len(readings) != 1 {
		return opposed{}, why
	}
	return readings[0], nil
}

// isBritish reports whether some words can only be a British force. A bare number could be either side's.
func (p oddsParser) isBritish(all []string) bool {
	_, _, f := p.readBritish(&words{all: all})
	return f == nil && slices.ContainsFunc(all, func(word string) bool { return !spelling.IsNumber(word) })
}

func (p oddsParser) readOpposed(british, zulus []string) (forces opposed, f *fault) {
	forces.british, forces.columns, f = p.readBritish(&words{all: british})
	if f != nil {
		return forces, f
	}
	forces.zulus, f = p.readZulus(&words{all: zulus})
	return forces, f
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
			return total, nil, faultf("In ODDS the British are given as numbers of weapons or the names of columns. %s", p.advice())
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
			return nil, faultf("%q is not a strength or the name of an ibutho. %s", w.peek(), p.advice())
		case units[0] >= impis:
			named = []Ibutho{p.view.ibutho(units[0] - impis)}
		case p.view.Role != Zulu:
			return nil, faultf("Only the Zulus know what an impi holds. Give your guess as strengths. %s", p.advice())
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
