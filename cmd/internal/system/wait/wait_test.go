package wait

import (
	"context"
	"slices"
	"testing"
	"testing/synctest"
	"time"
)

func TestBackOffGrowsToItsLimit(t *testing.T) {
	for failures, most := range map[int]time.Duration{1: time.Minute, 4: 8 * time.Minute, 9: 4 * time.Hour, 5000: 4 * time.Hour} {
		if got := (BackOff{time.Minute, 4 * time.Hour}).After(failures); got > most || got < most*3/4 {
			t.Errorf("after %d failures: %s", failures, got)
		}
	}
}

func TestALoopRunsWhenItsPauseEndsOrItsBellRings(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		ctx, stop := context.WithCancel(t.Context())
		bell := NewBell()
		began := time.Now()
		var rounds []time.Duration
		time.AfterFunc(90*time.Minute, bell.Ring)
		time.AfterFunc(2*time.Hour, stop)
		Loop(ctx, func() Next {
			rounds = append(rounds, time.Since(began))
			return Next{Pause: time.Hour, Wake: bell}
		})
		if want := []time.Duration{0, time.Hour, 90 * time.Minute}; !slices.Equal(rounds, want) {
			t.Errorf("the rounds were at %v, want %v", rounds, want)
		}
	})
}
