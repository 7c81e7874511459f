package moderator_test

import (
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/store"
)

func TestDiplomacyKeepsToASchedule(t *testing.T) {
	c := society(t)
	timing := store.Timing{Schedule: "Monday and Thursday at 18:00 Europe/London, except 21 January", NeverEarly: true}
	c.startDiplomacy(admin.NewGame{Timing: timing})
	due := func(want string) {
		t.Helper()
		if got := c.deadline("g").UTC().Format("Mon 2 Jan 15:04"); got != want {
			t.Errorf("the deadline is %s, want %s", got, want)
		}
	}

	// It is Monday morning, and that evening is too soon.
	due("Thu 14 Jan 18:00")
	c.pass()
	c.wait(3 * day)
	c.at("Spring 1901 moves")
	c.wait(10 * time.Hour)
	c.at("Fall 1901 moves")
	due("Mon 18 Jan 18:00")
	c.pass()
	c.wait(4 * day)
	due("Mon 25 Jan 18:00")
}

func TestDiplomacyWaitsOutItsDelayOnceAllAreReady(t *testing.T) {
	c := society(t)
	c.startDiplomacy(admin.NewGame{Timing: store.Timing{Delay: time.Hour}})
	c.pass()
	c.wait(50 * time.Minute)
	c.order(france, "g", "A Par - Bur")
	c.wait(50 * time.Minute)
	c.at("Spring 1901 moves")
	c.wait(11 * time.Minute)
	c.at("Fall 1901 moves")
	c.says(c.newest[germany], "A Par - Bur")
}

func TestAnOfferCanHaveASchedule(t *testing.T) {
	c := society(t, "Anne")
	c.does(anne, "POST diplomacy SCHEDULE Mon Thu 18:00 Europe/London EARLY NEVER GUNBOAT", "Monday and Thursday at 18:00 Europe/London")
	c.cannot(anne, "POST diplomacy SCHEDULE Mon", "needs its days and an hour")
}
