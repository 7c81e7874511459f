package canvas

import (
	"strings"
	"sync"
	"unicode"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gobold"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomediumitalic"
	"golang.org/x/image/font/gofont/gosmallcaps"
	"golang.org/x/image/font/sfnt"
	"golang.org/x/image/math/fixed"
	"golang.org/x/text/unicode/norm"
)

// Face is one of the Go fonts.
type Face uint8

// The faces all have the same letters.
const (
	Plain Face = iota
	Bold
	Italic
	SmallCaps
)

// Missing stands for a letter that the fonts lack.
const Missing = '?'

// capHeight is the height of capitals and digits, in ems.
const capHeight = 0.73

var typefaces = [...]*typeface{
	Plain: {ttf: gomedium.TTF}, Bold: {ttf: gobold.TTF}, Italic: {ttf: gomediumitalic.TTF}, SmallCaps: {ttf: gosmallcaps.TTF},
}

type typeface struct {
	ttf []byte

	mu sync.Mutex
	// glyphs holds only letters that the font has, which bounds it.
	glyphs map[rune]*glyph
	font   *sfnt.Font
	buffer sfnt.Buffer
}

// glyph is a letter measured in ems, from the start of its baseline.
type glyph struct {
	outline []Path
	advance float64
}

// glyph returns nil if the face lacks the letter.
func (f Face) glyph(r rune) *glyph {
	t := typefaces[f]
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.font == nil {
		parsed, err := sfnt.Parse(t.ttf)
		if err != nil {
			panic(err) // The fonts are compiled in.
		}
		t.font = parsed
		t.glyphs = map[rune]*glyph{}
	}
	g := t.glyphs[r]
	if g == nil {
		g = t.load(r)
		if g != nil {
			t.glyphs[r] = g
		}
	}
	return g
}

func (t *typeface) load(r rune) *glyph {
	const em = fixed.Int26_6(2048)
	index, err := t.font.GlyphIndex(&t.buffer, r)
	if err != nil || index == 0 {
		return nil
	}
	advance, err := t.font.GlyphAdvance(&t.buffer, index, em, font.HintingNone)
	if err != nil {
		return nil
	}
	segments, err := t.font.LoadGlyph(&t.buffer, index, em, nil)
	if err != nil {
		return nil
	}
	g := &glyph{advance: float64(advance) / float64(em)}
	for _, s := range segments {
		arg := func(i int) Point { return Pt(float64(s.Args[i].X), float64(s.Args[i].Y)).Mul(1 / float64(em)) }
		if s.Op == sfnt.SegmentOpMoveTo {
			g.outline = append(g.outline, Path{arg(0)})
			continue
		}
		path := &g.outline[len(g.outline)-1]
		// TrueType has only lines and quadratic curves.
		if s.Op == sfnt.SegmentOpQuadTo {
			*path = path.bezier(4, (*path)[len(*path)-1], arg(0), arg(1))
		} else {
			*path = append(*path, arg(0))
		}
	}
	return g
}

// Printable respells text in letters that the fonts have. An accent that they
// lack is dropped, and any other letter becomes Missing.
func Printable(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.In(r, unicode.M, unicode.Cf) {
			return -1
		}
		if Plain.glyph(r) != nil {
			return r
		}
		if base := []rune(norm.NFKD.String(string(r)))[0]; Plain.glyph(base) != nil {
			return base
		}
		return Missing
	}, norm.NFC.String(text))
}
