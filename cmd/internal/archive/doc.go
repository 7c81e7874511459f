// Package archive builds the club's static site.
//
// A running game's pages are made from its public view alone, and no page holds a mail address. [Archive.Build]
// redraws only the games that have changed (game.go), and then the pages about the club, its players (players.go) and
// its dice (fairness.go). A manifest in the site lists what was written, so a build never removes a file that is not
// its own, and a web server never sees half a file (folder.go, unlisted.go).
//
// The packages below it serve the rest of the program too: record is a game as a file, history replays one, and
// reportcheck checks the letters that a game's players saved.
package archive
