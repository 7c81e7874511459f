package engine

import "slices"

// Status is where a game stands. Anyone may know it, but for who is ready in a Sealed game.
type Status struct {
	Turn int `json:"turn"`
	// Phase names the turn, if the rules have a name for it.
	Phase      string  `json:"phase,omitempty"`
	WaitingFor []Role  `json:"waiting_for"`
	Result     *Result `json:"result,omitempty"`
	// Eliminated are the roles that the rules have put out of the game.
	Eliminated []Role `json:"eliminated,omitempty"`
	// Brief is true of a step with little to decide, which is allowed less time.
	Brief bool `json:"brief,omitempty"`
	// Call numbers the things that a game of FreeActs waits for, from 1. If every act restarted the
	// clock, a player could stall by rolling a die each day. So it restarts only when Call rises.
	Call int `json:"call,omitempty"`

	// Sealed is true if the orders for the present step can be changed until they are all carried out together, as
	// they always can in a game of SealedOrders. Orders are then never a step, and the good ones in a letter stand
	// even if another is wrong. The game must take NotReady as an order.
	Sealed bool `json:"sealed,omitempty"`
	// Begun are those awaited who have given some orders, and Wait is true if anyone wants the full time.
	Begun []Role `json:"begun,omitempty"`
	Wait  bool   `json:"wait,omitempty"`
}

// NotReady is the order by which a role in a Sealed game becomes awaited again.
const NotReady = "NOT READY"

// Over reports whether the game has ended.
func (s Status) Over() bool { return s.Result != nil }

// Awaits reports whether the game is waiting for a role.
func (s Status) Awaits(role Role) bool { return slices.Contains(s.WaitingFor, role) }

// Lacks reports whether it is waiting for a role that has given no orders at all.
func (s Status) Lacks(role Role) bool { return s.Awaits(role) && !slices.Contains(s.Begun, role) }

// Lacking lists the roles that are awaited and have given no orders at all.
func (s Status) Lacking() []Role {
	return slices.DeleteFunc(slices.Clone(s.WaitingFor), func(role Role) bool { return !s.Lacks(role) })
}

// ReadyToRun reports whether there is nothing left to wait for, so that ActRun is due.
func (s Status) ReadyToRun() bool { return !s.Over() && len(s.WaitingFor) == 0 && !s.Wait }

// Ripe is the name by which a club's own templates may know ReadyToRun.
//
//go:fix inline
func (s Status) Ripe() bool { return s.ReadyToRun() }

// KnownTo is as much of the status as a role, or the Public, may know.
func (s Status) KnownTo(role Role) Status {
	if s.Sealed {
		own := func(roles []Role) []Role {
			if slices.Contains(roles, role) {
				return []Role{role}
			}
			return nil
		}
		s.WaitingFor = own(s.WaitingFor)
		s.Begun = own(s.Begun)
		s.Wait = false
	}
	return s
}

// Result is how a game ended.
type Result struct {
	// Winners is empty for a draw. Drawn, if it is set, has the only roles that share in one.
	Winners []Role `json:"winners,omitempty"`
	Drawn   []Role `json:"drawn,omitempty"`
	// Void is true of a game that was called off, and is not even a draw.
	Void bool `json:"void,omitempty"`
	// Summary is one sentence for the players.
	Summary string `json:"summary"`
}

// Draws reports whether the game was a draw, and a role was not left out of it.
func (r Result) Draws(role Role) bool {
	return len(r.Winners) == 0 && (len(r.Drawn) == 0 || slices.Contains(r.Drawn, role))
}
