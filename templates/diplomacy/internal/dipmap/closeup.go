package dipmap

import (
	"bytes"
	"image"
	"image/png"
	"slices"
)

// These are the least that a close-up shows, and how far it reaches beyond its units, which is over a province.
const (
	closeUpWidth, closeUpHeight = 620, 520
	closeUpReach                = 220
)

// DrawCloseUp is Draw for only the part of the board that is around a chart's few units. It has no heading or legend.
func DrawCloseUp(c Chart) ([]byte, error) {
	var file bytes.Buffer
	err := png.Encode(&file, Pixels(c).SubImage(sheetOf(c.Board).closeUp(c)))
	return file.Bytes(), err
}

// closeUp returns the pixels of the whole map that a chart's close-up shows.
func (s *sheet) closeUp(c Chart) image.Rectangle {
	var box image.Rectangle
	units := slices.Concat(c.Units, c.Dislodged)
	for _, r := range c.Orders {
		if r.Unit.Exists() {
			units = append(units, r.Unit)
		}
	}
	for _, u := range units {
		p := s.spot(u.At, false)
		box = box.Union(image.Rect(int(p.X), int(p.Y), int(p.X)+1, int(p.Y)+1))
	}
	whole := image.Rect(0, 0, int(s.width), int(s.height))
	if box.Empty() {
		box = whole
	}
	size := image.Pt(max(closeUpWidth, box.Dx()+2*closeUpReach), max(closeUpHeight, box.Dy()+2*closeUpReach))
	corner := box.Min.Add(box.Max).Sub(size).Div(2)
	corner.X = max(0, min(corner.X, whole.Dx()-size.X))
	corner.Y = max(0, min(corner.Y, whole.Dy()-size.Y))
	shown := image.Rectangle{Min: corner, Max: corner.Add(size)}.Intersect(whole).Add(image.Pt(margin, boardTop))

	width := pixels(s.whole().Width())
	across := whole.Dx() + 2*margin
	return image.Rectangle{Min: shown.Min.Mul(width).Div(across), Max: shown.Max.Mul(width).Div(across)}
}
