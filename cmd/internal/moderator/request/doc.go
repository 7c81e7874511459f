// Package request turns the lines that somebody typed into what they ask for. It has no database, and changes nothing.
//
// [ReadForGame] reads a letter for one seat: its orders, press, files, questions and commands to the club.
// [ReadForClub] reads a letter that is about no game. Both start from what package message found to be typed.
//
// Every typed line ends up as something to do, as a mistake with its reason, or among the lines that were ignored,
// so an answer can account for all of them. A line that might be a misspelt order is a mistake and is never ignored.
// Orders are checked against the seat's view from before the letter, so no mistake gives a secret away.
//
// Start with parser.go, which hands each piece of a line to press.go, commands.go, sendlines.go or the game.
// prose.go, wrapped.go and strays.go then look for what only seems to be an order, or only seems not to be.
package request
