package zulumap

import (
	"math"
	"testing"

	"github.com/induna/induna/templates/internal/canvas"
)

// colourVisions weigh linear red, green and blue into lightness, roughly as each kind of sight does.
var colourVisions = map[string][3]float64{
	"greyscale":    {0.2126, 0.7152, 0.0722},
	"deuteranopia": {0.278, 0.667, 0.055},
	"protanopia":   {0.114, 0.783, 0.103},
}

// contrast is WCAG's ratio, from 1 to 21.
func contrast(eye [3]float64, a, b canvas.Ink) float64 {
	lightness := func(ink canvas.Ink) float64 {
		c := colours()[ink]
		sum := 0.05
		for i, channel := range []uint8{c.R, c.G, c.B} {
			sum += eye[i] * math.Pow((float64(channel)/255+0.055)/1.055, 2.4)
		}
		return sum
	}
	return max(lightness(a), lightness(b)) / min(lightness(a), lightness(b))
}

func TestNothingIsToldByHueAlone(t *testing.T) {
	for _, pair := range []struct {
		what    string
		a, b    canvas.Ink
		atLeast float64
	}{
		{"British and Zulu", scarlet, black, 2.5},
		{"impi and dummy", black, white, 7},
		{"column and reinforcement", scarlet, paper, 3},
		{"a column's name", white, scarlet, 4},
		{"a column in Natal", scarlet, natal, 2.5},
		{"a column in battle", scarlet, flame, 2.4},
		{"a redoubt's number", black, stone, 7},
		{"Natal and Zululand", natal, veld, 1.15},
		{"Natal's ruling", natalHatch, natal, 1.15},
		{"the border", maroon, borderWash, 3},
		{"river banks", deepWater, valley, 4.5},
		{"numbers in Natal", sepia, natal, 4.5},
		{"numbers in Zululand", sepia, veld, 4.5},
	} {
		for name, eye := range colourVisions {
			if got := contrast(eye, pair.a, pair.b); got < pair.atLeast {
				t.Errorf("%s: contrast %.2f in %s, want %.2f", pair.what, got, name, pair.atLeast)
			}
		}
	}
}
