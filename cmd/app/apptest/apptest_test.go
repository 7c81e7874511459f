package apptest

import (
	"fmt"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/induna/induna/cmd/app"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/enginetest/toys"
	"github.com/induna/induna/templates"
)

func auction() app.Game {
	position := `{{define "position"}}Last buyer: {{or .Game.View.Buyer "nobody"}}.{{end}}`
	return app.Game{Rules: toys.Auction{}, Kit: templates.Kit{Files: fstest.MapFS{"report.tmpl": {Data: []byte(position)}}}}
}

func TestSealedOrdersArePlayedByLetters(t *testing.T) {
	match := Start(t, auction(), "anne", "bob")
	match.Receive("anne").Says("Last buyer: nobody")
	match.Receive("bob")
	match.Reply("anne", "BID 3").Says("BID 3").Omits("Last buyer")
	match.Reply("anne", "BID 7").Says("BID 7")
	match.Reply("bob", "BID 5").Says("Last buyer: anne")
	match.Receive("anne").Says("Last buyer: anne")
	if status := match.Status(); status.Turn != 2 {
		t.Errorf("the auction stands at %+v", status)
	}
}

// A view cannot leak to a picture what it does not hold, but a picture could remember other views.
func TestAPictureThatRemembersIsCaught(t *testing.T) {
	game := auction()
	var seen []engine.View
	game.Kit.Pictures = map[string]templates.Picture{"bids.png": func(view engine.View) ([]byte, error) {
		seen = append(seen, view)
		return fmt.Append(nil, seen), nil
	}}
	if err := NewSuites(t, game, nil).Letters.Check(); err == nil || !strings.Contains(err.Error(), "the reports differ") {
		t.Errorf("got %v", err)
	}
}

func TestAGameWithNoDisguiseStillRunsTheSuite(t *testing.T) { Conform(t, auction(), nil) }
