// Package templates turns what one reader may know into the letters that they
// read, and into the pages of the club's site.
//
// It is given views and never a game's state, so no template can reach a secret.
// It knows no game. Each game brings a [Kit] of template files, functions and
// pictures, and those of the built-in games are in the folders below this one.
//
// The moderator fills in a [Letter]. [Set.Write] makes its subject and plain
// text, which is quick enough for a transaction, and [Set.Illustrate] makes its
// HTML and pictures as it is sent. [Set.ClubPage] and [Set.GamePages] make the
// site. [Kits.Load] builds the Set from three layers: the common templates in the
// folder letters, each game's, and a club's own, which package check can test first.
//
// Clubs' templates use the names of the fields and methods that are reachable
// from Letter, and queued letters are stored under them, so those names cannot change.
//
// Start with letter.go for the data, and letters/letter.tmpl for the words.
package templates
