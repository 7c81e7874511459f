// Package moderator takes one event through one transaction. The event is a letter, a timer, a bot's turn
// or a host's command. The transaction records all that it did, and queues the letters that tell of it.
//
// A letter goes through five stages, in [Moderator.Receive], and no stage calls back into an earlier one:
//
//  1. Identify. Package triage finds who wrote it, under which key, and what it asks for. Nothing is changed.
//  2. Classify. A pure function turns those facts into a route. If the route has commands for the club,
//     they get a dry run, in a transaction that is always rolled back (dryrun.go).
//  3. Decide. The route is carried out (decide.go, and the three files named there). Games collect events, and the club notes.
//  4. Save. Package gametx stores whatever has changed, with a line for the logbook.
//  5. Notify. Package notify makes one letter for each person, and puts it in the outbox.
//
// The other events start at the third stage, through [Moderator.Update].
//
// The last three stages commit together with the mark that says that the letter has been seen. So a letter counts exactly once,
// however often it is fetched, and a crash loses nothing. A letter that makes the program fail changes nothing, and is set aside.
//
// Nothing here knows any one game, or any mail protocol. The packages admin, outgoing, restore and purge are built on this one.
package moderator
