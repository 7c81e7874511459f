package clock

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/store"
)

func TestAfterAgreesWithCountingHours(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	epoch := time.Date(2027, 1, 1, 0, 0, 0, 0, time.UTC)
	hour := func(n int) time.Time { return epoch.Add(time.Duration(n) * time.Hour) }
	for range 2000 {
		var breaks []store.Span
		for range rng.IntN(5) {
			from := rng.IntN(60) - 10
			breaks = append(breaks, store.Span{From: hour(from), To: hour(from + rng.IntN(15))})
		}
		length := rng.IntN(30)
		now := 0
		for left := length; left > 0; now++ {
			if !slices.ContainsFunc(breaks, func(b store.Span) bool { return !hour(now).Before(b.From) && hour(now).Before(b.To) }) {
				left--
			}
		}
		if got := After(epoch, time.Duration(length)*time.Hour, breaks); !got.Equal(hour(now)) {
			t.Fatalf("%d hours outside %v gave %v, want %v", length, breaks, got, hour(now))
		}
	}
}

func TestReadingZonesAndLengths(t *testing.T) {
	for typed, want := range map[string]string{
		"europe/london": "Europe/London", "new york": "America/New_York", "utc": "UTC", "Europe/Isle_of_Man": "Europe/Isle_of_Man",
		"Dar es Salaam": "Africa/Dar_es_Salaam", "Middle Earth": "", "../x": "",
	} {
		if zone, err := ParseZone(typed); (err != nil) != (want == "") || err == nil && zone.String() != want {
			t.Errorf("%q gave %v, %v", typed, zone, err)
		}
	}
	for typed, want := range map[string]time.Duration{"3 days more": 3 * Day, "36h": 36 * time.Hour, "A WEEK": 7 * Day, "two wks": 14 * Day, "3": 0, "ad": 0, "-1 day": 0} {
		if got, _ := ReadLength(strings.Fields(typed)); got != want {
			t.Errorf("%q gave %v", typed, got)
		}
	}
}
