package templates

import "strings"

// HiddenProof returns the hashes that a letter carries in its header and not in its text. That is where a game
// with no dice has them, since they are then only for a program to check.
func (s *Set) HiddenProof(l Letter) (string, error) {
	var proofs []string
	for _, e := range l.Earlier {
		proofs = append(proofs, e.Proof)
	}
	var steps []Game
	if l.Report {
		steps = append(steps, l.Game)
	}
	if l.History != nil && l.History.Turn > 0 {
		for _, past := range l.History.Steps {
			steps = append(steps, past.Game)
		}
	}
	for _, step := range steps {
		proof, err := withFallback(s, l.Game.Rules, func(g *gameSet) (string, error) {
			return g.Words("hidden proof", step.Audit)
		})
		if err != nil {
			return "", err
		}
		proofs = append(proofs, proof)
	}
	return strings.Join(strings.Fields(strings.Join(proofs, " ")), " "), nil
}
