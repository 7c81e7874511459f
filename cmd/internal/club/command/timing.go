package command

import (
	"time"

	"github.com/induna/induna/cmd/internal/clock"
	"github.com/induna/induna/store"
)

// Early takes what follows EARLY: NEVER, or a delay, or nothing for at once.
func (w *Words) Early(t *store.Timing) (err error) {
	t.NeverEarly = w.Take("NEVER", "OFF", "NO")
	t.Delay = 0
	if t.NeverEarly {
		return nil
	}
	w.Take("FINAL", "ON", "YES")
	if w.Take("AFTER") || w.AtLength() {
		t.Delay, err = w.Length(time.Minute, 14*clock.Day)
	}
	return err
}

// Schedule takes what follows SCHEDULE.
func (w *Words) Schedule(t *store.Timing, zone *time.Location) error {
	schedule, rest, err := clock.ReadSchedule(w.Rest, zone)
	if err != nil {
		return Wrong("%v", err)
	}
	t.Schedule = schedule.String()
	w.Rest = rest
	return nil
}
