package moderator_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/mail/outbox"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// The defaults are a seventh of a club of 245 seats on Gmail.
var (
	sectionSeats  = flag.Int("seats", 35, "the simulated section's Diplomacy seats, rounded up to whole games")
	sectionBudget = flag.Int("per-day", 64, "its budget of letters")
	sectionDays   = flag.Int("days", 9, "how long it plays")
	sectionSeed   = flag.Uint64("section-seed", 1, "its seed")
)

const sectionPace = 3 * day

// deed is something that happens in the simulated section.
type deed struct {
	at time.Time
	do func()
}

// section is a club of Diplomacy games, each with a phase every three days and two pieces of press a day from each power.
type section struct {
	*thriftyClub
	rng   *rand.Rand
	deeds []deed
	// written is when each piece of press was, and readers who it was for.
	written []time.Time
	readers []string
}

func (s *section) within(d time.Duration) time.Duration { return time.Duration(s.rng.Int64N(int64(d))) }

func (s *section) schedule(game string, start, end time.Time) {
	s.deeds = append(s.deeds, deed{start, func() { s.seat(game, "diplomacy", powers) }})
	// Nobody writes before their first report has come.
	start = start.Add(10 * time.Minute)
	for phase := start; phase.Before(end); phase = phase.Add(sectionPace) {
		last := s.rng.IntN(len(powers))
		for i, power := range powers {
			at := phase.Add(10*time.Minute + s.within(sectionPace-time.Hour))
			if i == last {
				at = phase.Add(sectionPace - 20*time.Minute)
			}
			s.deeds = append(s.deeds, deed{at, func() { s.write(seatAt(game, power), game, "PASS") }})
		}
	}
	for today := start; today.Before(end); today = today.Add(day) {
		for _, from := range slices.Concat(powers, powers) {
			s.deeds = append(s.deeds, deed{today.Add(s.within(day)), func() { s.press(game, from) }})
		}
	}
}

func (s *section) press(game string, from engine.Role) {
	others := slices.DeleteFunc(slices.Clone(powers), func(power engine.Role) bool { return power == from })
	to := others[s.rng.IntN(len(others))]
	typed := fmt.Sprintf("PRESS %s: piece %d", to, len(s.written))
	s.written = append(s.written, s.now)
	s.readers = append(s.readers, seatAt(game, to))
	s.write(seatAt(game, from), game, typed)
}

// latestPress checks that each piece reached its reader alone, once and in order, and returns the longest that one took.
func (s *section) latestPress() (longest time.Duration) {
	pieces := map[string][]int{}
	for _, letter := range s.gone {
		for _, piece := range piecesIn(letter.letter) {
			pieces[letter.To] = append(pieces[letter.To], piece)
			longest = max(longest, letter.at.Sub(s.written[piece]))
		}
	}
	wanted := map[string][]int{}
	for piece, reader := range s.readers {
		wanted[reader] = append(wanted[reader], piece)
	}
	for reader := range s.had {
		if !slices.Equal(pieces[reader], wanted[reader]) {
			s.t.Fatalf("%s had the pieces %v, want %v", reader, pieces[reader], wanted[reader])
		}
	}
	return longest
}

// busiestDay is the most letters that went in any 24 hours.
func (s *section) busiestDay() (most int) {
	first := 0
	for i, letter := range s.gone {
		for letter.at.Sub(s.gone[first].at) >= day {
			first++
		}
		most = max(most, i+1-first)
	}
	return most
}

func TestTheBudgetCarriesADiplomacySection(t *testing.T) {
	t.Run("deadlines apart", func(t *testing.T) { playSection(t, sectionPace) })
	t.Run("deadlines together", func(t *testing.T) { playSection(t, time.Hour) })
}

// playSection starts the games at random within some time of each other.
func playSection(t *testing.T, spread time.Duration) {
	s := &section{thriftyClub: onBudget(newClub(t, 1), outbox.Budget{PerDay: *sectionBudget}), rng: rand.New(rand.NewPCG(*sectionSeed, 20))}
	end := s.now.Add(time.Duration(*sectionDays) * day)
	games := (*sectionSeats + len(powers) - 1) / len(powers)
	for i := range games {
		s.schedule(fmt.Sprintf("g%d", i), s.now.Add(s.within(spread)), end)
	}
	slices.SortStableFunc(s.deeds, func(a, b deed) int { return a.at.Compare(b.at) })
	for _, d := range s.deeds {
		if d.at.Before(end) {
			s.elapse(d.at.Sub(s.now))
			d.do()
		}
	}
	s.elapse(day)

	reports := 0
	var waited time.Duration
	for _, gone := range s.gone {
		if gone.Rank != store.Report {
			continue
		}
		reports++
		waited = max(waited, gone.at.Sub(gone.letter.Date))
	}
	if waited > 0 {
		t.Errorf("a report waited %v", waited)
	}
	for i := range games {
		if phase := s.summary(fmt.Sprintf("g%d", i)).Phase; strings.Contains(phase, "1901") {
			t.Errorf("game %d is still at %s", i, phase)
		}
	}
	latest := s.latestPress()
	if latest > day {
		t.Errorf("a piece of press took %v", latest)
	}
	t.Logf("%d seats on %d a day: %d pieces of press and %d reports in %d letters; %d on the busiest day; the latest press took %v",
		games*len(powers), *sectionBudget, len(s.written), reports, len(s.gone), s.busiestDay(), latest.Round(time.Minute))
}
