// Package command reads what people write to the club, as opposed to their orders in a game.
//
// [Read] sorts the lines of a letter into commands, which it knows by their verbs. What follows a verb is
// understood later, as the command is carried out, by taking pieces off its [Words].
//
// Nothing here reads the database or changes anything. An error that is the writer's own is a [Mistake].
package command
