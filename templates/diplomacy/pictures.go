package diplomacy

import (
	"errors"
	"fmt"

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
	c.Caption = fmt.Sprint("After ", first.Season(), " ", first.Year(), " ", spelling.List(stages, "and"))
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

// picture draws the position, with whatever add marks on it.
func picture(add func(*diplomacy.View, *dipmap.Chart)) templates.Picture {
	return func(view engine.View) ([]byte, error) {
		v, ok := view.(*diplomacy.View)
		if !ok {
			return nil, errors.New("this is not a view of Diplomacy")
		}
		c := dipmap.Chart{Title: v.Phase.String(), Owners: map[diplomacy.Province]diplomacy.Power{}}
		if v.Over {
			c.Title = fmt.Sprint("The end, in ", v.Phase.Year())
		}
		for _, s := range v.Standings {
			for _, centre := range s.Centres {
				c.Owners[centre] = s.Power
			}
			for _, retreat := range s.Retreats {
				c.Dislodged = append(c.Dislodged, retreat.Unit)
			}
			c.Units = append(c.Units, s.Units...)
		}
		add(v, &c)
		return dipmap.Draw(c), nil
	}
}
