// Package club is all that members do around their games: joining, finding opponents, keeping time, competing and ruling.
//
// This package is the way in. [Run] checks who may give each command and passes it to the package below that carries it out,
// [AnswerQuestion] makes the lists that were asked for, and [RunTimer] does what has fallen due.
// All of them work on a clubtx.Tx, which is one database transaction, and leave notes there for the moderator to send.
//
// The club knows nothing of mail, or of any one game.
package club
