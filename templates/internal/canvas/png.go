package canvas

import (
	"bytes"
	"encoding/binary"
	"hash/adler32"
	"hash/crc32"
	"hash/maphash"
	"slices"
	"sync"

	"github.com/klauspost/compress/flate"
)

// This file writes PNG by hand because image/png must compress every row of every map. Here a picture is
// compressed in bands that stand alone, so that those which are as on the blank, or as in a recent
// map, cost nothing. docs/develop/measurements.md says what that saves.

// bandRows is how many rows are compressed together.
const bandRows = 24

// band is some rows as they go in a PNG.
type band struct {
	deflated []byte
	// size and sum are the length and Adler-32 of the rows before that.
	size int
	sum  uint32
}

// compressor is working memory for making bands.
type compressor struct {
	*flate.Writer
	rows []byte
}

func newCompressor(level int) *compressor {
	w, _ := flate.NewWriter(nil, level) // It refuses only an unknown level.
	return &compressor{Writer: w}
}

var quickCompressors = sync.Pool{New: func() any { return newCompressor(flate.BestSpeed) }}

// smallLevel is one short of the best, which would save another twentieth and take six times as long.
const smallLevel = 8

var smallCompressors = sync.Pool{New: func() any { return newCompressor(smallLevel) }}

var bandSeed = maphash.MakeSeed()

// bandKey has a hash in place of the pixels. Its seed is secret, so no two can be made to clash.
type bandKey struct {
	pixels uint64
	width  int
}

// recentBands spares the work where maps are alike: in their titles, and wherever nothing has moved.
var recentBands = NewCache[bandKey, band](500)

func (c *compressor) band(pixels []byte, width int) band {
	const unfiltered = 0
	c.rows = c.rows[:0]
	for row := range slices.Chunk(pixels, width) {
		c.rows = append(append(c.rows, unfiltered), row...)
	}
	var out bytes.Buffer
	c.Reset(&out)
	// A Buffer takes anything. Flush ends on a whole byte and leaves the stream open, so bands can be joined.
	_, _ = c.Write(c.rows)
	_ = c.Flush()
	return band{deflated: out.Bytes(), size: len(c.rows), sum: adler32.Checksum(c.rows)}
}

// sumWith extends the Adler-32 of all that comes before the band. RFC 1950 §8.2.
func (b band) sumWith(before uint32) uint32 {
	const prime = 65521
	low := uint64(before&0xffff) + prime - 1
	high := uint64(before >> 16)
	high += uint64(b.sum>>16) + low*uint64(b.size)
	low += uint64(b.sum & 0xffff)
	return uint32(high%prime<<16 | low%prime)
}

// PNG encodes the picture quickly.
func (c Canvas) PNG() []byte {
	quick := quickCompressors.Get().(*compressor)
	defer quickCompressors.Put(quick)
	width := c.img.Stride
	var bands []band
	for pixels := range slices.Chunk(c.img.Pix, bandRows*width) {
		var b band
		n := len(bands)
		if c.copyOf == nil || c.copyOf.touched[n] {
			b = recentBands.Get(bandKey{maphash.Bytes(bandSeed, pixels), width}, func() band { return quick.band(pixels, width) })
		} else {
			b = c.copyOf.bands[n]()
		}
		bands = append(bands, b)
	}
	return c.file(c.img.Rect.Dy(), bands...)
}

// smallPNG compresses the picture whole, and hard. That saves a fifth, and takes a few times as long.
func (c Canvas) smallPNG(omitted []Rect) []byte {
	thorough := smallCompressors.Get().(*compressor)
	defer smallCompressors.Put(thorough)
	c.touch(c.img.Rect)
	width := c.img.Stride
	var kept []byte
	from := 0
	for _, r := range omitted {
		if area := c.pixels(r); !area.Empty() {
			kept = append(kept, c.img.Pix[from*width:area.Min.Y*width]...)
			from = area.Max.Y
		}
	}
	kept = append(kept, c.img.Pix[from*width:]...)
	return c.file(len(kept)/width, thorough.band(kept, width))
}

// file joins the picture's bands. The format is RFC 2083's, and the data in it RFC 1950's.
func (c Canvas) file(height int, bands ...band) []byte {
	data := [][]byte{{0x78, 0x01}}
	sum := adler32.Checksum(nil)
	for _, b := range bands {
		data = append(data, b.deflated)
		sum = b.sumWith(sum)
	}
	emptyLastBlock := []byte{0x03, 0x00}
	data = append(data, binary.BigEndian.AppendUint32(emptyLastBlock, sum))

	const (
		bitsToAPixel = 8
		paletted     = 3
	)
	header := binary.BigEndian.AppendUint32(binary.BigEndian.AppendUint32(nil, uint32(c.img.Rect.Dx())), uint32(height))
	file := appendChunk([]byte("\x89PNG\r\n\x1a\n"), "IHDR", header, []byte{bitsToAPixel, paletted, 0, 0, 0})
	return appendChunk(appendChunk(appendChunk(file, "PLTE", c.palette.rgb), "IDAT", data...), "IEND")
}

func appendChunk(file []byte, kind string, parts ...[]byte) []byte {
	const framing = 12
	size := 0
	for _, part := range parts {
		size += len(part)
	}
	file = binary.BigEndian.AppendUint32(slices.Grow(file, size+2*framing), uint32(size))
	start := len(file)
	file = append(file, kind...)
	for _, part := range parts {
		file = append(file, part...)
	}
	return binary.BigEndian.AppendUint32(file, crc32.ChecksumIEEE(file[start:]))
}
