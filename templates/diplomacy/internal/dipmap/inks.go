package dipmap

import (
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/templates/internal/canvas"
)

const (
	paper canvas.Ink = iota
	land
	stone
	hatching
	sea
	foam
	seaLine
	deepWater
	landLine
	sepia
	black
	white
	warningRed
	flame
	mist
	seaMist
	// These are only for the edges of thin lines.
	paleHatching
	paleLandLine
	paleSeaLine
	// After these, each power has a livery for its units and a tint for its provinces.
	commonInks
)

var commonColours = canvas.Colours([]uint32{
	paper: 0xf7f0dc, land: 0xeee1bb, stone: 0xc9bc9f, hatching: 0x978868,
	sea: 0xc2d8d6, foam: 0xe4f0ec, seaLine: 0x5f8793, deepWater: 0x24505f,
	landLine: 0x7d6a48, sepia: 0x54401f, black: 0x17130f, white: 0xfffdf6, warningRed: 0xb3140c, flame: 0xffc233,
	mist: 0x978f84, seaMist: 0x8da3a5, paleHatching: 0xb0a284, paleLandLine: 0xb6a682, paleSeaLine: 0x90b0b4,
})

func liveryOf(p *diplomacy.Power) canvas.Ink {
	if p == nil {
		return stone
	}
	return commonInks + canvas.Ink(2*(p.Index()-1))
}

func tintOf(p *diplomacy.Power) canvas.Ink {
	if p == nil {
		return land
	}
	return liveryOf(p) + 1
}

func pen(ink canvas.Ink, width float64, dashes ...float64) canvas.Pen {
	return canvas.Pen{Ink: ink, Width: width, Dashes: dashes}
}

func bold(ink canvas.Ink, size float64, align canvas.Align) canvas.Style {
	return canvas.Style{Face: canvas.Bold, Size: size, Ink: ink, Align: align}
}
