package canvas

import (
	"image/color"
	"math"
	"slices"
	"sync"
)

// Ink is a colour's position in the list given to NewPalette.
type Ink uint8

const (
	paletteSize = 256
	// maxShades is the most steps of coverage that an edge has. More would cost
	// bytes and not be seen.
	maxShades = 6
)

// Smoothing is how smooth edges are. They take nearly all of a picture's bytes.
type Smoothing struct {
	// Shades is how many steps of coverage an edge has, and Colours how many inks and mixtures there are.
	Shades, Colours int
}

// blendTable gives the colour that results from each coverage of each colour.
type blendTable struct {
	shades  uint
	results [maxShades + 1][paletteSize]uint8
}

func (t *blendTable) apply(pixels, covers []uint8) {
	for x, cover := range covers {
		pixels[x] = t.results[(uint(cover)*t.shades+128)>>8][pixels[x]]
	}
}

// Palette is a set of inks and the mixtures that their edges need. It never
// changes, so a picture does not depend on what was drawn before it.
type Palette struct {
	colours color.Palette
	rgb     []byte
	blends  []func() *blendTable
}

// Colours reads opaque ones written as 0xRRGGBB.
func Colours(hex []uint32) []color.RGBA {
	all := make([]color.RGBA, len(hex))
	for i, h := range hex {
		all[i] = color.RGBA{uint8(h >> 16), uint8(h >> 8), uint8(h), 255}
	}
	return all
}

// NewPalette makes a palette of opaque inks. A few dozen leave room for smooth edges.
func NewPalette(inks ...color.RGBA) *Palette {
	return Smoothing{Shades: maxShades, Colours: paletteSize}.Palette(inks...)
}

// Palette makes one of opaque inks, with no more shades or colours than NewPalette's has.
func (f Smoothing) Palette(inks ...color.RGBA) *Palette {
	colours := f.withMixtures(inks)
	p := &Palette{}
	for _, c := range colours {
		p.colours = append(p.colours, c)
		p.rgb = append(p.rgb, c.R, c.G, c.B)
	}
	for _, ink := range inks {
		p.blends = append(p.blends, sync.OnceValue(func() *blendTable { return f.blendsOf(ink, colours) }))
	}
	return p
}

// withMixtures fills the palette, always taking the mixture of two inks that is
// worst served so far.
func (f Smoothing) withMixtures(inks []color.RGBA) []color.RGBA {
	var mixtures []color.RGBA
	for i, a := range inks {
		for _, b := range inks[:i] {
			for shade := 1; shade < f.Shades; shade++ {
				mixtures = append(mixtures, f.mix(a, b, shade))
			}
		}
	}
	gaps := make([]int, len(mixtures))
	for i, m := range mixtures {
		gaps[i] = difference(m, inks[nearest(m, inks)])
	}
	colours := slices.Clone(inks)
	for len(colours) < f.Colours && len(gaps) > 0 && slices.Max(gaps) > 0 {
		worst := mixtures[slices.Index(gaps, slices.Max(gaps))]
		colours = append(colours, worst)
		for i, m := range mixtures {
			gaps[i] = min(gaps[i], difference(m, worst))
		}
	}
	return colours
}

func (f Smoothing) blendsOf(ink color.RGBA, colours []color.RGBA) *blendTable {
	table := blendTable{shades: uint(f.Shades)}
	for shade := range f.Shades + 1 {
		for i, under := range colours {
			table.results[shade][i] = uint8(nearest(f.mix(under, ink, shade), colours))
		}
	}
	return &table
}

func (f Smoothing) mix(under, over color.RGBA, shade int) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8((int(a)*(f.Shades-shade) + int(b)*shade) / f.Shades) }
	return color.RGBA{channel(under.R, over.R), channel(under.G, over.G), channel(under.B, over.B), 255}
}

func nearest(want color.RGBA, colours []color.RGBA) int {
	best := 0
	least := math.MaxInt
	for i, c := range colours {
		if d := difference(want, c); d < least {
			best = i
			least = d
		}
	}
	return best
}

// difference weighs the channels roughly as the eye does.
func difference(a, b color.RGBA) int {
	r, g, bl := int(a.R)-int(b.R), int(a.G)-int(b.G), int(a.B)-int(b.B)
	return 3*r*r + 4*g*g + 2*bl*bl
}
