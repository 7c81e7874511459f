// Package gametx loads, changes and saves games within one database transaction.
//
// [Games.Load] returns a game with its rules and its position. The caller changes the position only through
// [Game.Apply], which journals an act, and may change the arrangements (seats, terms and clock) directly.
// Whatever somebody may need to be told is appended to [Game.Events]. Nothing here words or queues a letter,
// and nothing calls back into the club or the moderator.
//
// [Games.Save] then compares each game with what was loaded, so no caller has to say that it changed anything.
// It guarantees that:
//
//   - a seat at a new decision point has a new reply key;
//   - each bot that is awaited has a job, and the game's timer is set for its next duty;
//   - any change that a restore would need has a line in the logbook, in the same transaction.
//
// After an error, the transaction must be rolled back and its Games thrown away.
package gametx
