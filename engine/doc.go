// Package engine is the contract between the moderator and a game, with the dice and the
// journal that all games share. It does no I/O, reads no clock and draws no randomness of its
// own, so the same set-up, seed and acts always give the same game.
//
// A game implements Rules, Game, State and View, in contract.go, and describes itself with an
// About, which declares its Shape. Order checks, bots and templates are given only a View, so
// none of them can reveal what a role must not know.
//
// The moderator plays a game through a Match. Begin starts one, and Match.Apply carries out each
// Act and returns an Entry for the journal. An entry that everyone hears of is a step, and any
// other is an aside. Only a step may roll dice. They derive from the match's secret seed and the
// step's orders, and the step publishes a Proof by which anyone can check them.
//
// A journal can be checked in two ways. Examine checks its hashes and dice without the rules.
// Replay plays it again by the rules, and requires every entry to come out the same.
package engine
