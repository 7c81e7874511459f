package layers

import (
	"encoding/binary"
	"image"
	"image/color"
	"math/bits"
	"slices"
)

// This file writes lossless WebP, as RFC 9649 specifies it, which Go's libraries only read. A layer is nearly empty,
// and WebP, unlike PNG, has cheap codes for long gaps and for copying from the row above.

const (
	// A pixel's green has its place in the palette, and the same code tells the lengths of copies.
	literals      = 256
	lengthCodes   = 24
	distanceCodes = 40
	longestCopy   = 4096
	// With fewer colours than this, pixels would have to be packed.
	fewestColours = 17
)

// neighbours are where the first codes for distances copy from, in pixels to the left and up.
var neighbours = []image.Point{
	{0, 1}, {1, 0}, {1, 1}, {-1, 1}, {0, 2}, {2, 0}, {1, 2}, {-1, 2}, {2, 1}, {-2, 1}, {2, 2}, {-2, 2}, {0, 3}, {3, 0}, {1, 3}, {-1, 3},
}

// phrase is one pixel, or a copy of some earlier ones.
type phrase struct {
	pixel uint8
	// length is 0 for one pixel. code tells the distance.
	length, code int
}

// webp encodes a picture whose rows have no gaps between them.
func webp(img *image.Paletted) []byte {
	const (
		signature      = 0x2f
		colourIndexing = 3
	)
	var w bitWriter
	w.write(signature, 8)
	w.write(img.Rect.Dx()-1, 14)
	w.write(img.Rect.Dy()-1, 14)
	w.write(1, 1) // Alpha is used.
	w.write(0, 3) // The version.
	w.write(1, 1) // A transform follows.
	w.write(colourIndexing, 2)
	w.writePalette(img.Palette)
	w.write(0, 3) // There is no other transform, no colour cache and one set of codes.
	w.writePhrases(phrases(img.Pix, img.Stride))

	data := w.finish()
	padding := len(data) % 2
	file := binary.LittleEndian.AppendUint32([]byte("RIFF"), uint32(len("WEBPVP8Lsize")+len(data)+padding))
	file = binary.LittleEndian.AppendUint32(append(file, "WEBPVP8L"...), uint32(len(data)))
	return slices.Concat(file, data, make([]byte, padding))
}

// writePalette writes each colour as its difference from the one before.
func (w *bitWriter) writePalette(palette color.Palette) {
	differences := make([][4]uint8, max(len(palette), fewestColours))
	var last color.NRGBA
	for i, entry := range palette {
		c := color.NRGBAModel.Convert(entry).(color.NRGBA)
		differences[i] = [4]uint8{c.G - last.G, c.R - last.R, c.B - last.B, c.A - last.A}
		last = c
	}
	w.write(len(differences)-1, 8)
	w.write(0, 1) // There is no colour cache.
	var codes [4]prefixCode
	for channel, size := range []int{literals + lengthCodes, literals, literals, literals} {
		counts := make([]int, size)
		for _, d := range differences {
			counts[d[channel]]++
		}
		codes[channel] = w.writeCode(counts)
	}
	w.writeCode(make([]int, distanceCodes))
	for _, d := range differences {
		for channel, code := range codes {
			w.writeSymbol(code, int(d[channel]))
		}
	}
}

func (w *bitWriter) writePhrases(all []phrase) {
	greenCounts := make([]int, literals+lengthCodes)
	distanceCounts := make([]int, distanceCodes)
	for _, p := range all {
		if p.length == 0 {
			greenCounts[p.pixel]++
			continue
		}
		greenCounts[literals+prefixed(p.length).symbol]++
		distanceCounts[prefixed(p.code).symbol]++
	}
	green := w.writeCode(greenCounts)
	const unusedChannels = 3
	for range unusedChannels {
		w.writeCode(make([]int, literals))
	}
	distances := w.writeCode(distanceCounts)
	for _, p := range all {
		if p.length == 0 {
			w.writeSymbol(green, int(p.pixel))
			continue
		}
		length := prefixed(p.length)
		w.writeSymbol(green, literals+length.symbol)
		w.write(length.extra, length.extraBits)
		distance := prefixed(p.code)
		w.writeSymbol(distances, distance.symbol)
		w.write(distance.extra, distance.extraBits)
	}
}

// number is a length or a distance as it is written.
type number struct{ symbol, extra, extraBits int }

func prefixed(value int) number {
	value--
	if value < 4 {
		return number{symbol: value}
	}
	extraBits := bits.Len(uint(value)) - 2
	return number{symbol: 2*extraBits + value>>extraBits, extra: value & (1<<extraBits - 1), extraBits: extraBits}
}

// phrases takes the longest copy from a neighbour at each point. To look farther off saves little more than it costs.
func phrases(pixels []uint8, width int) (all []phrase) {
	for at := 0; at < len(pixels); {
		best := phrase{pixel: pixels[at]}
		rest := pixels[at:min(at+longestCopy, len(pixels))]
		// A pixel takes about 4 bits and a copy 6, or more from a neighbour that is far down the list.
		mostSaved := 0
		for i, n := range neighbours {
			from := at - n.Y*width - n.X
			// The neighbours get dearer, so only a longer copy can be better.
			if from < 0 || from >= at || best.length == len(rest) || pixels[from+best.length] != rest[best.length] {
				continue
			}
			length := commonLength(rest, pixels[from:])
			if saved := 4*length - 6 - 2*prefixed(i+1).extraBits; saved > mostSaved {
				mostSaved = saved
				best = phrase{length: length, code: i + 1}
			}
		}
		all = append(all, best)
		at += max(1, best.length)
	}
	return all
}

// commonLength counts the pixels at the start of a that b, which is no shorter, starts with too.
func commonLength(a, b []uint8) (n int) {
	for n+8 <= len(a) && binary.LittleEndian.Uint64(a[n:]) == binary.LittleEndian.Uint64(b[n:]) {
		n += 8
	}
	for n < len(a) && a[n] == b[n] {
		n++
	}
	return n
}
