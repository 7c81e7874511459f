// Package canvas draws anti-aliased shapes and text, and writes them as PNG.
// It draws straight into palette indexes, because a paletted picture is a third
// of the size of a full-colour one and several times quicker to compress.
package canvas

import (
	"bytes"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"math"
	"slices"
	"sync"

	"golang.org/x/image/vector"
)

// Canvas is a picture and a frame of coordinates on it. Copies share the
// picture, which only one goroutine may draw on at a time.
type Canvas struct {
	img     *image.Paletted
	palette *Palette
	origin  Point
	scale   float64
}

// New returns a canvas covered in the palette's first ink, measured in pixels.
func New(width, height int, palette *Palette) Canvas {
	return Canvas{img: image.NewPaletted(image.Rect(0, 0, width, height), palette.colours), palette: palette, scale: 1}
}

// Clone returns a canvas with its own copy of the picture.
func (c Canvas) Clone() Canvas {
	img := *c.img
	img.Pix = slices.Clone(img.Pix)
	c.img = &img
	return c
}

// Frame returns the same picture, measured from origin in units of scale.
func (c Canvas) Frame(origin Point, scale float64) Canvas {
	c.origin, c.scale = c.pixel(origin), c.scale*scale
	return c
}

func (c Canvas) pixel(p Point) Point { return c.origin.Add(p.Mul(c.scale)) }

// Box fills a rectangle, rounded to whole pixels so that its edges are crisp.
func (c Canvas) Box(ink Ink, r Rect) {
	from, to := c.pixel(r.Min), c.pixel(r.Max)
	area := image.Rect(round(from.X), round(from.Y), round(to.X), round(to.Y)).Intersect(c.img.Rect)
	if area.Empty() {
		return
	}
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

// Fill paints the inside of closed paths. One that winds the other way is a hole.
func (c Canvas) Fill(ink Ink, paths ...Path) {
	s := stencils.Get().(*stencil)
	defer stencils.Put(s)
	c.stamp(ink, s.cut(paths, c.pixel, c.img.Rect), image.Point{})
}

// stamp paints through a mask moved by offset.
func (c Canvas) stamp(ink Ink, mask *image.Alpha, offset image.Point) {
	area := mask.Rect.Add(offset).Intersect(c.img.Rect)
	blends := c.palette.blends[ink]()
	for y := area.Min.Y; y < area.Max.Y; y++ {
		row := c.img.Pix[c.img.PixOffset(area.Min.X, y):][:area.Dx()]
		for x, cover := range mask.Pix[mask.PixOffset(area.Min.X-offset.X, y-offset.Y):][:len(row)] {
			if cover != 0 {
				row[x] = blends[(int(cover)*shades+127)/255][row[x]]
			}
		}
	}
}

// stencil is the working memory that turns paths into a mask.
type stencil struct {
	raster vector.Rasterizer
	mask   image.Alpha
}

var stencils = sync.Pool{New: func() any { return new(stencil) }}

// cut returns a mask no larger than the paths need, good until the next cut.
func (s *stencil) cut(paths []Path, place func(Point) Point, limit image.Rectangle) *image.Alpha {
	var area image.Rectangle
	for _, path := range paths {
		for _, p := range path {
			p = place(p)
			x, y := int(math.Floor(p.X)), int(math.Floor(p.Y))
			area = area.Union(image.Rect(x, y, x+1, y+1))
		}
	}
	area = area.Intersect(limit)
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

// PNG encodes the picture.
func (c Canvas) PNG() ([]byte, error) {
	var out bytes.Buffer
	encoder := png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &encoderBuffers}
	if err := encoder.Encode(&out, c.img); err != nil {
		return nil, fmt.Errorf("encoding a picture: %w", err)
	}
	return out.Bytes(), nil
}

type bufferPool struct{ pool sync.Pool }

var encoderBuffers bufferPool

func (p *bufferPool) Get() *png.EncoderBuffer {
	buffer, _ := p.pool.Get().(*png.EncoderBuffer)
	return buffer
}

func (p *bufferPool) Put(buffer *png.EncoderBuffer) { p.pool.Put(buffer) }

func round(x float64) int { return int(math.Floor(x + 0.5)) }
