package quote

import (
	"slices"
	"strings"

	"github.com/induna/induna/mailer/internal/prose"
)

// Outlook and its like introduce a quotation with a block of From, Sent, To and Subject, in the sender's language.

// headerSigns are what a run of labelled lines has in common with a letter's header.
type headerSigns struct {
	fields int
	// These say whether any field had a label such as From, our own name, anyone's address, a time, and our subject.
	from, us, party, time, subject bool
}

// enough reports whether the lines are a header. The fewer the fields, the more they must show.
func (s headerSigns) enough() bool {
	if s.from && s.us && s.party {
		return true
	}
	conclusive := s.from && s.us || s.us && s.time || s.from && s.time && s.party
	confirmedSubject := s.subject && (s.from || s.us || s.party)
	if s.fields >= 2 && (conclusive || confirmedSubject) {
		return true
	}
	confirmedTime := s.time && (s.from || s.party || s.subject)
	return s.fields >= 3 && (confirmedTime || s.party && s.from)
}

// note weighs one field, and reports whether it is of a kind that may start a block.
func (s *headerSigns) note(p Parties, label, value string) bool {
	value = strings.ToLower(prose.UpTo(value, maxIntroductionBytes))
	from := slices.Contains(fromLabels, strings.ToLower(label))
	words := len(strings.Fields(value))
	party := prose.HasAddress(value) && (words == 1 || strings.ContainsAny(value, "<[("))
	us := (party || words <= 4) && p.namedIn(value)
	time := words <= 12 && prose.HasTime(value) && prose.HasDate(value)
	subject := p.Subject != "" && strings.HasSuffix(strings.TrimSuffix(value, ";"), p.Subject)
	s.from = s.from || from
	s.us = s.us || us
	s.party = s.party || party
	s.time = s.time || time
	s.subject = s.subject || subject
	// Press is labelled too, and may stand just above the block.
	plain := !strings.Contains(label, " ") && !prose.StartsAsOrder(label)
	onlyOurName := slices.Contains(p.Names, value) && !prose.StartsAsOrder(label)
	unmistakable := from || subject || onlyOurName || us && party
	return unmistakable || plain && (party || time || us)
}

// noteFirst is note for the first line of a block. In a table, the value of From stands on the next line.
func (s *headerSigns) noteFirst(p Parties, label, value string) bool {
	mayStart := s.note(p, label, value)
	return mayStart || value == "" && slices.Contains(fromLabels, strings.ToLower(label))
}

// headerBlock counts the lines of From, Sent, To and the like that start the lines, in any language.
func (p Parties) headerBlock(lines []textLine) int {
	const (
		mostLines  = 24
		mostFields = 8
	)
	var signs headerSigns
	var label string
	var labels []string
	end := 0
	gap := 0
	for i, l := range lines[:min(len(lines), mostLines)] {
		next, value, ok := prose.CutLabel(l.text)
		ok = ok && !l.quoted() && strings.Count(next, " ") < 3 && !slices.Contains(labels, next)
		if i == 0 && (!ok || !signs.noteFirst(p, next, value)) {
			return 0
		}
		switch {
		case ok:
			if i > 0 && signs.fields < mostFields && !signs.enough() {
				signs.note(p, next, value)
			}
			label = next
			labels = append(labels, next)
			end = i + 1
			gap = 0
			signs.fields++
			continue
		case l.text != "" && !l.quoted() && gap == 0 && signs.fields < mostFields:
			// A long value wraps, and a table puts the value under its label.
			signs.note(p, label, l.text)
		case l.text != "":
			gap = mostLines
		}
		gap++
		if gap > 2 {
			break
		}
	}
	if !signs.enough() {
		return 0
	}
	return end
}
