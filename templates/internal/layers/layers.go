// Package layers stores a game's many pictures as stacks of transparent files, which a browser lays one over
// another. The stack gives back every pixel of the picture.
//
// The lowest layer has what the first pictures have in common, which is mostly the bare board. Each layer above it
// has what a shorter run of pictures shares, and the top one what is left of one picture. So a unit that stands still
// is stored once for many steps, little has to be painted out, and no stack is deep. A picture added at the end
// changes only the layers of the runs that it is in.
package layers

import (
	"image"
	"slices"
)

// runs are how many pictures in a row share a layer, at each height above the lowest.
var runs = []int{18, 6, 2, 1}

// MostColours is how many a picture may have, since a layer needs one more for what shows through.
const MostColours = 255

// Layer is one file, as large as its picture.
type Layer struct {
	Data      []byte
	Extension string
	// Under is nil for the lowest, which alone is opaque.
	Under *Layer
	// shows is this layer with all those under it.
	shows mosaic
}

// Picture is one in an Album.
type Picture struct {
	// Top is the highest layer of its stack. It is set by Album.Split.
	Top    *Layer
	Size   image.Point
	pixels mosaic
}

// Album gathers pictures. Its zero value is empty.
type Album struct{ series []*series }

// series is pictures on one sheet that follow one another in time.
type series struct {
	name     string
	sheet    *sheet
	pictures []*Picture
	// ground is the layer that all of them lie on, unless they lie on the pictures of another series.
	ground *Layer
}

// Add copies a picture, whose colours must be opaque and no more than MostColours, as the next in a named series.
func (a *Album) Add(name string, img *image.Paletted) *Picture {
	s := a.seriesFor(name, img)
	var last mosaic
	if n := len(s.pictures); n > 0 {
		last = s.pictures[n-1].pixels
	}
	picture := &Picture{Size: s.sheet.size, pixels: s.sheet.cut(img, last)}
	s.pictures = append(s.pictures, picture)
	return picture
}

func (a *Album) seriesFor(name string, img *image.Paletted) *series {
	fresh := &series{name: name}
	for _, s := range a.series {
		if !s.sheet.fits(img) {
			continue
		}
		if s.name == name {
			return s
		}
		fresh.sheet = s.sheet
	}
	if fresh.sheet == nil {
		fresh.sheet = newSheet(img)
	}
	a.series = append(a.series, fresh)
	return fresh
}

// Split gives every picture its stack.
func (a *Album) Split() {
	for i, s := range a.series {
		earlier := slices.DeleteFunc(slices.Clone(a.series[:i]), func(other *series) bool { return other.sheet != s.sheet })
		if twin := slices.IndexFunc(earlier, s.resembles); twin >= 0 {
			for n, picture := range s.pictures {
				picture.Top = s.sheet.layer(picture.pixels, earlier[twin].pictures[n].Top)
			}
			continue
		}
		if len(earlier) > 0 {
			s.ground = earlier[0].ground
		}
		s.ground = s.sheet.shared(s.pictures[:min(runs[0], len(s.pictures))], s.ground)
		s.sheet.stack(s.pictures, s.ground, runs)
	}
}

// resembles reports whether the series is much more like another, picture for picture, than its own are like each other.
func (s *series) resembles(other *series) bool {
	if len(s.pictures) != len(other.pictures) {
		return false
	}
	var across, along int
	for n, picture := range s.pictures[1:] {
		across += picture.pixels.differences(other.pictures[n+1].pixels)
		along += picture.pixels.differences(s.pictures[n].pixels)
	}
	return 4*across < along
}

// stack puts the layers for some pictures over one that they share.
func (s *sheet) stack(pictures []*Picture, under *Layer, runs []int) {
	for run := range slices.Chunk(pictures, runs[0]) {
		if len(run) == 1 {
			run[0].Top = s.layer(run[0].pixels, under)
		} else {
			s.stack(run, s.shared(run, under), runs[1:])
		}
	}
}

// shared returns a layer with what most of some pictures have in common, or the one under if that has nearly all of it.
func (s *sheet) shared(pictures []*Picture, under *Layer) *Layer {
	// fewTiles are about as costly as a file with nothing in it.
	const fewTiles = 8
	common := make(mosaic, len(pictures[0].pixels))
	tiles := make([]*tile, len(pictures))
	for i := range common {
		for n, picture := range pictures {
			tiles[n] = picture.pixels[i]
		}
		if under == nil {
			common[i] = s.intern(commonest(tiles))
		} else {
			common[i] = s.majority(tiles, under.shows[i])
		}
	}
	if under != nil && common.differences(under.shows) < fewTiles {
		return under
	}
	return s.layer(common, under)
}

// layer returns the one that makes a stack show a picture.
func (s *sheet) layer(shows mosaic, under *Layer) *Layer {
	switch {
	case under == nil:
		return &Layer{Data: s.whole(shows), Extension: ".png", shows: shows}
	case shows.differences(under.shows) == 0:
		return under
	}
	return &Layer{Data: s.overlay(shows, under.shows), Extension: ".webp", Under: under, shows: shows}
}
