// Package canvas draws anti-aliased shapes and text, and writes them as PNG.
// It draws straight into palette indexes, because a paletted picture is a third
// of the size of a full-colour one and several times quicker to compress.
//
// The same calls always give the same bytes. Its caches only save time, so a
// picture never depends on those drawn before it, which may be another player's.
package canvas

import (
	"encoding/binary"
	"image"
	"math"
)

// Canvas is a picture and a frame of coordinates on it. Copies share the
// picture, which only one goroutine may draw on at a time.
type Canvas struct {
	img     *image.Paletted
	palette *Palette
	origin  Point
	scale   float64
	// copyOf is nil unless the picture is a copy of a Blank.
	copyOf *blankCopy
}

// New returns a canvas covered in the palette's first ink, measured in pixels.
func New(width, height int, palette *Palette) Canvas {
	return Canvas{img: image.NewPaletted(image.Rect(0, 0, width, height), palette.colours), palette: palette, scale: 1}
}

// Frame returns the same picture, measured from origin in units of scale.
func (c Canvas) Frame(origin Point, scale float64) Canvas {
	c.origin = c.pixel(origin)
	c.scale *= scale
	return c
}

func (c Canvas) pixel(p Point) Point { return c.origin.Add(p.Mul(c.scale)) }

func (c Canvas) pixels(r Rect) image.Rectangle {
	from := c.pixel(r.Min)
	to := c.pixel(r.Max)
	return image.Rect(round(from.X), round(from.Y), round(to.X), round(to.Y)).Intersect(c.img.Rect)
}

// Box fills a rectangle, rounded to whole pixels so that its edges are crisp.
func (c Canvas) Box(ink Ink, r Rect) {
	area := c.pixels(r)
	if area.Empty() {
		return
	}
	c.touch(area)
	first := c.img.Pix[c.img.PixOffset(area.Min.X, area.Min.Y):][:area.Dx()]
	for x := range first {
		first[x] = uint8(ink)
	}
	for y := area.Min.Y + 1; y < area.Max.Y; y++ {
		copy(c.img.Pix[c.img.PixOffset(area.Min.X, y):], first)
	}
}

// Border fills the space between two rectangles.
func (c Canvas) Border(ink Ink, outer, inner Rect) {
	c.Box(ink, Rect{outer.Min, Pt(outer.Max.X, inner.Min.Y)})
	c.Box(ink, Rect{Pt(outer.Min.X, inner.Max.Y), outer.Max})
	c.Box(ink, Rect{outer.Min, Pt(inner.Min.X, outer.Max.Y)})
	c.Box(ink, Rect{Pt(inner.Max.X, outer.Min.Y), outer.Max})
}

// stamp paints through a mask moved by offset.
func (c Canvas) stamp(ink Ink, mask *image.Alpha, offset image.Point) {
	area := mask.Rect.Add(offset).Intersect(c.img.Rect)
	c.touch(area)
	blends := c.palette.blends[ink]()
	solid := uint64(ink) * 0x0101010101010101
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.img.Pix[c.img.PixOffset(area.Min.X, y):][:area.Dx()]
		covers := mask.Pix[mask.PixOffset(area.Min.X-offset.X, y-offset.Y):][:len(row)]
		// Most of a mask is clear or solid, so it is taken eight pixels at a time.
		for ; len(covers) >= 8; row, covers = row[8:], covers[8:] {
			switch binary.LittleEndian.Uint64(covers) {
			case 0:
			case math.MaxUint64:
				binary.LittleEndian.PutUint64(row, solid)
			default:
				blends.apply(row, covers[:8])
			}
		}
		blends.apply(row, covers)
	}
}

func round(x float64) int { return int(math.Floor(x + 0.5)) }
