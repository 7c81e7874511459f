package canvas

import (
	"image"
)

// Align is the part of a line of text that stands at its position.
type Align float64

// The values are fractions of the line's width.
const (
	Left   Align = 0
	Centre Align = 0.5
	Right  Align = 1
)

// Style is a way to write.
type Style struct {
	Face  Face
	Size  float64
	Ink   Ink
	Align Align
	// Narrow is the fraction taken off the width of every letter.
	Narrow float64
	// Halo is the width of a rim of HaloInk, which keeps text clear of what is under it.
	Halo    float64
	HaloInk Ink
}

// maxNarrow is as far as letters can be narrowed and still be easy to read.
const maxNarrow = 0.26

func (s Style) glyph(r rune) *glyph {
	if g := s.Face.glyph(r); g != nil {
		return g
	}
	return s.Face.glyph(Missing)
}

// Width measures a line of text.
func (s Style) Width(text string) float64 {
	ems := 0.0
	for _, r := range text {
		ems += s.glyph(r).advance
	}
	return ems * s.Size * (1 - s.Narrow)
}

// Fit returns the style in which text is no wider than width: narrowed first,
// and then made smaller.
func (s Style) Fit(text string, width float64) Style {
	s.Narrow = 0
	if natural := s.Width(text); natural > width {
		s.Narrow = min(1-width/natural, maxNarrow)
		s.Size *= min(1, max(width, 0)/s.Width(text))
	}
	return s
}

// Text writes one line, with the middle of its capitals level with a point.
func (c Canvas) Text(s Style, at Point, text string) {
	start := c.pixel(at.Add(Pt(-s.Width(text)*float64(s.Align), s.Size*capHeight/2)))
	across := s.Size * (1 - s.Narrow) * c.scale
	down := s.Size * c.scale
	pass := func(ink Ink, halo float64) {
		x := start.X
		for _, r := range text {
			g := s.glyph(r)
			place := round(x * grain)
			key := maskKey{
				glyph: g, across: round(across * grain), down: round(down * grain),
				halo: round(halo * c.scale * grain), shift: place & (grain - 1),
			}
			c.stamp(ink, letterMasks.get(key, key.mask), image.Pt((place-key.shift)/grain, round(start.Y)))
			x += g.advance * across
		}
	}
	if s.Halo > 0 {
		pass(s.HaloInk, s.Halo)
	}
	pass(s.Ink, 0)
}

// Slant writes one line along a direction of length one. It is slower than Text.
func (c Canvas) Slant(s Style, at, along Point, text string) {
	var outline []Path
	x := -s.Width(text) * float64(s.Align)
	for _, r := range text {
		g := s.glyph(r)
		for _, path := range g.scaled(s.Size*(1-s.Narrow), s.Size, Pt(x, s.Size*capHeight/2)) {
			outline = append(outline, path.Placed(at, along))
		}
		x += g.advance * s.Size * (1 - s.Narrow)
	}
	if s.Halo > 0 {
		c.Fill(s.HaloInk, rim(outline, s.Halo)...)
	}
	c.Fill(s.Ink, outline...)
}

func (g *glyph) scaled(across, down float64, offset Point) []Path {
	outline := make([]Path, len(g.outline))
	for i, path := range g.outline {
		for _, p := range path {
			outline[i] = append(outline[i], Pt(p.X*across, p.Y*down).Add(offset))
		}
	}
	return outline
}

// rim covers everything within reach of an outline's edge.
func rim(outline []Path, reach float64) []Path {
	var pieces []Path
	for _, path := range outline {
		for i := 1; i < len(path); i++ {
			pieces = append(pieces, Ribbon(path[i-1:i+1], 2*reach, 2*reach))
		}
	}
	return pieces
}

// grain is how many parts of a pixel a maskKey counts in: a power of two.
const grain = 4

// maskKey is everything that decides a letter's pixels.
type maskKey struct {
	glyph                     *glyph
	across, down, halo, shift int
}

var letterMasks = newMaskCache[maskKey]()

func (k maskKey) mask() *image.Alpha {
	outline := k.glyph.scaled(float64(k.across), float64(k.down), Pt(float64(k.shift), 0))
	if k.halo > 0 {
		outline = rim(outline, float64(k.halo))
	}
	return newMask(outline, func(p Point) Point { return p.Mul(1.0 / grain) })
}
