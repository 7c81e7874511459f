package layers

import (
	"bytes"
	"image"
	"image/color"
	"image/draw"
	_ "image/png"
	"math/rand/v2"
	"slices"
	"testing"

	_ "golang.org/x/image/webp"
)

// flatten lays a stack's files one over another, as a browser does.
func flatten(t *testing.T, l *Layer) *image.RGBA {
	img, _, err := image.Decode(bytes.NewReader(l.Data))
	if err != nil {
		t.Fatal(err)
	}
	whole := image.NewRGBA(img.Bounds())
	if l.Under != nil {
		whole = flatten(t, l.Under)
	}
	draw.Draw(whole, whole.Rect, img, image.Point{}, draw.Over)
	return whole
}

// film returns pictures in each of which a few patches, plain or speckled, have changed.
func film(random *rand.Rand, frames, width, height, colours int) (all []*image.Paletted) {
	var palette color.Palette
	for i := range colours {
		palette = append(palette, color.RGBA{uint8(i), uint8(random.Uint32()), uint8(random.Uint32()), 255})
	}
	img := image.NewPaletted(image.Rect(0, 0, width, height), palette)
	for range frames {
		img = &image.Paletted{Pix: slices.Clone(img.Pix), Stride: img.Stride, Rect: img.Rect, Palette: palette}
		for range random.IntN(4) {
			patch := image.Rect(random.IntN(width), random.IntN(height), random.IntN(width+1), random.IntN(height+1))
			shades := 1 + random.IntN(colours)
			for y := patch.Min.Y; y < patch.Max.Y; y++ {
				for x := patch.Min.X; x < patch.Max.X; x++ {
					img.SetColorIndex(x, y, uint8(colours-1-random.IntN(1+random.IntN(shades))))
				}
			}
		}
		all = append(all, img)
	}
	return all
}

func TestAStackGivesBackEveryPixel(t *testing.T) {
	for seed := range uint64(40) {
		random := rand.New(rand.NewPCG(seed, 1))
		width := []int{1, 2, 16, 50, 131}[seed%5]
		pictures := film(random, 1+random.IntN(45), width, 1+random.IntN(90), []int{1, 2, 40, MostColours}[seed%4])
		backwards := slices.Clone(pictures)
		slices.Reverse(backwards)
		var album Album
		originals := map[*Picture]*image.Paletted{}
		for n, series := range [][]*image.Paletted{pictures, pictures, backwards, film(random, 3, 20, 20, 5)} {
			for _, img := range series {
				originals[album.Add(string(rune('a'+n%3)), img)] = img
			}
		}
		album.Split()
		for picture, img := range originals {
			want := image.NewRGBA(img.Rect)
			draw.Draw(want, want.Rect, img, image.Point{}, draw.Src)
			if !bytes.Equal(flatten(t, picture.Top).Pix, want.Pix) {
				t.Fatalf("seed %d: a picture of %v came back changed", seed, img.Rect.Size())
			}
		}
	}
}

func TestANewPictureLeavesEarlierRunsAlone(t *testing.T) {
	pictures := film(rand.New(rand.NewPCG(1, 1)), 40, 64, 64, 9)
	files := func(count int) (all [][]byte) {
		var album Album
		var added []*Picture
		for _, img := range pictures[:count] {
			added = append(added, album.Add("map", img))
		}
		album.Split()
		for _, picture := range added[:36] {
			for l := picture.Top; l != nil; l = l.Under {
				all = append(all, l.Data)
			}
		}
		return all
	}
	if !slices.EqualFunc(files(37), files(40), bytes.Equal) {
		t.Error("earlier layers changed")
	}
}

func TestNoCodeIsTooLong(t *testing.T) {
	counts := []int{1, 1}
	for len(counts) < 30 {
		counts = append(counts, counts[len(counts)-1]+counts[len(counts)-2])
	}
	filled := 0
	for _, width := range codeWidths(counts, 15) {
		filled += 1 << (15 - width)
	}
	if filled != 1<<15 {
		t.Errorf("the codes fill %d of %d", filled, 1<<15)
	}
}
