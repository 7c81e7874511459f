// Package table is an umpire for any board game. The players keep the board and apply the rules.
// The table supplies chance, keeps their secrets and passes the turn. A box lists one game's parts.
//
// A letter is read twice by the same code. View.Check makes a dry run on a copy of what the player
// knows, in which unknown cards are blank and no die is rolled. State.Play then carries the orders
// out on the true position. Whether an order is wrong never depends on a secret, or on what an
// earlier order in the letter drew or rolled. So a refusal reveals nothing, and a letter that has
// passed its check cannot fail once chance has been used.
//
// Start at interpreter.go, which hands each order to the part that it is for:
//
//   - diceOrders: rolls.go, with rollparser.go, dice.go, modifiers.go, purpose.go and charts.go
//   - cardOrders: decks.go, dealing.go, hands.go and selection.go
//   - sealOrders: seals.go and rounds.go
//   - counterOrders: counters.go, places.go and search.go
//   - fakeOrders: fakes.go and contact.go
//   - turnOrders: turns.go and result.go
//
// What they share is in play.go, what they change in position.go, and what they report in chronicle.go.
// check.go, prose.go and leaks.go decide which lines are orders at all.
package table
