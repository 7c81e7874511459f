package dipmap

import (
	"maps"
	"slices"

	"github.com/induna/induna/templates/internal/canvas"
)

// Every player of a game is sent the same picture, of about 60 KB.
var drawn = canvas.Cache[Chart, []byte]{Most: 8, Same: Chart.equal}

func (c Chart) equal(d Chart) bool {
	return c.Title == d.Title && c.Caption == d.Caption && c.Planned == d.Planned && c.Retreats == d.Retreats && maps.Equal(c.Owners, d.Owners) &&
		slices.Equal(c.Units, d.Units) && slices.Equal(c.Dislodged, d.Dislodged) && slices.Equal(c.Orders, d.Orders)
}

func (c Chart) clone() Chart {
	c.Owners = maps.Clone(c.Owners)
	c.Orders = slices.Clone(c.Orders)
	c.Units = slices.Clone(c.Units)
	c.Dislodged = slices.Clone(c.Dislodged)
	return c
}
