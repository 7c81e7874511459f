package dipmap

import (
	"image/color"
	"math"
	"testing"

	"github.com/induna/induna/templates/internal/canvas"
)

// colourVisions turn linear red, green and blue into what each kind of sight makes of
// them, after Machado, Oliveira and Fernandes (2009).
var colourVisions = map[string][3][3]float64{
	"full colour":  {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}},
	"protanopia":   {{0.152, 1.053, -0.205}, {0.115, 0.786, 0.099}, {-0.004, -0.048, 1.052}},
	"deuteranopia": {{0.367, 0.861, -0.228}, {0.280, 0.673, 0.047}, {-0.012, 0.043, 0.969}},
	"tritanopia":   {{1.256, -0.077, -0.179}, {-0.078, 0.931, 0.148}, {0.005, 0.691, 0.304}},
}

func times(m [3][3]float64, v [3]float64) (product [3]float64) {
	for i, row := range m {
		product[i] = max(0, row[0]*v[0]+row[1]*v[1]+row[2]*v[2])
	}
	return product
}

// seen is an ink in CIE XYZ, with white at 1, 1, 1.
func seen(eye [3][3]float64, c color.RGBA) [3]float64 {
	linear := func(channel uint8) float64 { return math.Pow((float64(channel)/255+0.055)/1.055, 2.4) }
	return times([3][3]float64{{0.434, 0.376, 0.190}, {0.213, 0.715, 0.072}, {0.018, 0.109, 0.873}},
		times(eye, [3]float64{linear(c.R), linear(c.G), linear(c.B)}))
}

// difference is the distance in CIELAB, where 2 is about the least that can be noticed.
func difference(eye [3][3]float64, a, b canvas.Ink) float64 {
	var d [3]float64
	for i := range d {
		d[i] = math.Cbrt(seen(eye, usual().colours.inks[a])[i]) - math.Cbrt(seen(eye, usual().colours.inks[b])[i])
	}
	return math.Hypot(116*d[1], math.Hypot(500*(d[0]-d[1]), 200*(d[1]-d[2])))
}

// contrast is WCAG's ratio, from 1 to 21.
func contrast(eye [3][3]float64, a, b color.RGBA) float64 {
	ratio := (seen(eye, a)[1] + 0.05) / (seen(eye, b)[1] + 0.05)
	return max(ratio, 1/ratio)
}

func TestThePowersAreToldApart(t *testing.T) {
	for sight, eye := range colourVisions {
		for i, a := range standard.Powers {
			grounds := map[string]canvas.Ink{"neutral land": land, "the sea": sea}
			for _, b := range standard.Powers[:i] {
				grounds[b.String()] = tintOf(b)
				if got := difference(eye, liveryOf(a), liveryOf(b)); got < 20 {
					t.Errorf("%s: the units of %s and %s differ by %.1f", sight, a, b, got)
				}
			}
			for what, ground := range grounds {
				if got := difference(eye, tintOf(a), ground); got < 8 {
					t.Errorf("%s: the provinces of %s differ from %s by %.1f", sight, a, what, got)
				}
			}
		}
	}
}

func TestLettersStandOut(t *testing.T) {
	inks := usual().colours.inks
	pairs := [][2]canvas.Ink{{black, land}, {deepWater, sea}, {white, warningRed}, {black, mist}}
	for _, p := range standard.Powers {
		pairs = append(pairs, [2]canvas.Ink{usual().colours.lettering(p), liveryOf(p)}, [2]canvas.Ink{black, tintOf(p)}, [2]canvas.Ink{deepWater, tintOf(p)})
	}
	for sight, eye := range colourVisions {
		for _, pair := range pairs {
			if got := contrast(eye, inks[pair[0]], inks[pair[1]]); got < 3 {
				t.Errorf("%s: %v on %v has a contrast of %.2f", sight, inks[pair[0]], inks[pair[1]], got)
			}
		}
	}
}
