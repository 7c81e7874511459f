// Package oldgames keeps the games that a club played before Induna, or elsewhere.
//
// Package oldfiles reads files into an [Arrival] for each game. An [Importer] finds whether the club has that game
// already, and keeps whatever is new as a part of it (importer.go). What is known of a game is always worked out afresh
// from its parts (settle.go), so any import can be removed (imports.go). The people in it become members, with no
// address (people.go). Nothing here tells anyone anything.
package oldgames
