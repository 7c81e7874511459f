// Package spelling helps a game to read what players type.
//
// Words splits a line, and Fold drops the letter case and punctuation of a name. Names finds a
// thing by its name, an alias or a prefix, and Nearest guesses what a typo was meant to be.
// Notation.Cut, in cut.go, divides a letter into orders and comments before a game checks them.
// List, Count and the rest of phrases.go word things for an answer.
//
// Games read their journals again through Words, Fold, Names and Nearest, so a change to what
// those return can alter a replay. A change to Cut cannot, since journals hold its results.
package spelling
