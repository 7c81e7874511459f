package engine

import "time"

// ActKind is a sort of thing that can be done in any game.
type ActKind string

// The kinds of act.
const (
	// ActStart opens every journal.
	ActStart ActKind = "start"
	// ActOrders gives a role's Lines to the game.
	ActOrders ActKind = "orders"
	// ActExpire takes the step when time has run out, and ActRun when nobody's orders are lacking.
	ActExpire ActKind = "expire"
	ActRun    ActKind = "run"
	// ActPress notes the digest of a message.
	ActPress ActKind = "press"

	ActOfferDraw  ActKind = "draw"
	ActRefuseDraw ActKind = "nodraw"
	ActResign     ActKind = "resign"
	ActForfeit    ActKind = "forfeit"
	// ActReturn brings back a role that resigned or forfeited.
	ActReturn ActKind = "return"

	// ActResume goes on under a new seed, when keys of the old one may be known.
	ActResume ActKind = "resume"
	// ActRuling ends a game away from the board.
	ActRuling ActKind = "ruling"
	// ActTakeBack undoes the last step that was played.
	ActTakeBack ActKind = "takeback"

	// ActEnter notes that the orders which follow it were given by a master, for a role.
	ActEnter ActKind = "enter"
	// ActAmend plays the last sealed step again, with a master's Lines added to one role's orders.
	ActAmend ActKind = "amend"
	// ActEdit changes the position as a master's Lines say.
	ActEdit ActKind = "edit"
	// ActCorrect gives a finished game another result.
	ActCorrect ActKind = "correct"
	// ActReplace notes that a role has a new player, and ActStandIn that the bot is playing for it.
	ActReplace ActKind = "replace"
	ActStandIn ActKind = "standin"
	// ActLook notes that the host looked at secrets, and ActHost that they gave a master's command. The Lines say which.
	ActLook ActKind = "look"
	ActHost ActKind = "host"
)

// Act is one thing done to a match.
type Act struct {
	Kind ActKind   `json:"kind"`
	Role Role      `json:"role,omitempty"`
	At   time.Time `json:"at"`
	// Version is that of the rules to play it by, if they are Revisable and newer than the set-up's.
	Version int `json:"version,omitempty"`
	// Lines are the orders as typed.
	Lines []string `json:"lines,omitempty"`
	// Press is the digest of an ActPress, and Seed the new one of an ActResume.
	Press Digest `json:"press,omitzero"`
	Seed  Digest `json:"seed,omitzero"`
	// Result is that of an ActRuling or an ActCorrect, and Earlier what an ActTakeBack or an ActAmend returns to.
	Result  *Result  `json:"result,omitempty"`
	Earlier *Earlier `json:"-"`
}

// Returns reports whether an act of this kind goes back to an earlier position, which only a replay can give.
func (k ActKind) Returns() bool { return k == ActTakeBack || k == ActAmend }
