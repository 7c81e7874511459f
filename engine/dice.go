package engine

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/binary"
	"encoding/hex"
	"fmt"
	"hash"
	"math/rand/v2"
	"strings"
)

// Digest is a 256-bit key, salt or hash, written in hexadecimal.
type Digest [sha256.Size]byte

func (d Digest) String() string { return hex.EncodeToString(d[:]) }

// MarshalText writes the digest in hexadecimal.
func (d Digest) MarshalText() ([]byte, error) { return hex.AppendEncode(nil, d[:]), nil }

// UnmarshalText reads 64 hexadecimal digits.
func (d *Digest) UnmarshalText(text []byte) error {
	if len(text) != hex.EncodedLen(len(d)) {
		return fmt.Errorf("a digest has 64 hexadecimal digits, not %d", len(text))
	}
	_, err := hex.Decode(d[:], text)
	return err
}

// Commitment is published ahead of a secret, so that it cannot be swapped later.
func (d Digest) Commitment() Digest { return sha256.Sum256(d[:]) }

// Sign returns the HMAC-SHA256 of a message under d.
func (d Digest) Sign(message string) Digest {
	mac := hmac.New(sha256.New, d[:])
	mac.Write([]byte(message))
	return Digest(mac.Sum(nil))
}

// Everything left to chance derives from a game's seed, under these labels.
// docs/dice.md specifies them.

func stepKey(seed Digest, step int) Digest { return seed.Sign(fmt.Sprintf("key %d", step)) }

func stepSalt(seed Digest, step int, role Role) Digest {
	return seed.Sign(fmt.Sprintf("salt %d %s", step, role))
}

func entrySalt(seed Digest, seq int, part string) Digest {
	return seed.Sign(fmt.Sprintf("entry %d %s", seq, part))
}

// Subkey opens one secret roll of a step, and no other.
func Subkey(seed Digest, step int, label string) Digest {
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
	width, span := 1, uint64(1)<<8
	if sides > 1<<8 {
		width, span = 4, 1<<32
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

// cup is the Dice of one step. It notes what was rolled, for the journal.
type cup struct {
	seed, orders Digest
	step         int
	stream       *Stream
	throws       []Throw
	secrets      []Secret
	openings     []Opening
	hidden       map[string]*Stream
}

func newCup(seed Digest, step int, orders Digest) *cup {
	return &cup{seed: seed, orders: orders, step: step, stream: NewStream(stepKey(seed, step), orders)}
}

func (c *cup) Roll(sides int) int {
	face := c.stream.Roll(sides)
	if n := len(c.throws); n == 0 || c.throws[n-1].Sides != sides {
		c.throws = append(c.throws, Throw{Sides: sides})
	}
	last := &c.throws[len(c.throws)-1]
	last.Faces = append(last.Faces, face)
	return face
}

func (c *cup) Secret(label string) Dice {
	if c.hidden == nil {
		c.hidden = map[string]*Stream{}
	}
	if c.hidden[label] == nil {
		key := Subkey(c.seed, c.step, label)
		c.hidden[label] = NewStream(key, c.orders)
		c.secrets = append(c.secrets, Secret{Label: label, Commitment: key.Commitment()})
	}
	return secretCup{c, c.hidden[label]}
}

func (c *cup) Pledge(label string, lines []string) Pledge {
	p := Pledge{Step: c.step, Label: label, Key: Subkey(c.seed, c.step, label), Orders: c.orders}
	if c.hidden[label] == nil {
		c.secrets = append(c.secrets, Secret{Label: label, Commitment: p.Key.Commitment(), Digest: p.Digest(lines)})
	}
	return p
}

func (c *cup) Open(o Opening) { c.openings = append(c.openings, o) }

func (c *cup) used() bool { return len(c.throws)+len(c.secrets)+len(c.openings) > 0 }

type secretCup struct {
	*cup
	own *Stream
}

func (s secretCup) Roll(sides int) int { return s.own.Roll(sides) }
