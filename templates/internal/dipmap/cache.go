package dipmap

import (
	"maps"
	"slices"
	"sync"
)

// maxDrawn bounds the cache. A picture takes about 150 KB.
const maxDrawn = 8

type drawing struct {
	chart Chart
	png   func() ([]byte, error)
}

// drawingCache keeps the pictures used most lately, newest last, because every
// player of a game is sent the same one.
type drawingCache struct {
	mu     sync.Mutex
	recent []drawing
}

var drawn drawingCache

func (d *drawingCache) get(c Chart) ([]byte, error) {
	picture, err := d.find(c).png()
	return slices.Clone(picture), err
}

func (d *drawingCache) find(c Chart) drawing {
	d.mu.Lock()
	defer d.mu.Unlock()
	var found drawing
	if i := slices.IndexFunc(d.recent, func(old drawing) bool { return old.chart.equal(c) }); i >= 0 {
		found = d.recent[i]
		d.recent = slices.Delete(d.recent, i, i+1)
	} else {
		c = c.clone()
		found = drawing{c, sync.OnceValues(func() ([]byte, error) { return picture(c).PNG() })}
	}
	if d.recent = append(d.recent, found); len(d.recent) > maxDrawn {
		d.recent = slices.Delete(d.recent, 0, 1)
	}
	return found
}

func (c Chart) equal(d Chart) bool {
	return c.Title == d.Title && c.Caption == d.Caption && c.Planned == d.Planned && c.Retreats == d.Retreats && maps.Equal(c.Owners, d.Owners) &&
		slices.Equal(c.Units, d.Units) && slices.Equal(c.Dislodged, d.Dislodged) && slices.Equal(c.Orders, d.Orders)
}

func (c Chart) clone() Chart {
	c.Owners, c.Orders = maps.Clone(c.Owners), slices.Clone(c.Orders)
	c.Units, c.Dislodged = slices.Clone(c.Units), slices.Clone(c.Dislodged)
	return c
}
