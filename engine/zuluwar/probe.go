package zuluwar

import (
	"slices"
	"strings"
)

// maxBluff is how far a probe report may be off. Rule 6.3.
const maxBluff = 3

// probe turns over the markers in a square that a column has entered. Ruling 8.
func (s *state) probe(sq Square, march *March) {
	for range s.Zulus.removeDummies(sq) {
		march.Dummies = append(march.Dummies, sq)
		s.recordSighting(Sighting{Kind: sawDummy, Square: sq})
	}
	march.Halted = s.Zulus.at(sq)
	if !march.Halted || slices.ContainsFunc(s.Last.Probes, func(p Probe) bool { return p.Square == sq }) {
		return
	}
	probe := Probe{Square: sq}
	for marker, at := range s.Zulus.Markers {
		if at == sq {
			bluff := s.ordersOf(Zulu).choose(topicBluff, s.sc.impiNames.All()[marker]).Bluff
			probe.Reports = append(probe.Reports, max(1, len(s.Zulus.under(marker))+bluff))
		}
	}
	// In the markers' own order, the reports would tell them apart. Ruling 4.
	slices.Sort(probe.Reports)
	s.Last.Probes = append(s.Last.Probes, probe)
	s.recordSighting(Sighting{Kind: sawProbe, Square: sq, Reports: probe.Reports})
}

// Reported is the ibuthos that all the square's markers claimed between them.
func (p Probe) Reported() int { return sum(p.Reports) }

// onProbe is what the standing orders say to a report. An order that leaves the
// number out passes it on to the next column's, and then to the general order.
func (s *state) onProbe(p Probe) keyword {
	for _, unit := range append(s.leaders(British, p.Square, true), "") {
		c, _ := s.ordersOf(British).own(topicProbe, unit)
		if i := slices.IndexFunc(c.Bands, func(b band) bool { return b.covers(p.Reported()) }); i >= 0 {
			return c.Bands[i].Do
		} else if c.Word != "" {
			return c.Word
		}
	}
	return usualWords[topicProbe]
}

// askAboutProbes stops the turn if any probe's answer is ASK.
func (s *state) askAboutProbes(digIn []int) bool {
	var asked []Square
	for _, p := range s.Last.Probes {
		if s.onProbe(p) == keyAsk {
			asked = append(asked, p.Square)
		}
	}
	if asked != nil {
		s.Pause = &pause{Question: Question{Kind: askProbe, Squares: asked}, DigIn: digIn}
	}
	return asked != nil
}

// answerProbes makes the British choice in each probed square, then forms the
// redoubts that were chosen or ordered. Rule 6.41, ruling 9.
func (s *state) answerProbes(given map[Square]answer, forming []int) {
	// All are decided first: a force that has withdrawn has no say in another square.
	answers := make([]answer, len(s.Last.Probes))
	for n, probe := range s.Last.Probes {
		answers[n] = given[probe.Square]
		if answers[n].do == "" {
			answers[n].do = s.onProbe(probe)
		}
	}
	for n, a := range answers {
		probe := &s.Last.Probes[n]
		var open []int
		for i, c := range s.Columns {
			if c.Square == probe.Square && c.Redoubt == 0 && !slices.Contains(forming, i) {
				open = append(open, i)
			}
		}
		if a.do == keyWithdraw {
			probe.To = s.retreat(British, probe.Square, a.way)
		}
		switch {
		case probe.To != offMap:
			s.withdrawBritish(probe.Square, probe.To)
		case a.do != keyFight || open == nil:
			a.do = keyRedoubt
			forming = append(forming, open...)
		}
		probe.Response = strings.ToLower(string(a.do))
	}
	s.placeRedoubts(forming)
}
