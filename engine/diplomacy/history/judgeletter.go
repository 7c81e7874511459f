package history

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy/board"
)

// judgeReader reads one of the Judge's letters, a part at a time.
type judgeReader struct {
	Text
	names  *names
	letter judgeLetter
	rest   []line
	// through is the last phase that the letter tells of, and ownersYear the year that any ownership in it is for.
	through    board.Phase
	ownersYear int
}

// judgePart is a part of a letter, which is known by its first line.
type judgePart struct {
	start *regexp.Regexp
	read  func(r *judgeReader, first line, found []string) error
	// ofResults is true of a part that is believed only in a letter of results.
	ofResults bool
}

var resultsHeading = regexp.MustCompile(`^(Movement|Retreat|Adjustment) results for (\w+) of (\d+)\. ?(?:\((\S+)\.(\d+)\))?`)

// judgeParts is a function, since the parts that it lists refer to it.
func judgeParts() []judgePart {
	return []judgePart{
		{resultsHeading, (*judgeReader).readResults, true},
		{statusHeading, (*judgeReader).readStatus, false},
		{startHeading, (*judgeReader).readStart, false},
		{summaryHeading, (*judgeReader).readSummary, false},
		{playersHeading, (*judgeReader).readPlayers, false},
		{endingLine, (*judgeReader).readEnding, false},
		{terminationLine, (*judgeReader).readTermination, false},
	}
}

var (
	statusHeading   = regexp.MustCompile(`^Status of the (Movement|Retreat|Adjustment) phase for (\w+) of (\d+)\. ?(?:\((\S+)\.(\d+)\))?`)
	startHeading    = regexp.MustCompile(`^Starting position for (\w+) of (\d+)\.`)
	playersHeading  = regexp.MustCompile(`^The following players are (?:in this game|signed up for game)`)
	endingLine      = regexp.MustCompile(`^(?:The game was|Game '?[^' ]+'?(?: has been)?) (won by|conceded to|declared a draw)(?: between)?(.*)`)
	terminationLine = regexp.MustCompile(`^(?:Game '[^' ]+' was terminated in|Game terminated:)`)
	nextPhaseLine   = regexp.MustCompile(`^The next phase of '[^' ]+' will be (\w+) for (\w+) of (\d+)`)
	victoryLine     = regexp.MustCompile(`^(\S+): ?\d+ Supply cent.*VICTORY`)
)

const (
	ownershipHeading = "Ownership of supply centers"
	dislodgedHeading = "The following units were dislodged"
)

// tellsOfGame reports whether a letter has any part that is to be read.
func tellsOfGame(letter judgeLetter) bool {
	return slices.ContainsFunc(letter.lines, func(l line) bool {
		part, _ := partAt(letter, l)
		return part != nil
	})
}

func partAt(letter judgeLetter, l line) (*judgePart, []string) {
	if l.text == "" || !strings.ContainsRune("MRASTG", rune(l.text[0])) {
		return nil, nil
	}
	for _, part := range judgeParts() {
		if found := part.start.FindStringSubmatch(l.text); found != nil && (!part.ofResults || letter.mayHaveResults()) {
			return &part, found
		}
	}
	return nil, nil
}

func (r *judgeReader) next() (l line) {
	l = r.rest[0]
	r.rest = r.rest[1:]
	return l
}

func (r *judgeReader) read() error {
	for len(r.rest) > 0 {
		l := r.next()
		part, found := partAt(r.letter, l)
		var err error
		if part != nil {
			err = part.read(r, l, found)
		} else if r.through != 0 {
			err = r.readTrailer(l)
		}
		if err != nil && lineOf(err) == 0 {
			return l.mistake(err)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// readTrailer reads what can follow a phase's orders or position.
func (r *judgeReader) readTrailer(l line) (err error) {
	if strings.HasPrefix(l.text, ownershipHeading) {
		return r.readOwnership()
	}
	if found := victoryLine.FindStringSubmatch(l.text); found != nil {
		winner, err := r.names.power(found[1])
		r.Ending = &Ending{How: Won, Powers: []engine.Role{winner}, Through: r.through, At: r.letter.at}
		return err
	}
	if found := nextPhaseLine.FindStringSubmatch(l.text); found != nil && len(r.Phases) > 0 {
		r.Phases[len(r.Phases)-1].Next, err = r.phase(found[1], found[2], found[3])
	}
	return err
}

func (r *judgeReader) phase(stage, season, year string) (board.Phase, error) {
	var p board.Phase
	err := p.UnmarshalText([]byte(season + " " + year + " " + stage))
	if err == nil && p < r.names.board.FirstPhase {
		err = fmt.Errorf("%s is before the first phase of the board %s", p, r.names.board.Title)
	}
	return p, err
}

// headedPhase reads the phase, the game's name and the phase's number from a heading.
func (r *judgeReader) headedPhase(found []string) (board.Phase, error) {
	p, err := r.phase(found[1], found[2], found[3])
	r.Name = cmp.Or(strings.ToLower(found[4]), r.Name)
	if found[5] == "001" {
		r.First = p
	}
	return p, err
}

// entry is a power's line, with any that it runs on to.
type entry struct {
	line
	power string
}

var entryStart = regexp.MustCompile(`^([\pL\d-]+): ?(.*)`)

// entries takes the lines that start with a power and a colon, as far as one that does not belong.
// It reports whether anything comes after them, which shows that none was cut off.
func (r *judgeReader) entries(belongs func(text string) bool) (all []entry, whole bool) {
	runsOn := false
	for ; len(r.rest) > 0; r.next() {
		l := r.rest[0]
		found := entryStart.FindStringSubmatch(l.text)
		switch {
		case l.text == "":
			runsOn = false
		case found != nil && belongs(found[2]):
			all = append(all, entry{line: line{text: found[2], number: l.number}, power: found[1]})
			runsOn = true
		case runsOn && found == nil && !strings.HasPrefix(l.text, "The "):
			all[len(all)-1].text += " " + l.text
		default:
			return all, true
		}
	}
	return all, r.letter.ended
}

func anyEntry(string) bool { return true }

func (r *judgeReader) readResults(first line, found []string) error {
	phase, err := r.headedPhase(found)
	if err != nil {
		return err
	}
	entries, whole := r.entries(anyEntry)
	if !whole {
		r.Remarks = append(r.Remarks, fmt.Sprintf("line %d: the results of %s are cut short, and were left out", first.number, phase))
		return nil
	}
	if err := r.checkOrdersEnd(); err != nil {
		return err
	}
	p := Phase{Phase: phase, At: r.letter.at, Orders: ByPower[Order]{}, Played: true, Marked: true, Listed: phase.Stage() == board.Moves}
	for _, e := range entries {
		if err := r.addOrder(&p, e); err != nil {
			return e.mistake(err)
		}
	}
	r.addPhase(p)
	r.through = phase
	r.ownersYear = phase.Year()
	return nil
}

var orderLike = regexp.MustCompile(`\b(Army|Fleet) +\pL.*(->|HOLD|SUPPORT|CONVOY|No Order)`)

// checkOrdersEnd refuses a damaged line among the orders, which would otherwise be taken for their end.
func (r *judgeReader) checkOrdersEnd() error {
	for _, l := range r.rest {
		if strings.HasPrefix(l.text, "The ") || strings.HasPrefix(l.text, ownershipHeading) {
			return nil
		}
		if orderLike.MatchString(l.text) {
			return r.rest[0].mistake(fmt.Errorf("%.80q stands among the orders, and is not one", r.rest[0].text))
		}
	}
	return nil
}

func (r *judgeReader) addOrder(p *Phase, e entry) error {
	power, err := r.names.power(e.power)
	if err != nil {
		return err
	}
	orders, err := judgeOrders(p.Phase.Stage(), e.text)
	if err != nil {
		return err
	}
	for _, o := range orders {
		if err := r.names.settle(&o); err != nil {
			return err
		}
		if p.Listed || o.Verb == Build {
			if _, err := r.names.unit(o.Kind, o.At); err != nil {
				return err
			}
		}
		p.Orders[power] = append(p.Orders[power], o)
	}
	return nil
}

// addPhase keeps the letter's phases in order, with the later of any two that are the same.
func (r *judgeReader) addPhase(p Phase) {
	i, found := slices.BinarySearchFunc(r.Phases, p.Phase, func(known Phase, wanted board.Phase) int { return cmp.Compare(known.Phase, wanted) })
	if found {
		r.Phases[i].addPosition(p)
		return
	}
	r.Phases = slices.Insert(r.Phases, i, p)
}

func (r *judgeReader) readStatus(_ line, found []string) error {
	phase, err := r.headedPhase(found)
	if err != nil {
		return err
	}
	return r.readPosition(phase)
}

func (r *judgeReader) readStart(_ line, found []string) error {
	phase, err := r.phase("", found[1], found[2])
	if err != nil {
		return err
	}
	r.First = phase
	r.Started = r.letter.at
	return r.readPosition(phase)
}

func (r *judgeReader) readPosition(phase board.Phase) error {
	entries, whole := r.entries(anyEntry)
	if !whole && phase != r.First {
		r.Remarks = append(r.Remarks, fmt.Sprintf("the position before %s is cut short, and was left out", phase))
		return nil
	}
	position := &Position{Units: ByPower[string]{}, Dislodged: ByPower[string]{}}
	for _, e := range entries {
		if err := r.addUnit(position, e); err != nil {
			return e.mistake(err)
		}
	}
	if whole {
		r.addPhase(Phase{Phase: phase, Before: position})
	}
	r.through = phase - 1
	r.ownersYear = OwnersYear(phase)
	return nil
}

func (r *judgeReader) addUnit(position *Position, e entry) error {
	power, err := r.names.power(e.power)
	if err != nil {
		return err
	}
	text, _, dislodged := strings.Cut(strings.TrimSuffix(e.text, "."), " can retreat to")
	kind, place := judgeUnit(text)
	if kind == "" {
		return fmt.Errorf("%.80q is not an army or a fleet", e.text)
	}
	unit, err := r.names.unit(kind, place)
	if dislodged {
		position.Dislodged[power] = append(position.Dislodged[power], unit)
	} else {
		position.Units[power] = append(position.Units[power], unit)
	}
	return err
}

func (r *judgeReader) readOwnership() error {
	entries, whole := r.entries(func(text string) bool { return !strings.Contains(text, "Supply cent") })
	if !whole {
		return nil
	}
	owners := ByPower[string]{}
	for _, e := range entries {
		if e.power == "Unowned" {
			continue
		}
		power, err := r.names.power(e.power)
		if err != nil {
			return e.mistake(err)
		}
		for name := range strings.SplitSeq(strings.TrimSuffix(e.text, "."), ",") {
			centre, err := r.names.centre(strings.TrimSpace(name))
			if err != nil {
				return e.mistake(err)
			}
			owners[power] = append(owners[power], centre)
		}
	}
	r.setYear(r.ownersYear, Year{Owners: owners})
	return nil
}

// readEnding reads a sentence, which may run over several lines.
func (r *judgeReader) readEnding(_ line, found []string) error {
	sentence := found[2]
	for !strings.Contains(sentence, ".") && len(r.rest) > 0 && r.rest[0].text != "" {
		sentence += " " + r.next().text
	}
	sentence, _, whole := strings.Cut(sentence, ".")
	if !whole {
		return errors.New("the sentence that says how the game ended is cut short")
	}
	how := map[string]How{"won by": Won, "conceded to": Conceded, "declared a draw": Drawn}[found[1]]
	ending := &Ending{How: how, Through: r.through, At: r.endedAt()}
	for name := range strings.FieldsSeq(strings.ReplaceAll(sentence, ",", " ")) {
		if name == "and" {
			continue
		}
		power, err := r.names.power(name)
		if err != nil {
			return err
		}
		ending.Powers = append(ending.Powers, power)
	}
	r.Ending = ending
	return nil
}

// endedAt is the time that a summary has given for the end, or else the letter's own.
func (r *judgeReader) endedAt() time.Time {
	if r.Ending != nil {
		return r.Ending.At
	}
	return r.letter.at
}

func (r *judgeReader) readTermination(l line, _ []string) error {
	if r.Ending == nil {
		r.Ending = &Ending{How: Terminated, Through: r.through, At: judgeTime(l.text)}
	}
	return nil
}
