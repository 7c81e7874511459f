package canvas

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"math"
	"math/rand/v2"
	"testing"
)

const white Ink = 1

func blackCanvas() Canvas {
	return New(100, 100, NewPalette(color.RGBA{0, 0, 0, 255}, color.RGBA{255, 255, 255, 255}))
}

// measureWhite measures the white on a black canvas, through its PNG.
func measureWhite(t *testing.T, c Canvas) (area float64, bounds image.Rectangle) {
	t.Helper()
	img, err := png.Decode(bytes.NewReader(c.PNG()))
	if err != nil {
		t.Fatal(err)
	}
	for y := range 100 {
		for x := range 100 {
			if r, _, _, _ := img.At(x, y).RGBA(); r > 0 {
				area += float64(r) / 0xffff
				bounds = bounds.Union(image.Rect(x, y, x+1, y+1))
			}
		}
	}
	return area, bounds
}

func TestShapesCoverTheirArea(t *testing.T) {
	pen := Pen{Ink: white, Width: 4}
	for name, c := range map[string]struct {
		draw func(Canvas)
		want float64
	}{
		"box":          {func(c Canvas) { c.Box(white, XYWH(-10, 90, 30, 30)) }, 200},
		"framed box":   {func(c Canvas) { c.Frame(Pt(10, 10), 2).Frame(Pt(35, 0), 2).Box(white, XYWH(0, 0, 10, 1)) }, 80},
		"half pixels":  {func(c Canvas) { c.Fill(white, Line(10, 10, 60, 10, 60, 10.5, 10, 10.5)) }, 25},
		"circle":       {func(c Canvas) { c.Fill(white, Circle(Pt(50, 50), 30)) }, 900 * math.Pi},
		"at a corner":  {func(c Canvas) { c.Fill(white, Circle(Pt(0, 100), 30)) }, 225 * math.Pi},
		"off the edge": {func(c Canvas) { c.Fill(white, Circle(Pt(-50, 50), 30)); c.Text(Style{Size: 20}, Pt(200, 50), "x") }, 0},
		"bent line":    {func(c Canvas) { c.Stroke(pen, Line(10, 10, 60, 10, 60, 10, 60, 60)) }, 400 + 4*math.Pi},
		"crossing":     {func(c Canvas) { c.Stroke(pen, Line(-9, 50, 109, 50), Line(50, 109, 50, -9)) }, 800 - 16},
		"no line":      {func(c Canvas) { c.Stroke(pen, nil, Line(5, 5), Line(5, 5, 5, 5)) }, 0},
		"dashes":       {func(c Canvas) { c.Stroke(Pen{white, 4, []float64{10, 20}}, Line(10, 50, 90, 50)) }, 3 * (40 + 4*math.Pi)},
		"taper":        {func(c Canvas) { c.Fill(white, Ribbon(Line(0, 50, 100, 50), 0, 10)) }, 500},
		"on a copy":    {func(c Canvas) { c.Blank().Render(func(c Canvas) { c.Box(white, XYWH(0, 0, 9, 9)) }) }, 0},
	} {
		board := blackCanvas()
		c.draw(board)
		if got, _ := measureWhite(t, board); math.Abs(got-c.want) > 0.02*c.want {
			t.Errorf("%s covers %.1f pixels, want %.1f", name, got, c.want)
		}
	}
}

func TestAnArrowEndsWithItsPath(t *testing.T) {
	shaft, head := Arrow(Line(0, 0, 50, 0, 50, 50), Line(0, 0, -10, 5, -10, -5), 8)
	if shaft.Length() != 92 || head[0] != Pt(50, 50) || head[1] != Pt(45, 40) {
		t.Errorf("shaft %v, head %v", shaft, head)
	}
}

func TestTextIsFittedAlignedAndHaloed(t *testing.T) {
	const text = "HHHHHH"
	style := Style{Face: Bold, Size: 30, Ink: white, Align: Centre}.Fit(text, 60)
	plain := blackCanvas()
	haloed := blackCanvas()
	slanted := blackCanvas()
	plain.Text(style, Pt(50, 50), text)
	slanted.Slant(style, Pt(50, 50), Pt(0, 1), text)
	style.Halo = 3
	style.HaloInk = white
	haloed.Text(style, Pt(50, 50), text)

	_, bounds := measureWhite(t, plain)
	if !bounds.In(image.Rect(20, 42, 80, 58)) || bounds.Dx() < 56 {
		t.Errorf("the text covers %v", bounds)
	}
	if _, got := measureWhite(t, haloed); !bounds.Inset(-2).In(got) || !got.In(bounds.Inset(-4)) {
		t.Errorf("the halo covers %v around %v", got, bounds)
	}
	if _, got := measureWhite(t, slanted); !got.In(image.Rect(42, 20, 58, 80)) || got.Dy() < 56 {
		t.Errorf("upright text covers %v", got)
	}
}

func TestPrintable(t *testing.T) {
	for text, want := range map[string]string{
		"Rorke’s Drift": "Rorke’s Drift", "Колонна": "Колонна", "Wo\u0308od": "Wöod", "Ẩn": "An", "x\u0301": "x", "第2": "?2",
	} {
		if got := Printable(text); got != want {
			t.Errorf("Printable(%q) = %q, want %q", text, got, want)
		}
	}
}

// The standard decoder checks each chunk's CRC, and the Adler-32 of the whole.
func TestAPrintHasItsOwnPixelsAndNoEarlierOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 1))
	for _, size := range []image.Point{{1, 1}, {7, bandRows}, {300, bandRows + 1}, {5000, 3*bandRows - 1}} {
		sheet := New(size.X, size.Y, blackCanvas().palette)
		for i := range sheet.img.Pix {
			sheet.img.Pix[i] = uint8(2 + rng.IntN(3))
		}
		blank := sheet.Blank()
		for range 5 {
			want := bytes.Clone(sheet.img.Pix)
			spot := image.Pt(rng.IntN(size.X), rng.IntN(size.Y))
			want[spot.Y*size.X+spot.X] = uint8(white)
			img, err := png.Decode(bytes.NewReader(blank.Render(func(c Canvas) {
				box := XYWH(float64(spot.X), float64(spot.Y), 1, 1)
				c.Box(white, box)
				if !c.Marked(box.Inset(-9)) || c.Marked(XYWH(box.Max.X, 0, 99, 99)) {
					t.Errorf("the mark at %v is missed, or is found beside it", spot)
				}
			})))
			if err != nil || !bytes.Equal(img.(*image.Paletted).Pix, want) {
				t.Fatalf("a print of %v is wrong: %v", size, err)
			}
		}
	}
}

func TestACacheIsBoundedAndKeepsWhatIsInUse(t *testing.T) {
	cache := NewCache[int, int](3)
	drawn := 0
	for _, key := range []int{1, 2, 1, 3, 1, 4, 1, 2} {
		if got := cache.Get(key, func() int { drawn++; return -key }); got != -key {
			t.Errorf("%d gave %d", key, got)
		}
	}
	if drawn != 5 {
		t.Errorf("%d pictures were drawn, where only the second should be drawn twice", drawn)
	}
}

func TestTheMasksThatAreKeptAreBoundedInBytes(t *testing.T) {
	cache := newMaskCache[int]()
	for key := range 300 {
		cache.get(key, func() *image.Alpha { return image.NewAlpha(image.Rect(0, 0, 200, 200)) })
	}
	held := int64(0)
	for _, mask := range cache.recent.Values() {
		held += maskBytes(mask)
	}
	if held != cache.bytes.Load() || held > maxMaskBytes || held < maxMaskBytes/2 {
		t.Errorf("the cache holds %d bytes, and counts %d", held, cache.bytes.Load())
	}
}
