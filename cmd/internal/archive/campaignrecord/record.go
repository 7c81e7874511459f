// Package campaignrecord is a campaign's public record: its file format, and the checks that anyone can make of it.
//
// A campaign's turns are worked out elsewhere, so nothing here replays one. A record proves that the journal was not
// rewritten, that each secret roll follows from the seed, and that a player's own files are those which were recorded.
// It holds digests, and never orders or reports. docs/reference/campaign-records.md specifies it.
package campaignrecord

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/campaign"
)

// format is that of all records since the first release's.
const format = 2

// Heading is a record's first line.
type Heading struct {
	Format int    `json:"format"`
	Rules  string `json:"rules"`
	Name   string `json:"name"`
	Title  string `json:"title"`
	Club   string `json:"club"`
	// Umpired is false if a program works it out.
	Umpired bool `json:"umpired"`
	Turn    int  `json:"turn"`
	// Entries counts the lines that follow, and Head is the hash of the last.
	Entries int           `json:"entries"`
	Head    engine.Digest `json:"head"`
	// Seed is set once the campaign is over.
	Seed *engine.Digest `json:"seed,omitempty"`
}

// Entry is a line after the first.
type Entry struct {
	campaign.Entry
	// Roll is set for a secret roll that has been opened.
	Roll *campaign.Roll `json:"roll,omitempty"`
}

// Record is all of one.
type Record struct {
	Heading
	Journal []Entry
}

// Result is how the campaign ended, or empty if it has not.
func (r Record) Result() string {
	if last := r.Journal[len(r.Journal)-1]; last.Kind == campaign.Ended {
		return last.Text
	}
	return ""
}

// Write writes the record as JSON Lines.
func (r Record) Write(w io.Writer) error {
	r.Format = format
	r.Rules = campaign.Rules
	out := json.NewEncoder(w)
	if err := out.Encode(r.Heading); err != nil {
		return err
	}
	for _, e := range r.Journal {
		if err := out.Encode(e); err != nil {
			return err
		}
	}
	return nil
}

// Resembles reports whether a file's first bytes are those of a campaign's record.
func Resembles(start []byte) bool {
	text, _, _ := transform.Bytes(unicode.BOMOverride(transform.Nop), start) // The last letter may be cut in two.
	return headingStart.Match(text)
}

var headingStart = regexp.MustCompile(`^\s*\{\s*"format":\s*\d+,\s*"rules":\s*"campaign"`)

// mostBytes is room for 1,000 seats and 2,000 turns.
const mostBytes = 400 << 20

// Read reads a record, and verifies it.
func Read(from io.Reader) (Record, error) {
	in := json.NewDecoder(io.LimitReader(transform.NewReader(from, unicode.BOMOverride(transform.Nop)), mostBytes))
	var r Record
	if err := in.Decode(&r.Heading); err != nil {
		return r, fmt.Errorf("reading the first line: %w", err)
	}
	if r.Format != format {
		return r, fmt.Errorf("it has format %d, and this Induna reads format %d", r.Format, format)
	}
	in.DisallowUnknownFields()
	for in.More() {
		var e Entry
		if err := in.Decode(&e); err != nil {
			return r, fmt.Errorf("reading entry %d: %w", len(r.Journal), err)
		}
		r.Journal = append(r.Journal, e)
	}
	return r, r.Verify()
}

// Verify checks the chain of hashes, the seed if it is open, and each roll that is.
func (r Record) Verify() error {
	if len(r.Journal) == 0 || len(r.Journal) != r.Entries {
		return fmt.Errorf("it should have %d entries and has %d, so it may have been cut short", r.Entries, len(r.Journal))
	}
	var head engine.Digest
	for seq, e := range r.Journal {
		head = e.HashAfter(head)
		if e.Seq != seq || e.Hash != head {
			return fmt.Errorf("entry %d does not match its hash", seq)
		}
		if err := r.verifyRoll(e); err != nil {
			return fmt.Errorf("the roll in entry %d %w", seq, err)
		}
	}
	first := r.Journal[0]
	switch {
	case head != r.Head:
		return errors.New("its last entry is not the one that its first line names")
	case first.Kind != campaign.Begun || first.Text != r.Name:
		return errors.New("its first entry does not begin a campaign of its name")
	case (r.Seed != nil) != (r.Journal[len(r.Journal)-1].Kind == campaign.Ended):
		return errors.New("its seed must be open if it has ended, and only then")
	case r.Seed != nil && r.Seed.Commitment() != first.Digest:
		return errors.New("its seed is not the one that was promised")
	}
	return nil
}

func (r Record) verifyRoll(e Entry) error {
	switch {
	case e.Roll == nil && e.Kind == campaign.Rolled && r.Seed != nil:
		return errors.New("has not been opened, though the campaign is over")
	case e.Roll == nil:
		return nil
	case e.Kind != campaign.Rolled || e.Roll.Digest() != e.Digest:
		return errors.New("is not the one that was recorded")
	case r.Seed != nil && e.Roll.Key != campaign.RollKey(*r.Seed, e.Seq):
		return errors.New("has a key that does not come from the seed")
	}
	again, err := campaign.NewRoll(e.Roll.Key, e.Roll.Words)
	if err != nil || again.Total != e.Roll.Total || !slices.Equal(again.Faces, e.Roll.Faces) {
		return errors.New("has dice that do not follow from its key")
	}
	return nil
}
