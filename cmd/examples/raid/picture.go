package raid

import (
	"bytes"
	"errors"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"github.com/induna/induna/engine"
)

// kraalSize is the width and height of each kraal's part of the picture, in pixels.
const kraalSize = 100

var (
	grass  = color.RGBA{R: 0xe8, G: 0xdc, B: 0xb0, A: 0xff}
	fence  = color.RGBA{R: 0x6b, G: 0x4a, B: 0x2b, A: 0xff}
	cattle = color.RGBA{R: 0x27, G: 0x22, B: 0x1b, A: 0xff}
)

// drawKraals shows the kraals from left to right, with the herd in one of them if the reader knows which.
func drawKraals(known engine.View) ([]byte, error) {
	v, ok := known.(view)
	if !ok {
		return nil, errors.New("this is not a view of Cattle Raid")
	}
	picture := image.NewPaletted(image.Rect(0, 0, kraals*kraalSize, kraalSize), color.Palette{grass, fence, cattle})
	fill := func(area image.Rectangle, c color.Color) {
		draw.Draw(picture, area, image.NewUniform(c), image.Point{}, draw.Src)
	}
	for kraal := 1; kraal <= kraals; kraal++ {
		square := image.Rect((kraal-1)*kraalSize, 0, kraal*kraalSize, kraalSize)
		fill(square.Inset(10), fence)
		fill(square.Inset(15), grass)
		if kraal == v.Kraal {
			fill(square.Inset(35), cattle)
		}
	}
	var file bytes.Buffer
	err := png.Encode(&file, picture)
	return file.Bytes(), err
}
