package engine

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"fmt"
	"hash"
	"math/rand/v2"
	"strings"
)

// Everything left to chance derives from a game's seed, under these labels.
// docs/reference/dice.md specifies them.

func stepKey(seed Digest, step int) Digest { return seed.Sign(fmt.Sprintf("key %d", step)) }

func stepSalt(seed Digest, step int, role Role) Digest {
	return seed.Sign(fmt.Sprintf("salt %d %s", step, role))
}

func entrySalt(seed Digest, seq int, part string) Digest {
	return seed.Sign(fmt.Sprintf("entry %d %s", seq, part))
}

// subkey opens one secret roll of a step, and no other.
func subkey(seed Digest, step int, label string) Digest {
	return seed.Sign(fmt.Sprintf("secret %d %s", step, label))
}

func botRand(seed Digest, role Role, decision int) *rand.Rand {
	return rand.New(rand.NewChaCha8(seed.Sign(fmt.Sprintf("bot %d %s", decision, role))))
}

// OrdersDigest stands for some orders, and gives nothing away to anyone without the salt.
func OrdersDigest(salt Digest, lines []string) Digest { return salt.Sign(strings.Join(lines, "\n")) }

// Stream is the dice that follow from a key and the digest of some orders.
type Stream struct {
	mac    hash.Hash
	input  [sha256.Size + 4]byte
	blocks uint32
	block  Digest
	unread []byte
}

// NewStream starts the dice for a key and a digest, as a report shows them.
func NewStream(key, orders Digest) *Stream {
	s := &Stream{mac: hmac.New(sha256.New, key[:])}
	copy(s.input[:], orders[:])
	return s
}

// Roll returns the next die, from 1 to sides.
func (s *Stream) Roll(sides int) int {
	width := 1
	span := uint64(1) << 8
	if sides > 1<<8 {
		width = 4
		span = 1 << 32
	}
	// Values past the last whole multiple of sides would favour low faces.
	limit := span - span%uint64(sides)
	for {
		var value uint64
		for range width {
			value = value<<8 | uint64(s.next())
		}
		if value < limit {
			return int(value%uint64(sides)) + 1
		}
	}
}

func (s *Stream) next() byte {
	if len(s.unread) == 0 {
		binary.BigEndian.PutUint32(s.input[sha256.Size:], s.blocks)
		s.blocks++
		s.mac.Reset()
		s.mac.Write(s.input[:])
		s.unread = s.mac.Sum(s.block[:0])
	}
	b := s.unread[0]
	s.unread = s.unread[1:]
	return b
}

// Throw is a run of dice with the same number of sides.
type Throw struct {
	Sides int   `json:"sides"`
	Faces []int `json:"faces"`
}
