package moderator_test

import (
	"testing"

	"github.com/induna/induna/cmd/internal/moderator/admin"
)

func TestTheLetterThatEndsAGameAsksForNothing(t *testing.T) {
	for _, last := range []string{"SET DRAW", "A Par - Bur\nA Mar - Bur\nSET DRAW", "SET WAIT\nPHASE W1901A\nB F Bre\nB A Par\nPHASE S1901M\nSET DRAW"} {
		c := congress(t, admin.NewGame{})
		for _, player := range diplomats {
			if player != france {
				c.order(player, "g", "SET DRAW")
			}
		}
		c.says(c.order(france, "g", last)[france], "agreed to a draw", "!unordered", "!ready", "!Warning", "!preference", "!Reply to this letter with")
	}
}
