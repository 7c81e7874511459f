package diplomacy

import (
	"cmp"
	"errors"
	"fmt"
	"image"
	"slices"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates"
	"github.com/induna/induna/templates/diplomacy/internal/dipmap"
)

// addResults marks the orders that were last played, and what came of them.
func addResults(v *diplomacy.View, c *dipmap.Chart) {
	// If orders sent ahead have played several seasons at once, only the last is drawn.
	shown := v.Played
	for i, played := range v.Played {
		if played.Phase.Stage() == diplomacy.Moves {
			shown = v.Played[i:]
		}
	}
	if len(shown) == 0 {
		return
	}
	var stages []string
	for _, played := range shown {
		c.Orders = append(c.Orders, played.Results...)
		stages = append(stages, string(played.Phase.Stage()))
	}
	first := shown[0].Phase
	c.Title = fmt.Sprint(first.Season(), " ", first.Year(), " ", spelling.List(stages, "and"))
	next := fmt.Sprint("Next: ", v.Phase)
	if v.Over {
		next = "The end of the game"
	}
	c.Caption = cmp.Or(c.Caption, next)
	c.Retreats = first.Stage() == diplomacy.Retreats
}

// addOrders marks the orders that the reader has sealed.
func addOrders(v *diplomacy.View, c *dipmap.Chart) {
	c.Caption = "Your orders"
	c.Planned = true
	for _, o := range v.Orders {
		o.ByConvoy = v.BySea(o)
		c.Orders = append(c.Orders, diplomacy.Result{Order: o})
	}
}

var errOtherGame = errors.New("this is not a view of Diplomacy")

func rasterMap(view engine.View) (*image.Paletted, error) {
	v, ok := view.(*diplomacy.View)
	if !ok {
		return nil, errOtherGame
	}
	c := chartOf(v)
	addResults(v, &c)
	return dipmap.Pixels(c), nil
}

// closeUp draws only the surroundings of a lesson's units.
func closeUp(view engine.View) ([]byte, error) {
	v, ok := view.(*diplomacy.View)
	if !ok {
		return nil, errOtherGame
	}
	c := chartOf(v)
	addResults(v, &c)
	return dipmap.DrawCloseUp(c)
}

// picture draws the position, with whatever add marks on it.
func picture(add func(*diplomacy.View, *dipmap.Chart)) templates.Picture {
	return func(view engine.View) ([]byte, error) {
		v, ok := view.(*diplomacy.View)
		if !ok {
			return nil, errOtherGame
		}
		c := chartOf(v)
		add(v, &c)
		return dipmap.Draw(c), nil
	}
}

// Opening draws a board's first position, under its title.
func Opening(v *diplomacy.View) []byte {
	c := chartOf(v)
	c.Title = v.Board.Title
	c.Caption = v.Phase.String()
	return dipmap.Draw(c)
}

func chartOf(v *diplomacy.View) dipmap.Chart {
	c := dipmap.Chart{Board: v.Board, Title: v.Phase.String(), Units: slices.Clone(v.Neutrals)}
	c.Holders = make([]*diplomacy.Power, len(v.Board.Provinces)+1)
	if v.Over {
		c.Title = fmt.Sprint("The end, in ", v.Phase.Year())
	}
	c.OwnersUnknown = v.OwnersUnknown
	if v.UnitsUnknown {
		c.Title = fmt.Sprint("The end of ", v.Phase.Year())
		c.Caption = "The units are not known"
	} else if v.OwnersUnknown {
		c.Caption = "The centres' owners are not known"
	}
	if v.Fog {
		c.Reader = v.Power
	}
	for _, p := range v.Unseen() {
		c.Unseen.Add(p)
	}
	for _, s := range v.Standings {
		for _, p := range slices.Concat(s.Centres, s.Land) {
			c.Holders[p.Index()] = s.Power
		}
		for _, retreat := range s.Retreats {
			c.Dislodged = append(c.Dislodged, retreat.Unit)
		}
		c.Units = append(c.Units, s.Units...)
	}
	return c
}
