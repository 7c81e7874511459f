// Package archive builds the club's static site.
//
// A running game's pages are made from its public view alone, and no page holds a mail address. [Archive.Build]
// checks every game, redraws those that have changed (game.go), and files them all in a catalogue, which says what is
// on each page about the club (printer.go). [Archive.Update] keeps that catalogue, and touches only what some changes
// do. A manifest in the site lists what was written, so a build never removes a file that is not its own, and a web
// server never sees half a file (manifest.go, folder.go, unlisted.go).
//
// The packages below it serve the rest of the program too: record is a game as a file, history replays one, and
// reportcheck checks the letters that a game's players saved.
package archive
