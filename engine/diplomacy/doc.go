// Package diplomacy is Allan Calhamer's game for seven, on the standard map. It follows the
// rules of 2000. "DATC" in a comment cites the Diplomacy Adjudicator Test Cases, version 2.4.
//
// Orders are sealed. State.Play only adds a letter's good orders to its power's orderSet, which no
// other power's View includes. State.Expire then plays the phase. No dice are used, so a phase's
// result depends on nothing but the position and the orders.
//
// Start at state.go. The other files fall into four groups.
//
//   - The board is board.go, standardmap.go and position.go.
//   - The adjudicator is legality.go, movement.go, strength.go, paradox.go, outcomes.go, retreats.go
//     and adjustments.go. adjudicate.go offers it by itself, with no game.
//   - reader.go reads a letter. words.go, parse.go, names.go and dialects.go turn a line into an order,
//     and ordercheck.go and explain.go say what is wrong with it. commands.go reads votes, and held.go
//     and conditions.go read orders for later phases.
//   - The bots are bot.go, botmoves.go and random.go.
package diplomacy
