package zuluwar

import (
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
	"time"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// Two whole games differ only in which marker plays which part. Through every
// probe, battle and retreat the British must not be able to tell them apart.
func TestMarkersCannotBeFollowed(t *testing.T) {
	battles := 0
	for seed := range uint64(60) {
		rng := rand.New(rand.NewPCG(seed, 2))
		a, b := start(t), start(t)
		swap := rng.Perm(6)
		names := slices.Clone(a.sc.impiNames.All())
		for marker, to := range swap {
			names[to] = a.sc.impiNames.All()[marker]
			b.Zulus.Markers[to] = a.Zulus.Markers[marker]
		}
		b.sc.impiNames = spelling.Names{}
		for _, name := range names {
			b.sc.impiNames.Add(name)
		}
		for i := range b.Zulus.Ibuthos {
			b.Zulus.Ibuthos[i].Marker = swap[b.Zulus.Ibuthos[i].Marker]
		}
		for a.Result == nil {
			side := a.ToMove
			key := engine.Digest{byte(seed), byte(a.Decision(Zulu))}
			orders := a.view(side).Random(rng)
			if rng.IntN(2) == 0 {
				orders = a.view(side).Bot(rng, engine.Plain)
			}
			for _, f := range []testGame{a, b} {
				if _, err := f.Play(side, orders, open{engine.NewStream(key, key)}); err != nil {
					t.Fatal(err)
				}
			}
			viewA := a.view(British)
			viewB := b.view(British)
			viewB.Scenario = viewA.Scenario
			if !reflect.DeepEqual(viewA, viewB) {
				t.Fatalf("seed %d, turn %d:\n%+v\n%+v", seed, a.Turn, viewA.Last, viewB.Last)
			}
			battles += len(a.Last.Battles)
		}
	}
	if battles < 60 {
		t.Errorf("only %d battles were compared", battles)
	}
}

type open struct{ *engine.Stream }

func (o open) Secret(string) engine.Dice { return o }

func TestBotsAlwaysComeToBlows(t *testing.T) {
	g := game{sc: start(t).sc}
	for seed := range 300 {
		m, _, err := engine.Begin(g, engine.Setup{Roles: Rules{}.About().Roles}, engine.Digest{byte(seed), byte(seed >> 8)}, time.Time{})
		for err == nil && !m.State.Status().Over() {
			side := m.State.Status().WaitingFor[0]
			_, err = m.Apply(engine.Act{Kind: engine.ActOrders, Role: side, Lines: m.BotOrders(side, engine.Plain)})
		}
		if err != nil || m.State.(*state).zuluLost() == 0 {
			t.Fatalf("seed %d: no battle; error %v", seed, err)
		}
	}
}
