package templates

import "time"

// Earlier is a letter that goes inside a later one, without the position or what to do next.
type Earlier struct {
	At time.Time
	// Press is kept apart from the rest, which has been put into Words, so that it can still be erased.
	Press []Press `json:",omitempty"`
	Words string  `json:",omitempty"`
	// Proof is what it would have had in its header.
	Proof string `json:",omitempty"`
}

// Shorten makes a letter that was written at some time fit to go inside another.
func (s *Set) Shorten(l Letter, at time.Time) (Earlier, error) {
	own := l
	own.Earlier = nil
	proof, err := s.HiddenProof(own)
	if err != nil {
		return Earlier{}, err
	}
	return withFallback(s.forLetter(l), l.Game.Rules, func(g *gameSet) (Earlier, error) {
		words, err := g.Text("shortened", l)
		return Earlier{At: at, Press: l.Press, Words: words, Proof: proof}, err
	})
}

// AllPress returns the letter's own, after that of the earlier ones inside it.
func (l Letter) AllPress() (all []Press) {
	for _, e := range l.Earlier {
		all = append(all, e.Press...)
	}
	return append(all, l.Press...)
}

// Inside returns an earlier letter's press, as a letter about the same game.
func (l Letter) Inside(e Earlier) Letter { return Letter{Game: l.Game, Press: e.Press} }

// Digest reports whether the letters inside it are the main thing.
func (l Letter) Digest() bool {
	ordered := l.Receipt != nil && len(l.Receipt.Orders)+len(l.Receipt.Wrong) > 0
	return l.Earlier != nil && l.Game.Name != "" && !ordered && !l.Confirming()
}

// MistakesFirst reports whether its receipt goes above the letters inside it, where the reader will not miss what is wrong.
func (l Letter) MistakesFirst() bool {
	return l.Earlier != nil && l.Receipt != nil && len(l.Receipt.Wrong) > 0 && !l.Report
}
