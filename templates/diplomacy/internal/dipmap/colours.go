package dipmap

import (
	"cmp"
	"fmt"
	"image/color"
	"math"
	"slices"
	"strings"
	"unicode"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/diplomacy"
	"github.com/induna/induna/engine/diplomacy/board"
	"github.com/induna/induna/templates/internal/canvas"
)

// colours are the inks and the letters by which one board's powers are told apart.
type colours struct {
	inks []color.RGBA
	// tags has two or three letters for each power, by its Index.
	tags           []string
	initialsDiffer bool
}

// uniform is a power's livery and tint.
type uniform struct{ livery, tint color.RGBA }

func uniformOf(livery, tint uint32) uniform {
	both := canvas.Colours([]uint32{livery, tint})
	return uniform{livery: both[0], tint: both[1]}
}

// customary are the uniforms that these powers have on any board, unless another has it first.
var customary = map[engine.Role]uniform{
	"austria": uniformOf(0xc93a22, 0xeda48c), "england": uniformOf(0x4d2a96, 0xc5a5d2), "france": uniformOf(0x62b0f5, 0x9fc9f7),
	"germany": uniformOf(0x2e2b29, 0xaeaaa3), "italy": uniformOf(0x1f8a66, 0x96d2aa), "russia": uniformOf(0xffffff, 0xfdfbf7),
	"turkey": uniformOf(0xf5c518, 0xf6de7e), "britain": uniformOf(0x4d2a96, 0xc5a5d2), "burgundy": uniformOf(0x8c1d40, 0xe3a0ae),
	"rome": uniformOf(0xc93a22, 0xeda48c), "carthage": uniformOf(0x4d2a96, 0xc5a5d2), "greece": uniformOf(0x62b0f5, 0x9fc9f7),
	"egypt": uniformOf(0xf5c518, 0xf6de7e), "persia": uniformOf(0x1f8a66, 0x96d2aa),
	"spain": uniformOf(0xe8761b, 0xf5bd86), "ukraine": uniformOf(0x6f8f14, 0xc4dc80), "poland": uniformOf(0xd6336c, 0xf2a9c8),
}

var boardColours = canvas.NewCache[engine.Digest, *colours](32)

func coloursOf(b *board.Board) *colours {
	return boardColours.Get(b.Digest(), func() *colours {
		c := &colours{inks: slices.Clone(commonColours), tags: tagsFor(b.Powers)}
		for _, u := range uniformsFor(b) {
			c.inks = append(c.inks, u.livery, u.tint)
		}
		// A neutral army is the colour of stone, and has no letters.
		if b.Neutral != nil {
			c.inks = append(c.inks, commonColours[stone], commonColours[land])
			c.tags = append(c.tags, "")
		}
		c.initialsDiffer = differ(c.tags[1:len(b.Powers)+1], func(tag string) string { return firstLetters(tag, 1) })
		return c
	})
}

// Tint gives the colour of a power's provinces as CSS has it.
func Tint(p *diplomacy.Power) string {
	tint := coloursOf(p.Board()).inks[tintOf(p)]
	return fmt.Sprintf("#%02x%02x%02x", tint.R, tint.G, tint.B)
}

func (c *colours) tag(p *diplomacy.Power) string { return c.tags[p.Index()] }

// lettering is the ink that shows best on a power's livery.
func (c *colours) lettering(p *diplomacy.Power) canvas.Ink {
	const light = 56
	if inLab(c.inks[liveryOf(p)])[0] > light {
		return black
	}
	return white
}

// uniformsFor takes as many as the board needs, each as unlike the rest as can be, and gives the most unlike to powers that are neighbours.
func uniformsFor(b *board.Board) []uniform {
	chosen := make([]uniform, len(b.Powers))
	var taken, spare []uniform
	var lacking []*diplomacy.Power
	// The powers of the standard board have first claim.
	isStandard := func(p *diplomacy.Power) int { return min(1, board.Standard().Power(string(p.Role())).Index()) }
	for _, p := range slices.SortedStableFunc(slices.Values(b.Powers), func(x, y *diplomacy.Power) int { return isStandard(y) - isStandard(x) }) {
		if u, known := customary[p.Role()]; known && !slices.Contains(taken, u) {
			chosen[p.Index()-1] = u
			taken = append(taken, u)
		} else {
			lacking = append(lacking, p)
		}
	}
	wardrobe := wardrobe()
	for range lacking {
		next := leastLike(wardrobe, slices.Concat(taken, spare))
		spare = append(spare, next)
	}
	for _, p := range lacking {
		var near []uniform
		for _, other := range powersNear(b, p) {
			if u := chosen[other.Index()-1]; u != (uniform{}) {
				near = append(near, u)
			}
		}
		next := leastLike(spare, near)
		chosen[p.Index()-1] = next
		spare = slices.DeleteFunc(spare, func(u uniform) bool { return u == next })
	}
	return chosen
}

// wardrobe lists many uniforms whose tints cannot be taken for bare land, the sea or fog.
func wardrobe() (all []uniform) {
	const hues, leastGap = 24, 15
	for _, look := range []struct{ chroma, least, wash float64 }{{0.66, 0.1, 0.58}, {0.42, 0.06, 0.6}, {0.45, 0.5, 0.42}, {0.8, 0.14, 0.5}} {
		for hue := range hues {
			var livery, tint [3]uint8
			for i := range livery {
				share := min(max(math.Abs(math.Mod(6*float64(hue)/hues+float64(6-2*i), 6)-3)-1, 0), 1)
				level := look.least + look.chroma*share
				livery[i] = uint8(255 * level)
				tint[i] = uint8(255 * (level + (0.97-level)*look.wash))
			}
			u := uniform{livery: color.RGBA{livery[0], livery[1], livery[2], 255}, tint: color.RGBA{tint[0], tint[1], tint[2], 255}}
			tooLike := func(ground canvas.Ink) bool { return gapInLab(u.tint, commonColours[ground]) < leastGap }
			if !slices.ContainsFunc([]canvas.Ink{land, sea, mist, seaMist, stone}, tooLike) {
				all = append(all, u)
			}
		}
	}
	return all
}

// leastLike returns the choice that is farthest from the nearest of some others. Of two that are about as far, it takes the less garish.
func leastLike(choices, others []uniform) (best uniform) {
	const farApart, ofGarishness = 75.0, 0.5
	most := math.Inf(-1)
	for _, u := range choices {
		gap := farApart
		for _, other := range others {
			gap = min(gap, 1.5*min(gapInLab(u.livery, other.livery), 1.5*gapInLab(u.tint, other.tint)))
		}
		tint := inLab(u.tint)
		gap -= ofGarishness * max(0, math.Hypot(tint[1], tint[2])-25)
		if gap > most {
			most = gap
			best = u
		}
	}
	return best
}

// powersNear lists those that start within two borders of one.
func powersNear(b *board.Board, power *diplomacy.Power) (near []*diplomacy.Power) {
	for _, centre := range b.Centres {
		if centre.FirstHolder() != power {
			continue
		}
		for _, next := range centre.Borders() {
			for _, p := range append(next.Borders(), next) {
				if other := p.FirstHolder(); other != nil && other != power && !slices.Contains(near, other) {
					near = append(near, other)
				}
			}
		}
	}
	return near
}

// inLab gives a colour in CIELAB, where equal distances look about equally great.
func inLab(c color.RGBA) [3]float64 {
	linear := func(channel uint8) float64 { return math.Pow((float64(channel)/255+0.055)/1.055, 2.4) }
	r := linear(c.R)
	g := linear(c.G)
	b := linear(c.B)
	x := math.Cbrt(0.434*r + 0.376*g + 0.190*b)
	y := math.Cbrt(0.213*r + 0.715*g + 0.072*b)
	z := math.Cbrt(0.018*r + 0.109*g + 0.873*b)
	return [3]float64{116*y - 16, 500 * (x - y), 200 * (y - z)}
}

func gapInLab(a, b color.RGBA) float64 {
	p := inLab(a)
	q := inLab(b)
	return math.Hypot(p[0]-q[0], math.Hypot(p[1]-q[1], p[2]-q[2]))
}

// tagsFor gives each power the start of its name, or its initials: two letters if those all differ, and otherwise three.
func tagsFor(powers []*diplomacy.Power) []string {
	var names []string
	for _, p := range powers {
		names = append(names, shortName(p))
	}
	length := 3
	if differ(names, func(name string) string { return firstLetters(name, 2) }) {
		length = 2
	}
	tags := []string{""}
	for i, name := range names {
		// If the third letter would be another power's too, any later one will do.
		tag := firstLetters(name, length)
		for _, last := range name[len(tag):] + fmt.Sprint(i%10) + "xyz0123456789abcdefghijklmnopqrstuvw" {
			if slices.Contains(tags, tag) {
				tag = firstLetters(name, 2) + string(last)
			}
		}
		tags = append(tags, tag)
	}
	return tags
}

// shortName is a power's name without its rank, as Kiev for the Principality of Kiev. Any later words count by their initials.
func shortName(p *diplomacy.Power) string {
	name := canvas.Printable(p.String())
	if _, after, ranked := strings.Cut(name, " of "); ranked {
		name = after
	}
	words := strings.FieldsFunc(strings.TrimPrefix(name, "The "), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) })
	short := ""
	for _, word := range words[:max(0, len(words)-1)] {
		short += firstLetters(word, 1)
	}
	short += cmp.Or(words[max(0, len(words)-1):]...)
	// One letter alone could be taken for A or F.
	if firstLetters(short, 1) == short {
		return short + string(p.Role()) + "x"
	}
	return short
}

func firstLetters(text string, n int) string {
	letters := []rune(text)
	return string(letters[:min(n, len(letters))])
}

func differ(names []string, by func(string) string) bool {
	seen := map[string]bool{}
	for _, name := range names {
		seen[by(name)] = true
	}
	return len(seen) == len(names)
}
