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

// A stored value is JSON, then any raw fields, and then a checksum. In some buckets, all before the checksum is compressed.

// withRawFields is a record with large fields that are kept after its JSON, so that they need not be
// parsed or escaped. Each is stored as a zero, which JSON never holds, then its length, and then its bytes.
type withRawFields interface {
	// rawFields may depend on the fields that are in the JSON.
	rawFields() []*[]byte
}

// blob is a record that is only bytes.
type blob struct {
	Data []byte `json:"-"`
}

func (b *blob) rawFields() []*[]byte { return []*[]byte{&b.Data} }

func rawFieldsOf(record any) []*[]byte {
	if r, ok := record.(withRawFields); ok {
		return r.rawFields()
	}
	return nil
}

func marshal[T any](record *T) ([]byte, error) {
	data, err := json.Marshal(record)
	if err != nil {
		return nil, err
	}
	for _, field := range rawFieldsOf(record) {
		data = slices.Grow(data, 1+binary.MaxVarintLen64+len(*field)+crc32.Size)
		data = append(data, 0)
		data = binary.AppendUvarint(data, uint64(len(*field)))
		data = append(data, *field...)
	}
	return data, nil
}

// onePass reads what encoding/json wrote without validating all of it first, which the checksum makes needless.
var onePass = jsonv2.JoinOptions(jsonv1.DefaultOptionsV1(), jsonv1.ReportErrorsWithLegacySemantics(false))

var errRawFieldMissing = errors.New("a part of it is missing")

func unmarshal[T any](data []byte, record *T) error {
	text, _, _ := bytes.Cut(data, []byte{0})
	if err := jsonv2.Unmarshal(text, record, onePass); err != nil {
		return err
	}
	data = data[len(text):]
	for _, field := range rawFieldsOf(record) {
		if len(data) == 0 {
			return errRawFieldMissing
		}
		data = data[1:]
		size, n := binary.Uvarint(data)
		if n <= 0 || size > uint64(len(data)-n) {
			return errRawFieldMissing
		}
		data = data[n:]
		*field = append([]byte(nil), data[:size]...)
		data = data[size:]
	}
	return nil
}

// These constructors fail only for options that they do not know.
var (
	compressor = sync.OnceValue(func() *zstd.Encoder {
		encoder, _ := zstd.NewWriter(nil,
			zstd.WithEncoderLevel(zstd.SpeedFastest), zstd.WithEncoderConcurrency(1),
			zstd.WithEncoderCRC(false), zstd.WithWindowSize(1<<20))
		return encoder
	})
	decompressor = sync.OnceValue(func() *zstd.Decoder {
		decoder, _ := zstd.NewReader(nil)
		return decoder
	})
)

func compress(data []byte) []byte { return compressor().EncodeAll(data, nil) }

func decompress(data []byte) ([]byte, error) { return decompressor().DecodeAll(data, nil) }

var castagnoli = crc32.MakeTable(crc32.Castagnoli)

// checksum covers a value's bucket and key too, so that one record cannot pass for another.
func checksum(name bucket, k, data []byte) uint32 {
	var sum uint32
	for _, part := range [][]byte{key(string(name)), k, data} {
		sum = crc32.Update(sum, castagnoli, part)
	}
	return sum
}

// storedChecksum returns the one that ends a stored value, or 0 if there is no value.
func storedChecksum(stored []byte) uint32 {
	if len(stored) < crc32.Size {
		return 0
	}
	return binary.BigEndian.Uint32(stored[len(stored)-crc32.Size:])
}

// verify returns a stored value without its checksum, and reports whether the two agree.
func verify(name bucket, k, stored []byte) (data []byte, ok bool) {
	if len(stored) < crc32.Size {
		return nil, false
	}
	data = stored[:len(stored)-crc32.Size]
	return data, storedChecksum(stored) == checksum(name, k, data)
}
