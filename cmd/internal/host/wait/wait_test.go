package wait

import (
	"testing"
	"time"
)

func TestBackOffGrowsToItsLimit(t *testing.T) {
	for failures, most := range map[int]time.Duration{1: time.Minute, 4: 8 * time.Minute, 9: 4 * time.Hour, 5000: 4 * time.Hour} {
		if got := (BackOff{time.Minute, 4 * time.Hour}).After(failures); got > most || got < most*3/4 {
			t.Errorf("after %d failures: %s", failures, got)
		}
	}
}
