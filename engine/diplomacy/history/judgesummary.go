package history

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/engine/spelling"
)

var (
	summaryHeading = regexp.MustCompile(`^Summary of game '([^' ]+)' through ([SF]\d+[MRB])`)
	// playerLine is a power's, or that of someone who took over the power above.
	playerLine = regexp.MustCompile(`^(?:from ([SF]\d+[MRB])X?|([\pL\d-]+)):? (.*?) ?(\S+@\S+)?$`)
	// listedState stands where a name would in a LIST.
	listedState = regexp.MustCompile(`\d+/ ?\d+|^(-?\d+)?$|^(move|late|abandoned|CD)\b`)
	endedAtLine = regexp.MustCompile(`(?i)^(Game won|draw declared|Game conceded|Concession \w+|Game terminated):`)
	ownersRow   = regexp.MustCompile(`^(\d{4})((?: \S)+)$`)
)

// judgeTime reads the time after a colon, which is in the Judge's own zone and is taken for UTC. It is zero if there is none.
func judgeTime(text string) time.Time {
	_, written, _ := strings.Cut(text, ": ")
	at, _ := time.Parse("Mon Jan 2 15:04:05 2006", written)
	return at
}

func (r *judgeReader) readSummary(first line, found []string) error {
	r.Name = strings.ToLower(found[1])
	if err := r.through.UnmarshalText([]byte(found[2])); err != nil {
		return err
	}
	if err := r.readPlayers(first, nil); err != nil {
		return err
	}
	table := ownersTable{names: r.names, owners: map[int]ByPower[string]{}, counts: map[int]map[engine.Role]int{}}
	for len(r.rest) > 0 && !summaryHeading.MatchString(r.rest[0].text) {
		l := r.next()
		if err := r.readSummaryLine(l, &table); err != nil {
			return l.mistake(err)
		}
	}
	r.Years = table.years()
	return nil
}

func (r *judgeReader) readSummaryLine(l line, table *ownersTable) error {
	if found := endingLine.FindStringSubmatch(l.text); found != nil {
		return r.readEnding(l, found)
	}
	switch {
	case strings.HasPrefix(l.text, "Game Started:"):
		r.Started = judgeTime(l.text)
		r.At = r.Started
	case endedAtLine.MatchString(l.text):
		r.Ending = &Ending{How: Terminated, Through: r.through, At: judgeTime(l.text)}
	case strings.HasPrefix(l.text, "Year "):
		table.setHeadings(l.text)
	case ownersRow.MatchString(l.text):
		return table.addRow(strings.Fields(l.text))
	}
	table.above = l.text
	return nil
}

// readPlayers reads a list of them, from a SUMMARY, a LIST or the letter that starts a game.
func (r *judgeReader) readPlayers(line, []string) error {
	var power engine.Role
	for len(r.rest) > 0 && r.rest[0].text == "" {
		r.next()
	}
	for len(r.rest) > 0 && r.rest[0].text != "" {
		l := r.next()
		found := playerLine.FindStringSubmatch(l.text)
		if found == nil {
			continue
		}
		player := engine.OldPlayer{Name: found[3], Address: strings.Trim(found[4], "<>,")}
		if found[1] == "" {
			power, _ = r.names.power(found[2]) // A master or an observer has no power.
		} else {
			var from board.Phase
			if err := from.UnmarshalText([]byte(found[1])); err != nil {
				return l.mistake(err)
			}
			player.From = from.String()
		}
		if listedState.MatchString(player.Name) {
			player.Name = ""
		}
		// A gunboat game hides its players behind these.
		if power == "" || player.Address == "someone@somewhere" || strings.HasPrefix(player.Name, "Somebody") || player.Name+player.Address == "" {
			continue
		}
		player.Role = power
		r.Players = append(r.Players, player)
	}
	return nil
}

// ownersTable is a summary's, which has a letter for the owner of each centre in each year.
type ownersTable struct {
	names *names
	// above is the line before the one being read.
	above string
	// centres has the code for each column, or nothing if its heading is not known.
	centres []string
	owners  map[int]ByPower[string]
	counts  map[int]map[engine.Role]int
	// columns counts those of each year so far, which a wide table gives in several parts.
	columns map[int]int
	// unplaced is true if any heading, and unowned if any letter, is not known.
	unplaced, unowned bool
}

// setHeadings takes them in turn from the upper row and the lower.
func (t *ownersTable) setHeadings(lower string) {
	rows := [][]string{strings.Fields(t.above), strings.Fields(lower)[1:]}
	t.centres = nil
	for i := range len(rows[0]) + len(rows[1]) {
		var code string
		if row := rows[i%2]; i/2 < len(row) {
			code = t.centre(row[i/2])
		}
		t.centres = append(t.centres, code)
		t.unplaced = t.unplaced || code == ""
	}
}

// standardHeadings are those that start the names of two centres, or of none.
var standardHeadings = map[string]string{"nor": "norway", "lvp": "liverpool", "stp": "stpetersburg"}

// centre takes a heading for a code, or else for the start of just one centre's name.
func (t *ownersTable) centre(heading string) (code string) {
	heading = spelling.Fold(heading)
	for _, name := range []string{heading, standardHeadings[heading]} {
		if code, err := t.names.centre(name); err == nil {
			return code
		}
	}
	for _, p := range t.names.board.Centres {
		if !strings.HasPrefix(spelling.Fold(p.Name()), heading) {
			continue
		}
		if code != "" {
			return ""
		}
		code = p.Code()
	}
	return code
}

func (t *ownersTable) addRow(cells []string) error {
	year, _ := strconv.Atoi(cells[0]) // It is all digits.
	letters := cells[1:]
	if t.centres == nil {
		return errors.New("this row of owners has no headings above it")
	}
	if len(letters) != len(t.centres) {
		return fmt.Errorf("this row has %d owners, and there are %d centres above it", len(letters), len(t.centres))
	}
	if t.counts[year] == nil {
		t.counts[year] = map[engine.Role]int{}
		t.owners[year] = ByPower[string]{}
	}
	if t.columns == nil {
		t.columns = map[int]int{}
	}
	t.columns[year] += len(letters)
	for i, letter := range letters {
		if letter == "." {
			continue
		}
		power, known := t.power(letter)
		t.unowned = t.unowned || !known
		t.counts[year][power]++
		t.owners[year][power] = append(t.owners[year][power], t.centres[i])
	}
	return nil
}

// chaosLetters are those of the powers of Chaos, in the order of their centres' codes.
const chaosLetters = "ABCDEFGHIJKLNPQRSTUVWXYZ0123456789"

// power returns the one that has a letter. That is its initial, unless the variant gives it another.
func (t *ownersTable) power(letter string) (engine.Role, bool) {
	b := t.names.board
	if i := strings.Index(chaosLetters, letter); t.names.saved == "chaos" && i >= 0 {
		return b.Centres[i].Home().Role(), true
	}
	rules, _ := board.RulesOfJudge(strings.ToLower(b.Title))
	return t.names.powerStarting(cmp.Or(rules.Powers[letter[0]], letter))
}

// years has only the counts if the headings were not understood, and leaves out a year that was cut short.
func (t *ownersTable) years() (years map[int]Year) {
	for number, owners := range t.owners {
		if t.unowned || t.columns[number] != len(t.names.board.Centres) {
			continue
		}
		if years == nil {
			years = map[int]Year{}
		}
		years[number] = Year{Owners: owners}
		if t.unplaced || hasTwice(owners) {
			years[number] = Year{Counts: t.counts[number]}
		}
	}
	return years
}

func hasTwice(owners ByPower[string]) bool {
	seen := map[string]bool{}
	for _, centres := range owners {
		for _, code := range centres {
			if seen[code] {
				return true
			}
			seen[code] = true
		}
	}
	return false
}
