package board

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Phase is one of the five in a year. Phases are numbered in order, so they can be compared. The zero Phase is none.
type Phase int

// Stage is what is ordered in a phase.
type Stage string

// The stages. Adjustments are builds and removals.
const (
	Moves       Stage = "moves"
	Retreats    Stage = "retreats"
	Adjustments Stage = "adjustments"
)

const (
	springMoves Phase = iota
	springRetreats
	fallMoves
	fallRetreats
	winter
	phasesInAYear
)

// LatestYear is the last in which a game can start, or be agreed to end.
const LatestYear = 9000

// Year is the year that the phase is in, which may be 0.
func (p Phase) Year() int { return int(p/phasesInAYear) - 1 }

// Season is Spring, Fall or Winter.
func (p Phase) Season() string { return [...]string{"Spring", "Fall", "Winter"}[p%phasesInAYear/2] }

// Stage is what is ordered in the phase.
func (p Phase) Stage() Stage {
	return [...]Stage{Moves, Retreats, Moves, Retreats, Adjustments}[p%phasesInAYear]
}

// String is as players say it: Fall 1901 retreats.
func (p Phase) String() string { return fmt.Sprint(p.Season(), " ", p.Year(), " ", p.Stage()) }

// MarshalText gives the customary code: F1901R.
func (p Phase) MarshalText() ([]byte, error) {
	return fmt.Appendf(nil, "%.1s%04d%c", p.Season(), p.Year(), "MRMRA"[p%phasesInAYear]), nil
}

// UnmarshalText reads a code, or the same in words.
func (p *Phase) UnmarshalText(text []byte) (err error) {
	*p, err = readPhase(string(text), 0)
	return err
}

// ReadPhase reads one as players write it. It also takes the Judge's F1901B for a winter, and Summer for the Spring's retreats.
func (b *Board) ReadPhase(text string) (Phase, error) { return readPhase(text, b.FirstPhase.Year()) }

var phaseWords = regexp.MustCompile(`^(s|spr|spring|summer|f|fall|autumn|w|win|winter)\W*(\d{1,4})\W*` +
	`(?:(m|moves?|movements?)|(r|retreats?)|(a|b|adjust|adjustments?|builds?|removals?))?\W*(?:phase)?\W*$`)

func readPhase(text string, firstYear int) (Phase, error) {
	m := phaseWords.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	shortens := firstYear >= 1000
	if m == nil || shortens && len(m[2])%2 != 0 {
		return 0, fmt.Errorf("%q is not a phase, such as Fall %d Retreats or F%[2]dR", text, firstYear)
	}
	year, _ := strconv.Atoi(m[2]) // It is all digits.
	if shortens && len(m[2]) == 2 {
		year = yearEndingIn(year, firstYear)
	}
	p := Phase(year+1) * phasesInAYear
	season := m[1][0]
	moves := m[3] != ""
	retreats := m[4] != "" || m[1] == "summer"
	builds := m[5] != ""
	switch {
	case year < firstYear:
		return 0, fmt.Errorf("the first year is %d", firstYear)
	case season == 's' && builds, season == 'w' && (moves || retreats), moves && retreats:
		return 0, fmt.Errorf("%q is not a phase: Spring and Fall have moves and retreats, and Winter has builds", text)
	case season == 'w' || builds:
		return p + winter, nil
	case season != 's':
		p += fallMoves
	}
	if retreats {
		p++
	}
	return p, nil
}

// yearEndingIn takes two digits to be in the first year's century, unless the game began late in that and they are early.
func yearEndingIn(digits, firstYear int) int {
	year := firstYear - firstYear%100 + digits
	if year < firstYear-25 {
		year += 100
	}
	return year
}
