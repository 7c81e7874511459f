package zulumap

import (
	"bytes"
	"fmt"
	"image"
	"image/png"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/zuluwar"
)

func open(t testing.TB, scenario string) engine.Game {
	t.Helper()
	about := zuluwar.Rules{}.About()
	game, err := zuluwar.Rules{}.Open(engine.Setup{Version: about.Version, Roles: about.Roles, Scenario: []byte(scenario)})
	if err != nil {
		t.Fatal(err)
	}
	return game
}

// campaign is the 1879 scenario, with pairs of texts replaced.
func campaign(t testing.TB, edits ...string) engine.Game {
	t.Helper()
	return open(t, strings.NewReplacer(edits...).Replace(string(zuluwar.Rules{}.About().Scenario)))
}

// skirmish is a board with its capital in square 1, some columns in its last
// square and as many impis in the square given.
func skirmish(t testing.TB, columns, rows int, terrain string, units, impisAt int) engine.Game {
	t.Helper()
	var british, zulu, impis strings.Builder
	for i := range units {
		fmt.Fprintf(&british, "'Natal Native Contingent %d' = {square = %d, strength = %d, artillery = 20, gatlings = 20, redoubt = %d}\n",
			i+1, columns*rows, 999-i, i%4)
		fmt.Fprintf(&zulu, "Regiment%d = {square = %d, strength = 999}\n", i, impisAt)
		fmt.Fprintf(&impis, "Induna%d = {square = %d}\n", i, impisAt)
	}
	return open(t, fmt.Sprintf(`name = "A skirmish"
turns = 2
impi_markers = %d
victory = {british_loss_limit = 9, zulu_loss_limit = 9, capital = "Kraal", points = {Kraal = 100000}}
turn_track = {surprise = [1, 1], withdrawal = [1, 1]}
morale = {artillery_line = 6, gatling_line = 6, rifle_line = 5, melee_line = 4, melee = 6}
[map]
columns = %d
rows = %d
places = {Kraal = 1}
%s
[british]
%s[zulu]
%s[impis]
%s`, units, columns, rows, terrain, &british, &zulu, &impis))
}

func viewOf(s engine.State, role engine.Role) *zuluwar.View { return s.View(role).(*zuluwar.View) }

type seededDice struct{ *rand.Rand }

func (d seededDice) Roll(sides int) int        { return 1 + d.IntN(sides) }
func (d seededDice) Secret(string) engine.Dice { return d }

// play gives orders, split by "/", for the side to move. Without any it plays at random.
func play(t testing.TB, s engine.State, rng *rand.Rand, orders string) {
	t.Helper()
	role := s.Status().WaitingFor[0]
	lines := strings.Split(orders, "/")
	if orders == "" {
		lines = s.View(role).Random(rng)
	}
	if _, err := s.Play(role, lines, seededDice{rng}); err != nil {
		t.Fatal(err)
	}
}

func drawn(t testing.TB, v *zuluwar.View) *image.Paletted {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(Draw(v)))
	if err != nil {
		t.Fatal(err)
	}
	return img.(*image.Paletted)
}
