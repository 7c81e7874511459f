package store

import (
	"bytes"
	"encoding/binary"
	"encoding/json"
	"errors"
	"hash/crc32"
	"slices"
	"sync"

	jsonv2 "github.com/go-json-experiment/json"
	jsonv1 "github.com/go-json-experiment/json/v1"
	"github.com/klauspost/compress/zstd"
)

// A stored value is JSON, then any annexes, and a checksum. In some buckets all before the checksum is packed.

// annexed is a record with large fields that are kept beside its JSON, so that they need not be
// parsed or escaped. Each is a zero, which JSON never holds, its length and its bytes.
type annexed interface {
	// annexes may depend on the fields that are in the JSON.
	annexes() []*[]byte
}

// blob is a record that is only bytes.
type blob struct {
	Data []byte `json:"-"`
}

func (b *blob) annexes() []*[]byte { return []*[]byte{&b.Data} }

func annexesOf(record any) []*[]byte {
	if a, ok := record.(annexed); ok {
		return a.annexes()
	}
	return nil
}

func marshal[T any](record *T) ([]byte, error) {
	data, err := json.Marshal(record)
	for _, annex := range annexesOf(record) {
		data = slices.Grow(data, 1+binary.MaxVarintLen64+len(*annex)+crc32.Size)
		data = append(binary.AppendUvarint(append(data, 0), uint64(len(*annex))), *annex...)
	}
	return data, err
}

// onePass reads what encoding/json wrote, without checking all of it first: the checksum has.
var onePass = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

func unmarshal[T any](data []byte, record *T) error {
	text, _, _ := bytes.Cut(data, []byte{0})
	if err := jsonv2.Unmarshal(text, record, onePass); err != nil {
		return err
	}
	data = data[len(text):]
	for _, annex := range annexesOf(record) {
		size, n := binary.Uvarint(data[min(1, len(data)):])
		if n <= 0 || size > uint64(len(data)-1-n) {
			return errors.New("a part of it is missing")
		}
		*annex = append([]byte(nil), data[1+n:][:size]...)
		data = data[1+n+int(size):]
	}
	return nil
}

// packed is true of the buckets that hold most of a finished game. Personal text is
// never packed, so that a search of the file can show that it has been erased.
func (b bucket) packed() bool {
	return b == gamesBucket || b == journalBucket || b == checkpointsBucket
}

// appended is true of the large buckets whose keys come in order. A page that is left
// behind there is never added to, so it is filled, and not split down the middle.
func (b bucket) appended() bool { return b == sentBucket || b == resultsBucket || b == piecesBucket }

// These fail only for options that they do not know.
var (
	packer = sync.OnceValue(func() *zstd.Encoder {
		e, _ := zstd.NewWriter(nil, zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1), zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<20))
		return e
	})
	unpacker = sync.OnceValue(func() *zstd.Decoder {
		d, _ := zstd.NewReader(nil)
		return d
	})
)

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum follows every value. It covers the bucket and key too, so a record cannot pass for another.
func checksum(name bucket, k, data []byte) (sum uint32) {
	for _, part := range [][]byte{key(string(name)), k, data} {
		sum = crc32.Update(sum, castagnoli, part)
	}
	return sum
}

func whole(name bucket, k, stored []byte) (data []byte, ok bool) {
	end := len(stored) - crc32.Size
	if end < 0 {
		return nil, false
	}
	return stored[:end], binary.BigEndian.Uint32(stored[end:]) == checksum(name, k, stored[:end])
}
