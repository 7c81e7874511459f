package logbook

import (
	"bufio"
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"encoding/base64"
	"encoding/binary"
	"encoding/json"
	"errors"
	"io"
	"sync"

	"github.com/klauspost/compress/gzip"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/store"
)

// Key seals and opens one club's pages.
type Key engine.Digest

func (k Key) cipher() cipher.AEAD {
	// Neither fails with a key of this length.
	block, _ := aes.NewCipher(k[:])
	aead, _ := cipher.NewGCMWithRandomNonce(block)
	return aead
}

// compressors are kept, since one takes longer to make than to use.
var compressors = sync.Pool{New: func() any { return gzip.NewWriter(nil) }}

// seal makes a page of some lines, and returns it before its base64. Their files follow the JSON as they
// are, each after its length, which is 0 for one that has no data. Format 1 had them inside the JSON.
func (k Key) seal(lines []store.LogLine) ([]byte, error) {
	light := make([]store.LogLine, len(lines))
	var contents [][]byte
	for i, line := range lines {
		light[i] = line.Light()
		for _, file := range line.Files() {
			contents = append(contents, file.Data)
		}
	}
	return k.sealValue(light, contents)
}

// sealValue encodes a value as JSON, adds some files, compresses all that with gzip and encrypts it with AES-GCM.
func (k Key) sealValue(value any, contents [][]byte) ([]byte, error) {
	var compressed bytes.Buffer
	size := 0
	for _, data := range contents {
		size += len(data)
	}
	// Most files do not shrink, and a buffer that grows by doubling would take twice their size.
	compressed.Grow(size + size/100 + 4<<10)
	w := compressors.Get().(*gzip.Writer)
	defer compressors.Put(w)
	defer w.Reset(nil) // The pool must not keep the page.
	w.Reset(&compressed)
	if err := json.NewEncoder(w).Encode(value); err != nil {
		return nil, err
	}
	for _, data := range contents {
		if _, err := w.Write(binary.AppendUvarint(nil, uint64(len(data)))); err != nil {
			return nil, err
		}
		if _, err := w.Write(data); err != nil {
			return nil, err
		}
	}
	if err := w.Close(); err != nil {
		return nil, err
	}
	return k.cipher().Seal(compressed.Bytes()[:0], nil, compressed.Bytes(), nil), nil
}

// open returns no lines for a page that is damaged, or another club's. What
// is then missing shows as a gap in a game's revisions.
func (k Key) open(page []byte) (lines []store.LogLine) {
	rest, ok := k.unseal(page, &lines)
	if !ok {
		return nil
	}
	for _, line := range lines {
		for _, file := range line.Files() {
			size, err := binary.ReadUvarint(rest)
			if errors.Is(err, io.EOF) {
				return lines
			}
			if err != nil {
				return nil
			}
			if size == 0 {
				continue
			}
			file.Data = make([]byte, size)
			if _, err := io.ReadFull(rest, file.Data); err != nil {
				return nil
			}
		}
	}
	return lines
}

// decrypt reports false for a page that this key did not seal as it is.
func (k Key) decrypt(page []byte) (compressed []byte, ok bool) {
	sealed, err := base64.StdEncoding.AppendDecode(nil, bytes.TrimSpace(page))
	if err != nil {
		return nil, false
	}
	compressed, err = k.cipher().Open(sealed[:0], nil, sealed, nil)
	return compressed, err == nil
}

// unseal reads a page's value, and returns what follows it.
func (k Key) unseal(page []byte, value any) (rest *bufio.Reader, ok bool) {
	compressed, ok := k.decrypt(page)
	if !ok {
		return nil, false
	}
	decompressed, err := gzip.NewReader(bytes.NewReader(compressed))
	if err != nil {
		return nil, false
	}
	rest = bufio.NewReader(decompressed)
	text, err := rest.ReadBytes('\n')
	return rest, err == nil && json.Unmarshal(text, value) == nil
}
