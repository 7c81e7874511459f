// Package campaign has the rules that all campaigns share, whoever works out their turns.
//
// Any other game is computed: its journal holds orders, and a replay gives the result. A campaign's turns are worked out
// elsewhere, by a program or an umpire, so they are recorded. The journal holds digests of what went in and what came
// out (journal.go). Those prove that nothing was changed afterwards, but not that the turn was worked out rightly.
//
// An engine file says how a program is run, and which of its files is whose (enginefile.go, files.go). Atlantis needs
// more than a file can say, because its orders name their faction and its world lists the players (atlantis.go).
//
// Like every game, this package does no I/O.
package campaign
