package dipmap

import (
	"image/color"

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
	// Each power has a livery for its units and a tint for its provinces.
	liveries
	tints    = liveries + powerCount
	inkCount = tints + powerCount

	powerCount = 7
)

func colours() []color.RGBA {
	hex := [inkCount]uint32{
		paper: 0xf7f0dc, land: 0xeee1bb, stone: 0xc9bc9f, hatching: 0x978868,
		sea: 0xc2d8d6, foam: 0xe4f0ec, seaLine: 0x5f8793, deepWater: 0x24505f,
		landLine: 0x7d6a48, sepia: 0x54401f, black: 0x17130f, white: 0xfffdf6, warningRed: 0xb3140c, flame: 0xffc233,
		liveries: 0xc93a22, 0x4d2a96, 0x62b0f5, 0x2e2b29, 0x1f8a66, 0xffffff, 0xf5c518,
		tints: 0xeda48c, 0xc5a5d2, 0x9fc9f7, 0xaeaaa3, 0x96d2aa, 0xfdfbf7, 0xf6de7e,
	}
	return canvas.Colours(hex[:])
}

func isPower(p diplomacy.Power) bool { return p >= diplomacy.Austria && p <= diplomacy.Turkey }

func livery(p diplomacy.Power) canvas.Ink {
	if !isPower(p) {
		return stone
	}
	return liveries + canvas.Ink(p-diplomacy.Austria)
}

func tint(p diplomacy.Power) canvas.Ink {
	if !isPower(p) {
		return land
	}
	return tints + canvas.Ink(p-diplomacy.Austria)
}

// lettering is the ink that shows best on a power's livery.
func lettering(p diplomacy.Power) canvas.Ink {
	if p == diplomacy.France || p == diplomacy.Russia || p == diplomacy.Turkey {
		return black
	}
	return white
}

func pen(ink canvas.Ink, width float64, dashes ...float64) canvas.Pen {
	return canvas.Pen{Ink: ink, Width: width, Dashes: dashes}
}

func bold(ink canvas.Ink, size float64, align canvas.Align) canvas.Style {
	return canvas.Style{Face: canvas.Bold, Size: size, Ink: ink, Align: align}
}
