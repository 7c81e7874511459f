package layers

import (
	"bytes"
	"image/color"
	"image/png"
)

// whole makes a PNG file of a picture.
func (s *sheet) whole(shows mosaic) []byte {
	s.canvas.Palette = s.palette
	for i, t := range shows {
		area := s.area(i)
		for y := range area.Dy() {
			copy(s.canvas.Pix[s.canvas.PixOffset(area.Min.X, area.Min.Y+y):], t[y*tileSide:][:area.Dx()])
		}
	}
	var out bytes.Buffer
	_ = png.Encode(&out, s.canvas) // A Buffer takes anything, and the picture has a size and a palette.
	return out.Bytes()
}

// overlay makes a WebP file of a picture, which is transparent where it is the same as one under it.
func (s *sheet) overlay(shows, under mosaic) []byte {
	clear(s.canvas.Pix)
	s.canvas.Palette = color.Palette{color.Transparent}
	// places has each colour's place in the overlay's own palette, once it has been used.
	var places [MostColours]uint8
	for i, t := range shows {
		if t == under[i] {
			continue
		}
		area := s.area(i)
		for y := range area.Dy() {
			row := t[y*tileSide:][:area.Dx()]
			from, to := changed(row, under[i][y*tileSide:])
			out := s.canvas.Pix[s.canvas.PixOffset(area.Min.X, area.Min.Y+y):]
			for x := from; x < to; x++ {
				if places[row[x]] == 0 {
					places[row[x]] = uint8(len(s.canvas.Palette))
					s.canvas.Palette = append(s.canvas.Palette, s.palette[row[x]])
				}
				out[x] = places[row[x]]
			}
		}
	}
	return webp(s.canvas)
}

// changed returns the stretch of a tile's row that has all of its changes. Holes in it would cost more than they saved.
func changed(row, under []uint8) (from, to int) {
	from = commonLength(row, under)
	to = len(row)
	for to > from && row[to-1] == under[to-1] {
		to--
	}
	return from, to
}
