package engine

import (
	"crypto/sha256"
	"slices"
)

// Press is a message between seats. The journal keeps only its digest, so it can
// be withheld or erased.
type Press struct {
	To []Role `json:"to"`
	// Open press may be read by anyone.
	Open  bool     `json:"open,omitempty"`
	Lines []string `json:"lines"`
	Files []File   `json:"files,omitempty"`
	// Salt must not come from the seed, which once opened would let anyone test guesses at the words.
	Salt Digest `json:"salt"`
	// Author is who sent grey press, whose entry has no role. It is never published, so the digest leaves it out.
	Author Role `json:"author,omitempty"`
}

// File is one that a player attached for the others.
type File struct {
	Name      string `json:"name"`
	MediaType string `json:"media_type"`
	Size      int    `json:"size"`
	SHA256    Digest `json:"sha256"`
	// Data is left out wherever it is not needed.
	Data []byte `json:"data,omitempty"`
}

// Light returns the press without its files' data.
func (p Press) Light() Press {
	p.Files = slices.Clone(p.Files)
	for i := range p.Files {
		p.Files[i].Data = nil
	}
	return p
}

// Digest is what the journal keeps of the press.
func (p Press) Digest() Digest {
	p = p.Light()
	p.Author = Public
	return sha256.Sum256(canonical(p))
}
