package engine

import (
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"fmt"
)

// Digest is a 256-bit key, salt or hash, written in hexadecimal.
type Digest [sha256.Size]byte

// String is the digest in hexadecimal.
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

// Link returns the hash of an entry, from the hash that it follows and its own digest.
func Link(previous, body Digest) Digest { return sha256.Sum256(append(previous[:], body[:]...)) }
