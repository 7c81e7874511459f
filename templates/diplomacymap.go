package templates

import (
	"errors"
	"fmt"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/spelling"
	"github.com/induna/induna/templates/internal/dipmap"
)

var diplomacyPictures = map[string]func(engine.View) ([]byte, error){
	"map.png": chartOf(func(v *diplomacy.View, c *dipmap.Chart) {
		var stages []string
		// If orders sent ahead have played several seasons at once, only the last is drawn.
		shown := v.Played
		for i, played := range v.Played {
			if played.Phase.Stage() == diplomacy.Moves {
				shown = v.Played[i:]
			}
		}
		for _, played := range shown {
			c.Orders = append(c.Orders, played.Results...)
			stages = append(stages, string(played.Phase.Stage()))
		}
		if stages != nil {
			first := shown[0].Phase
			c.Caption = fmt.Sprint("After ", first.Season(), " ", first.Year(), " ", spelling.List(stages, "and"))
			c.Retreats = first.Stage() == diplomacy.Retreats
		}
	}),
	"orders.png": chartOf(func(v *diplomacy.View, c *dipmap.Chart) {
		c.Caption = "Your orders"
		c.Planned = true
		for _, o := range v.Orders {
			o.ByConvoy = v.BySea(o)
			c.Orders = append(c.Orders, diplomacy.Result{Order: o})
		}
	}),
}

// chartOf draws the position, with whatever is added to it.
func chartOf(add func(*diplomacy.View, *dipmap.Chart)) func(engine.View) ([]byte, error) {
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
