package layers

import (
	"image"
	"image/color"
	"slices"
)

const tileSide = 16

// tile is a square of palette indexes. Those that are alike are one in memory, so they are compared by address.
type tile [tileSide * tileSide]uint8

// mosaic is a picture's tiles, row by row.
type mosaic []*tile

func (m mosaic) differences(other mosaic) (n int) {
	for i := range m {
		if m[i] != other[i] {
			n++
		}
	}
	return n
}

// sheet is a size and a palette, with the tiles of all the pictures that have them.
type sheet struct {
	size    image.Point
	palette color.Palette
	tiles   map[tile]*tile
	// canvas is working memory for making layers.
	canvas *image.Paletted
}

func newSheet(img *image.Paletted) *sheet {
	return &sheet{size: img.Rect.Size(), palette: img.Palette, tiles: map[tile]*tile{}, canvas: image.NewPaletted(image.Rectangle{Max: img.Rect.Size()}, nil)}
}

func (s *sheet) fits(img *image.Paletted) bool {
	return s.size == img.Rect.Size() && slices.Equal(s.palette, img.Palette)
}

// area is the part of the sheet that a tile covers. Those at the right and the bottom may be cut short.
func (s *sheet) area(i int) image.Rectangle {
	across := tilesIn(s.size.X)
	corner := image.Pt(i%across, i/across).Mul(tileSide)
	return image.Rect(corner.X, corner.Y, min(corner.X+tileSide, s.size.X), min(corner.Y+tileSide, s.size.Y))
}

func tilesIn(pixels int) int { return (pixels + tileSide - 1) / tileSide }

func (s *sheet) intern(t tile) *tile {
	kept := s.tiles[t]
	if kept == nil {
		kept = new(t)
		s.tiles[t] = kept
	}
	return kept
}

// cut makes a picture into tiles. It is quicker given a picture that is much like it.
func (s *sheet) cut(img *image.Paletted, like mosaic) mosaic {
	m := make(mosaic, tilesIn(s.size.X)*tilesIn(s.size.Y))
	for i := range m {
		var t tile
		area := s.area(i)
		for y := range area.Dy() {
			copy(t[y*tileSide:][:area.Dx()], img.Pix[(area.Min.Y+y)*img.Stride+area.Min.X:])
		}
		if like != nil && *like[i] == t {
			m[i] = like[i]
		} else {
			m[i] = s.intern(t)
		}
	}
	return m
}

// commonest gives each pixel the colour that it has in most of some tiles.
func commonest(tiles []*tile) (common tile) {
	if most := prevailing(tiles); most != nil {
		return *most
	}
	var counts [256]int
	for at := range common {
		for _, t := range tiles {
			counts[t[at]]++
			if counts[t[at]] > counts[common[at]] {
				common[at] = t[at]
			}
		}
		for _, t := range tiles {
			counts[t[at]] = 0
		}
	}
	return common
}

// prevailing returns the one that more than half of some tiles are, if any is.
func prevailing(tiles []*tile) *tile {
	for _, candidate := range tiles[:(len(tiles)+1)/2] {
		n := 0
		for _, t := range tiles {
			if t == candidate {
				n++
			}
		}
		if 2*n > len(tiles) {
			return candidate
		}
	}
	return nil
}

// majority changes those pixels of a tile that it saves work to change once for all of some others.
func (s *sheet) majority(tiles []*tile, under *tile) *tile {
	if prevailing(tiles) == under {
		return under
	}
	common := commonest(tiles)
	for at, colour := range common {
		if colour == under[at] {
			continue
		}
		saved := -1
		for _, t := range tiles {
			switch t[at] {
			case colour:
				saved++
			case under[at]:
				saved--
			}
		}
		if saved <= 0 {
			common[at] = under[at]
		}
	}
	return s.intern(common)
}
