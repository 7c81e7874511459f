package clock

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"
	_ "time/tzdata" // Not every machine has the zones.
)

var (
	zoneWord = regexp.MustCompile(`[A-Za-z]+`)
	// zones keeps those that have been loaded, since each letter needs one.
	zones sync.Map
)

// ParseZone finds a time zone by its name in the IANA database, as people type it. A city alone will do.
func ParseZone(name string) (*time.Location, error) {
	if zone, loaded := zones.Load(name); loaded {
		return zone.(*time.Location), nil
	}
	titled := zoneWord.ReplaceAllStringFunc(strings.ReplaceAll(name, " ", "_"), func(word string) string {
		word = strings.ToLower(word)
		if word == "of" || word == "es" || word == "au" {
			return word
		}
		return strings.ToUpper(word[:1]) + word[1:]
	})
	// The tidy spelling is first, since some file systems would find a zone under any.
	candidates := []string{titled, name, strings.ToUpper(name)}
	if len(name) <= len("UTC") {
		candidates[0] = candidates[2]
	}
	for _, region := range []string{"Europe", "America", "Africa", "Asia", "Australia", "Pacific", "Atlantic", "Indian", "America/Argentina"} {
		candidates = append(candidates, region+"/"+titled)
	}
	for _, candidate := range candidates {
		if zone, err := time.LoadLocation(candidate); err == nil {
			zones.Store(zone.String(), zone)
			return zone, nil
		}
	}
	return nil, fmt.Errorf("%q is not a zone such as \"Europe/London\"", name)
}

// Zone returns the one with a stored name, or else the club's.
func Zone(name string, club *time.Location) *time.Location {
	if name == "" {
		return club
	}
	if zone, err := ParseZone(name); err == nil {
		return zone
	}
	return club
}

var (
	lengthPattern = regexp.MustCompile(`(?i)^(\d{1,4}|an?|one|two|three)[ -]?(m|mins?|minutes?|h|hrs?|hours?|d|days?|w|wks?|weeks?)$`)
	units         = map[byte]time.Duration{'m': time.Minute, 'h': time.Hour, 'd': Day, 'w': 7 * Day}
)

// ReadLength reads "3 days", "3d" or "a week" at the start of some words, and counts those that it took.
func ReadLength(words []string) (d time.Duration, taken int) {
	for taken = 1; taken <= min(2, len(words)); taken++ {
		m := lengthPattern.FindStringSubmatch(strings.ToLower(strings.Join(words[:taken], " ")))
		// "am" and "and" are words, and not lengths.
		if m == nil || taken == 1 && m[1][0] > '9' {
			continue
		}
		n, err := strconv.Atoi(m[1])
		if err != nil {
			n = max(1, map[string]int{"two": 2, "three": 3}[m[1]])
		}
		return time.Duration(n) * units[m[2][0]], taken
	}
	return 0, 0
}
