package diplomacy

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
)

// Phase is one of the five in a year. Phases are numbered in order, so they can be compared.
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

const firstYear = 1901

// Year is the year that the phase is in.
func (p Phase) Year() int { return int(p / phasesInAYear) }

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
	return fmt.Appendf(nil, "%.1s%d%c", p.Season(), p.Year(), "MRMRA"[p%phasesInAYear]), nil
}

// UnmarshalText reads a code, or the same in words.
func (p *Phase) UnmarshalText(text []byte) (err error) {
	*p, err = readPhase(string(text))
	return err
}

var phaseWords = regexp.MustCompile(`^(s|spr|spring|summer|f|fall|autumn|w|win|winter)\W*(\d{4}|\d\d)\W*` +
	`(?:(m|moves?|movements?)|(r|retreats?)|(a|b|adjust|adjustments?|builds?|removals?))?\W*(?:phase)?\W*$`)

// readPhase also takes the Judge's F1901B for a winter, and Summer for the Spring's retreats.
func readPhase(text string) (Phase, error) {
	m := phaseWords.FindStringSubmatch(strings.ToLower(strings.TrimSpace(text)))
	if m == nil {
		return 0, fmt.Errorf("%q is not a phase, such as Fall 1901 Retreats or F1901R", text)
	}
	year, _ := strconv.Atoi(m[2]) // It is all digits.
	if len(m[2]) == 2 {
		year += firstYear - 1
	}
	p := Phase(year) * phasesInAYear
	season := m[1][0]
	moves := m[3] != ""
	retreats := m[4] != "" || m[1] == "summer"
	builds := m[5] != ""
	switch {
	case year < firstYear:
		return 0, fmt.Errorf("the first year is %d", firstYear)
	case season == 's' && builds,
		season == 'w' && (moves || retreats),
		moves && retreats:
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
