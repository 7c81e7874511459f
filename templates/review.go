package templates

import "github.com/induna/induna/engine"

// Review answers REVIEW. It is asked for by a game and a role, and the rest is filled in when the letter is written.
type Review struct {
	Game string
	Role engine.Role
	engine.Review
	// Truths has, for each of the Moments, the game with nothing hidden.
	Truths []Game `json:"-"`
}

// Command is how to ask for it.
func (r Review) Command() string { return "REVIEW " + r.Game }

// HintQuestion is the List of a Question that asks for a hint in its letter's game.
const HintQuestion = "HINT"
