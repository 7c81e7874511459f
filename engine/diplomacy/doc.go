// Package diplomacy is Allan Calhamer's game, on any board that package board can read. It follows the
// rules of 2000. "DATC" in a comment cites the Diplomacy Adjudicator Test Cases, version 2.4.
//
// Orders are sealed. State.Play only adds a letter's good orders to its power's orderSet, which no
// other power's View includes. State.Expire then plays the phase. No dice are used, so a phase's
// result depends on nothing but the position and the orders. In fog, a power's view and the checks
// on its orders are both given only the position that it can see, which fog.go makes.
//
// Start at state.go. The other files fall into five groups.
//
//   - A game is opened by boards.go, scenario.go and positionfile.go, and saved by saved.go.
//   - The adjudicator is position.go, legality.go, convoys.go, movement.go, strength.go, paradox.go, outcomes.go,
//     retreats.go and adjustments.go. adjudicate.go offers it by itself, with no game.
//   - reader.go reads a letter. words.go, parse.go, names.go, ambiguity.go and dialects.go turn a line into an order,
//     and ordercheck.go and explain.go say what is wrong with it. commands.go reads votes, and held.go
//     and conditions.go read orders for later phases.
//   - The plain bot is bot.go and botmoves.go. The searching one is search.go, plans.go, prospects.go and
//     searchwinter.go. random.go plays blindly.
//   - oldgames.go offers the games that package history reads. recount.go and recountphase.go replay one, and
//     export.go writes any game as diplomacy/diplomacy's JSON.
package diplomacy
