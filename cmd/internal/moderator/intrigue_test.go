package moderator_test

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"strings"
	"testing"
	"time"

	"github.com/induna/induna/cmd/internal/gametx"
	"github.com/induna/induna/cmd/internal/moderator"
	"github.com/induna/induna/cmd/internal/moderator/admin"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// intrigue does one thing at random in the game "g", as a player, a newcomer, a master or time itself.
func (c *clubhouse) intrigue(rng *rand.Rand) {
	g := c.game()
	role := powers[rng.IntN(len(powers))]
	if waiting := g.Status.WaitingFor; len(waiting) > 0 && rng.IntN(4) > 0 {
		role = waiting[rng.IntN(len(waiting))]
	}
	from := ""
	c.must(c.Store.View(func(tx *store.Tx) error {
		holder, err := gametx.Holder(tx, *g.Seat(role))
		from = holder.Address()
		return err
	}))
	switch n := rng.IntN(100); {
	case n < 12 || from == "":
		c.wait(time.Duration(rng.IntN(90)) * time.Hour)
	case n < 16:
		c.ask(master, []string{"TAKEBACK g", "PAUSE g 2 days", "RESUME g", "REPLACE g " + string(role), "DEADLINE g 1 day", "REPLACE g " + string(role) + " BOT"}[rng.IntN(6)])
	case n < 19:
		c.ask(eve, fmt.Sprint("JOIN ", g.Seat(role).Vacancy))
	case n < 21:
		c.order(from, "g", "RESIGN")
	case n < 45:
		c.order(from, "g", []string{
			"SET WAIT", "SET NOWAIT", "SET DRAW", "NOT READY", "A Nor H", "PRESS TO ALL\nA Par H", "BROADCAST GREY: hush", "EXTEND 1 day", "AGREE", "VACATION 1 day",
			"STATUS", "HISTORY", "UNWATCH", "PHASE W1903\nWAIVE\nWAIVE",
		}[rng.IntN(14)])
	default:
		advice, err := c.Advise(moderator.AdviceRequest{store.SeatRef{Game: "g", Role: role}, engine.Plain})
		c.must(err)
		c.order(from, "g", strings.Join(advice.Orders[:max(0, len(advice.Orders)-1-rng.IntN(6)/5)], "\n"))
	}
}

// Whatever is done, and whatever was agreed, a sealed game can be restored, comes to an end, and verifies.
func TestNoIntrigueStallsASealedGame(t *testing.T) {
	for seed := range uint64(4) {
		rng, late := rand.New(rand.NewPCG(seed, 7)), store.LatePolicies()[seed%4]
		c := congress(t, admin.NewGame{Late: late, Until: 1904, Manners: store.Manners{Press: store.Mixed, Anonymous: seed%2 == 0}})
		b := c.backup()
		for n := 0; n < 120 && !c.game().Status.Over(); n++ {
			c.intrigue(rng)
		}
		// A restore would take any turn that a bot has waiting.
		for jobs, _ := c.Jobs(); len(jobs) > 0; jobs, _ = c.Jobs() {
			c.wait(0)
		}
		if again, report, _ := c.restore(b, c.logbook(), nil); !bytes.Equal(again.private(), c.private()) || report.Held != nil {
			t.Errorf("seed %d was not restored: %+v", seed, report)
		}
		for days := 0; !c.game().Status.Over(); days += 2 {
			c.wait(2 * day)
			if days > 400 {
				t.Fatalf("seed %d, LATE %s, has stalled: %+v\n%+v", seed, late, c.game().Status, c.game().Arrangements)
			}
		}
		c.sound()
	}
}
