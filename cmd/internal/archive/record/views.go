package record

import (
	"bytes"
	"regexp"
	"slices"

	"github.com/induna/induna/engine"
)

// Redacted returns the record with no addresses, reply keys, private press, authors of grey press
// or players who are still anonymous. A running game's seeds and hidden orders are still in it.
func (r Record) Redacted() Record {
	r.Custody = nil
	r.Entries = slices.Clone(r.Entries)
	for i, e := range r.Entries {
		r.Entries[i].Press = published(e.Press)
	}
	grey := r.Grey
	r.Grey = nil
	for _, p := range grey {
		if open := published(&p); open != nil {
			r.Grey = append(r.Grey, *open)
		}
	}
	if r.Masked() {
		r.Players = slices.Clone(r.Players)
		for i, p := range r.Players {
			r.Players[i] = Player{Role: p.Role}
		}
	}
	return r
}

// published returns as much of some press as anyone may read, which may be nothing.
func published(p *engine.Press) *engine.Press {
	// Format 1 took every file for open.
	unfit := func(f engine.File) bool { return !Publishable(f.Name, f.Data) }
	if p == nil || !p.Open || slices.ContainsFunc(p.Files, unfit) {
		return nil
	}
	open := *p
	open.Origin = engine.Origin{}
	return &open
}

// Light returns the record without its files' data.
func (r Record) Light() Record {
	r.Entries = slices.Clone(r.Entries)
	for i, e := range r.Entries {
		if e.Press != nil {
			r.Entries[i].Press = new(e.Press.Light())
		}
	}
	return r
}

// WithoutFiles returns the record with no word of any file, as the public knows a running game.
func (r Record) WithoutFiles() Record {
	r.Entries = slices.Clone(r.Entries)
	for i, e := range r.Entries {
		if e.Press != nil && e.Press.Files != nil {
			r.Entries[i].Press = nil
		}
	}
	return r
}

// GreyPress lists all of it by the step that it came before, with or without an entry.
func (r Record) GreyPress() map[int][]engine.Press {
	grey := map[int][]engine.Press{}
	step := 0
	for _, e := range r.Entries {
		switch {
		case e.Proof != nil:
			step = e.Proof.Step
		case e.Grey() && e.Press != nil && e.Press.Step == 0:
			// Format 1 journalled it as it came.
			grey[step+1] = append(grey[step+1], *e.Press)
		case e.Grey() && e.Press != nil:
			grey[e.Press.Step] = append(grey[e.Press.Step], *e.Press)
		}
	}
	for _, p := range r.Grey {
		grey[p.Step] = append(grey[p.Step], p)
	}
	return grey
}

// Grey reports whether the entry is of grey press.
func (e Entry) Grey() bool { return e.Kind == engine.ActPress && e.Role == engine.Public }

// For cuts a Private record down to what a role, or the public, may have.
func (r Record) For(role engine.Role) Record {
	r = r.Redacted()
	if r.Status.Over() {
		return r.whole()
	}
	known := Record{
		View: Seat, As: role, Club: r.Club, Name: r.Name, Setup: r.Setup,
		Players: r.Players, Anonymous: r.Anonymous, Status: r.Status.KnownTo(role),
	}
	if role == engine.Public {
		known.View = Public
		r = r.WithoutFiles()
	}
	grey := r.GreyPress()
	for _, e := range r.Entries {
		if !e.Known(role) || e.Grey() {
			continue
		}
		known.Entries = append(known.Entries, r.entryFor(e, role))
		if e.Proof == nil {
			continue
		}
		for _, p := range grey[e.Proof.Step+1] {
			known.Entries = append(known.Entries, Entry{Entry: engine.Entry{Kind: engine.ActPress, At: e.At}, Press: &p})
		}
	}
	if role == engine.Public {
		known.withholdAddresses()
	}
	return known
}

// whole is a finished game's record.
func (r Record) whole() Record {
	r.View = Whole
	r.Grey = nil
	for i, e := range r.Entries {
		// Format 1 journalled grey press as it came, and its author's other doings straight after.
		journalledAtOnce := e.Grey() && e.Press != nil && e.Press.Step == 0
		if journalledAtOnce && r.precedesSignedEntry(i) {
			r.Entries[i].Press = nil
		}
	}
	r.withholdAddresses()
	return r
}

// precedesSignedEntry reports whether the next entry that is not grey press names a role, who would be taken for its
// author.
func (r Record) precedesSignedEntry(seq int) bool {
	next := slices.IndexFunc(r.Entries[seq:], func(e Entry) bool { return !e.Grey() })
	return next >= 0 && r.Entries[seq+next].Role != engine.Public
}

// withholdAddresses takes out the orders and events that hold one. Only games begun under format 1 have any.
func (r Record) withholdAddresses() {
	for i, e := range r.Entries {
		if slices.ContainsFunc(e.Orders, engine.HoldsAddress) || slices.ContainsFunc(e.Events, holdsAddress) {
			r.Entries[i].Entry = e.Withhold()
		}
	}
}

func holdsAddress(event engine.Recorded) bool {
	// The letters of an escape such as \u003c are no part of an address.
	return bytes.Contains(event.Detail, []byte("@")) && engine.HoldsAddress(jsonEscape.ReplaceAllString(string(event.Detail), " "))
}

var jsonEscape = regexp.MustCompile(`\\(u....|.)`)

// entryFor is an entry of a running game, as a role may know it.
func (r Record) entryFor(e Entry, role engine.Role) Entry {
	// An aside's number and hash would show how many others there were.
	shown := Entry{Entry: engine.Entry{Kind: e.Kind, Role: e.Role, At: e.At}, Press: e.Press, For: e.For}
	if e.Proof != nil {
		shown.Entry = e.Entry
	}
	shown.Seq = 0
	shown.Orders = nil
	shown.Events = e.KnownTo(role)
	if role != engine.Public && role == e.Role {
		shown.Orders = e.Orders
		shown.Salt = e.Entry.Salt(r.Seeds)
	} else if e.ByHost() || e.Kind == engine.ActEnter {
		shown.Orders = e.Orders
	}
	return shown
}

// ByHost reports whether the entry records the host's look at the game or a command of the host's, which its one
// order names.
func (e Entry) ByHost() bool { return e.Kind == engine.ActLook || e.Kind == engine.ActHost }

// Known reports whether a role may know that an entry was made, while the game runs.
func (e Entry) Known(role engine.Role) bool {
	own := role != engine.Public && role == e.Role
	switch e.Kind {
	case engine.ActPress:
		return e.Press != nil && e.Press.Kind == "" && (own || MayRead(role, *e.Press))
	case engine.ActOfferDraw, engine.ActRefuseDraw:
		return role != engine.Public
	case engine.ActResign, engine.ActForfeit, engine.ActRuling, engine.ActReplace,
		engine.ActStandIn, engine.ActReturn, engine.ActLook, engine.ActHost,
		engine.ActEnter, engine.ActCorrect:
		return true
	default:
		return e.Proof != nil || own || role == engine.Umpire
	}
}

// MayRead reports whether some press is open, was sent to a role, or is its own grey press.
func MayRead(role engine.Role, p engine.Press) bool {
	return p.Open || role != engine.Public && role == p.Author || slices.Contains(p.To, role)
}
