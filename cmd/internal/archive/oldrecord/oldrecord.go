// Package oldrecord is a game that was played elsewhere, as a document. Nothing in it can be proved, so it has no
// chain, seed or checksum. The manual's page on records specifies the format.
package oldrecord

import (
	"bytes"
	"encoding/json"
	"fmt"
	"regexp"
	"time"

	"github.com/induna/induna/engine"
)

// Record is all that anyone may know of an old game. It has a History, or the Turns of a campaign, or only a result.
type Record struct {
	Club string `json:"club"`
	Name string `json:"name"`
	// Rules is empty for a campaign, and for a game that only its Title names.
	Rules string `json:"rules,omitempty"`
	// Title names the game in full. Board is the part of that which names a board, if it is not the usual one.
	Title string `json:"title"`
	Board string `json:"board,omitempty"`
	Event string `json:"event,omitempty"`
	// Source completes the sentence "It was imported from".
	Source string `json:"source"`
	// Started and Last are zero if they are not known. Only their years are known if YearOnly is true.
	Started  time.Time `json:"started,omitzero"`
	Last     time.Time `json:"last,omitzero"`
	YearOnly bool      `json:"year_only,omitempty"`
	// Players has each seat once, in order.
	Players []Player `json:"players"`
	// Status has no result if the game is unfinished. ContinuedAs names the game that has taken it up here, if any has.
	Status      engine.Status `json:"status"`
	ContinuedAs string        `json:"continued_as,omitempty"`
	// History is what the rules' engine.Historian restores.
	History json.RawMessage `json:"history,omitempty"`
	// A Campaign's Turns are those whose reports may be shown. There are none until it is over.
	Campaign bool  `json:"campaign,omitempty"`
	Turns    []int `json:"turns,omitempty"`
}

// Player is whoever last held a seat. The Name is empty if nobody knows who that was, and the Role if the side is not known.
type Player struct {
	Role engine.Role `json:"role,omitempty"`
	Name string      `json:"name,omitempty"`
	Won  bool        `json:"won,omitempty"`
	Drew bool        `json:"drew,omitempty"`
	// From names the turn at which they took over. Former are those who held the seat before, earliest first.
	From   string   `json:"from,omitempty"`
	Former []Player `json:"former,omitempty"`
}

const (
	lineType = "old game"
	format   = 2
)

// line is the only one that the file has.
type line struct {
	Type   string `json:"type"`
	Format int    `json:"format"`
	Record
}

// Bytes writes the record as a file. The same record always gives the same bytes.
func (r Record) Bytes() []byte {
	var text bytes.Buffer
	out := json.NewEncoder(&text)
	out.SetEscapeHTML(false)
	r.Status.WaitingFor = []engine.Role{}
	_ = out.Encode(line{Type: lineType, Format: format, Record: r}) // The history has been through JSON before.
	return text.Bytes()
}

var firstField = regexp.MustCompile(`^\x{feff}?\s*\{\s*"type"\s*:\s*"` + lineType + `"`)

// Resembles reports whether a text starts as an old game's record does.
func Resembles(text string) bool { return firstField.MatchString(text) }

// Read is the reverse of Bytes.
func Read(text string) (Record, error) {
	var l line
	if err := json.Unmarshal([]byte(text), &l); err != nil {
		return Record{}, fmt.Errorf("reading an old game's record: %w", err)
	}
	if l.Format > format {
		return Record{}, fmt.Errorf("this record has format %d, from a newer Induna; this one reads up to format %d", l.Format, format)
	}
	return l.Record, nil
}
