package canvas

import (
	"encoding/binary"
	"image"
	"image/draw"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/vector"
)

// Fill paints the inside of closed paths. One that winds the other way is a hole.
func (c Canvas) Fill(ink Ink, paths ...Path) {
	// A small shape, such as a counter, comes again and again in other places.
	const (
		largestKept   = 200
		subpixelSteps = 16
	)
	area := bounds(paths, c.pixel)
	if area.Dx() > largestKept || area.Dy() > largestKept {
		s := rasterisers.Get().(*rasteriser)
		defer rasterisers.Put(s)
		c.stamp(ink, s.rasterise(paths, c.pixel, area.Intersect(c.img.Rect)), image.Point{})
		return
	}
	// The mask must follow from its key alone, or a picture would depend on those drawn before it.
	corner := Pt(float64(area.Min.X), float64(area.Min.Y))
	snap := func(p Point) Point {
		p = c.pixel(p).Sub(corner).Mul(subpixelSteps)
		return Pt(math.Floor(p.X+0.5), math.Floor(p.Y+0.5))
	}
	key := make([]byte, 0, 512)
	for _, path := range paths {
		for _, p := range path {
			p = snap(p)
			key = binary.BigEndian.AppendUint32(key, uint32(p.X)<<16|uint32(p.Y))
		}
		key = binary.BigEndian.AppendUint32(key, math.MaxUint32)
	}
	c.stamp(ink, shapeMasks.get(string(key), func() *image.Alpha {
		return newMask(paths, func(p Point) Point { return snap(p).Mul(1.0 / subpixelSteps) })
	}), area.Min)
}

// bounds returns the pixels that some paths touch.
func bounds(paths []Path, place func(Point) Point) image.Rectangle {
	low := Pt(math.MaxInt32, math.MaxInt32)
	high := Pt(math.MinInt32, math.MinInt32)
	for _, path := range paths {
		for _, p := range path {
			p = place(p)
			low = Pt(min(low.X, p.X), min(low.Y, p.Y))
			high = Pt(max(high.X, p.X), max(high.Y, p.Y))
		}
	}
	if low.X > high.X {
		return image.Rectangle{}
	}
	return image.Rect(int(math.Floor(low.X)), int(math.Floor(low.Y)), int(math.Floor(high.X))+1, int(math.Floor(high.Y))+1)
}

// rasteriser is the working memory that turns paths into a mask.
type rasteriser struct {
	raster vector.Rasterizer
	mask   image.Alpha
}

var rasterisers = sync.Pool{New: func() any { return new(rasteriser) }}

// rasterise returns the mask of an area, good until the next call.
func (s *rasteriser) rasterise(paths []Path, place func(Point) Point, area image.Rectangle) *image.Alpha {
	size := area.Dx() * area.Dy()
	s.mask = image.Alpha{Pix: slices.Grow(s.mask.Pix[:0], size)[:size], Stride: area.Dx(), Rect: area}
	if area.Empty() {
		return &s.mask
	}
	s.raster.Reset(area.Dx(), area.Dy())
	s.raster.DrawOp = draw.Src
	for _, path := range paths {
		for i, p := range path {
			p = place(p)
			if x, y := float32(p.X-float64(area.Min.X)), float32(p.Y-float64(area.Min.Y)); i == 0 {
				s.raster.MoveTo(x, y)
			} else {
				s.raster.LineTo(x, y)
			}
		}
		s.raster.ClosePath()
	}
	s.raster.Draw(&s.mask, area, image.Opaque, image.Point{})
	return &s.mask
}

func newMask(paths []Path, place func(Point) Point) *image.Alpha {
	s := rasterisers.Get().(*rasteriser)
	defer rasterisers.Put(s)
	mask := *s.rasterise(paths, place, bounds(paths, place))
	mask.Pix = slices.Clone(mask.Pix)
	return &mask
}

var shapeMasks = newMaskCache[string]()
