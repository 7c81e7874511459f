package zulumap

import (
	"image/color"
	"sync"

	"github.com/induna/induna/templates/internal/canvas"
)

const (
	paper canvas.Ink = iota
	veld
	scrub
	natal
	natalHatch
	borderWash
	gridLine
	sepia
	valley
	water
	deepWater
	black
	white
	scarlet
	maroon
	stone
	flame
	shadow
	inkCount
)

func colours() []color.RGBA {
	hex := [inkCount]uint32{
		paper: 0xf7f0dc, veld: 0xefe2b9, scrub: 0xcdbc88,
		natal: 0xe6c9b4, natalHatch: 0xd8b49e, borderWash: 0xcf9486,
		gridLine: 0xa8936a, sepia: 0x54401f,
		valley: 0xd5d8ae, water: 0x8fc0dc, deepWater: 0x1f5584,
		black: 0x17130f, white: 0xfffdf6, scarlet: 0xcf3520, maroon: 0x6e1810,
		stone: 0xecd08a, flame: 0xffc233, shadow: 0x8c7b5a,
	}
	return canvas.Colours(hex[:])
}

var palette = sync.OnceValue(func() *canvas.Palette { return canvas.NewPalette(colours()...) })

var coarsePalette = sync.OnceValue(func() *canvas.Palette {
	const mixtures = 14
	return canvas.Smoothing{Shades: 2, Colours: int(inkCount) + mixtures}.Palette(colours()...)
})

func pen(ink canvas.Ink, width float64, dashes ...float64) canvas.Pen {
	return canvas.Pen{Ink: ink, Width: width, Dashes: dashes}
}

func bold(ink canvas.Ink, size float64, align canvas.Align) canvas.Style {
	return canvas.Style{Face: canvas.Bold, Size: size, Ink: ink, Align: align}
}

// write puts text in a width that it may not exceed.
func write(c canvas.Canvas, s canvas.Style, at canvas.Point, width float64, text string) {
	c.Text(s.Fit(text, width), at, text)
}
