package zuluwar

import "slices"

// maxBluff is how far a probe report may be off. Rule 6.3.
const maxBluff = 3

// probe turns over the markers in a square that a column has entered. Ruling 8.
func (s *state) probe(sq Square, march *March) {
	for range s.Host.removeDummies(sq) {
		march.Dummies = append(march.Dummies, sq)
	}
	march.Halted = s.Host.at(sq)
	if !march.Halted || slices.ContainsFunc(s.Last.Probes, func(p Probe) bool { return p.Square == sq }) {
		return
	}
	probe := Probe{Square: sq}
	for marker, at := range s.Host.Markers {
		if at == sq {
			bluff := max(-maxBluff, min(maxBluff, s.Choices.Bluffs[marker]))
			probe.Reports = append(probe.Reports, max(1, len(s.Host.under(marker))+bluff))
		}
	}
	// In the markers' own order, the reports would tell them apart. Ruling 4.
	slices.Sort(probe.Reports)
	s.Last.Probes = append(s.Last.Probes, probe)
}

// answerProbes makes the British choice in each probed square, and returns the
// columns that are to form redoubts. Rule 6.41, ruling 9.
func (s *state) answerProbes() (forming []int) {
	for n := range s.Last.Probes {
		probe := &s.Last.Probes[n]
		response := s.Choices.OnProbe
		if response == withdraw {
			if probe.To = s.britishRetreat(probe.Square); probe.To == offMap {
				response = formRedoubt
			}
		}
		probe.Response = response.String()
		switch response {
		case withdraw:
			s.withdrawBritish(probe.Square, probe.To)
		case formRedoubt:
			for i, c := range s.Columns {
				if c.Square == probe.Square {
					forming = append(forming, i)
				}
			}
		case standAndFight:
		}
	}
	return forming
}
