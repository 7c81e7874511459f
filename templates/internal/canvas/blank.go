package canvas

import (
	"bytes"
	"image"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// Blank is a picture that many others start from. It is safe for concurrent use.
type Blank struct {
	sheet Canvas
	bands []func() band
	spare sync.Pool
}

// Blank takes over the picture, which must not be drawn on again.
func (c Canvas) Blank() *Blank {
	b := &Blank{sheet: c}
	for pixels := range slices.Chunk(c.img.Pix, bandRows*c.img.Stride) {
		compress := func() band { return newCompressor(flate.DefaultCompression).band(pixels, c.img.Stride) }
		b.bands = append(b.bands, sync.OnceValue(compress))
	}
	b.spare.New = func() any { return image.NewPaletted(c.img.Rect, c.img.Palette) }
	return b
}

// blankCopy is a copy of a blank. A band of it is filled in only when it is first drawn on.
type blankCopy struct {
	*Blank
	touched []bool
}

// Render returns the PNG of a copy that has been drawn on. The copy must not be kept.
func (b *Blank) Render(draw func(Canvas)) []byte { return b.render(draw, Canvas.PNG) }

// RenderSmall is a slower Render that makes a smaller file. It leaves out every row
// that one of the omitted rectangles crosses. They go from top to bottom, and do not overlap.
func (b *Blank) RenderSmall(draw func(Canvas), omitted ...Rect) []byte {
	return b.render(draw, func(c Canvas) []byte { return c.smallPNG(omitted) })
}

func (b *Blank) render(draw func(Canvas), encode func(Canvas) []byte) []byte {
	c := b.sheet
	c.img = b.spare.Get().(*image.Paletted)
	c.copyOf = &blankCopy{Blank: b, touched: make([]bool, len(b.bands))}
	defer b.spare.Put(c.img)
	draw(c)
	return encode(c)
}

// touch must come before an area is drawn on.
func (c Canvas) touch(area image.Rectangle) {
	if c.copyOf == nil || area.Empty() {
		return
	}
	size := bandRows * c.img.Stride
	for n := area.Min.Y / bandRows; n <= (area.Max.Y-1)/bandRows; n++ {
		if !c.copyOf.touched[n] {
			c.copyOf.touched[n] = true
			copy(c.img.Pix[n*size:min(len(c.img.Pix), (n+1)*size)], c.copyOf.sheet.img.Pix[n*size:])
		}
	}
}

// Marked reports whether a rectangle differs from the blank that the canvas is a copy of.
func (c Canvas) Marked(r Rect) bool {
	area := c.pixels(r)
	for y := area.Min.Y; y < area.Max.Y; y++ {
		from := c.img.PixOffset(area.Min.X, y)
		if c.copyOf.touched[y/bandRows] && !bytes.Equal(c.img.Pix[from:][:area.Dx()], c.copyOf.sheet.img.Pix[from:][:area.Dx()]) {
			return true
		}
	}
	return false
}

// Pixels is Render for a caller that wants the picture itself, and may keep it.
func (b *Blank) Pixels(draw func(Canvas)) *image.Paletted {
	c := b.sheet
	c.img = image.NewPaletted(c.img.Rect, c.img.Palette)
	c.copyOf = &blankCopy{Blank: b, touched: make([]bool, len(b.bands))}
	c.touch(c.img.Rect)
	draw(c)
	return c.img
}
