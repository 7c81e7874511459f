// Package history replays a record, and describes each step as one reader knew it.
//
// Nothing but the journal is stored of a game's past, so both the archive and the HISTORY command are made this way.
// A reader is given only their own view of each state, and only the press and orders that they may know. A step is a
// public entry. Whatever comes between steps, such as press or a standing order, is an aside.
package history
