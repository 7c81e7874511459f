// Package notify turns what a transaction did into letters, and queues them in that transaction.
//
// [Gather] sorts the games' events, the club's notes and the answer to the sender by reader, so that one event makes at
// most one letter to each person. [Post.HoldClocks] then marks the games whose clocks must wait for those letters.
// Once the games have been saved, [Post.Queue] words each letter and puts it in the outbox with its reader's key.
//
// A template is given only what its reader may know (view.go), and a letter about a seat goes only to the address on record.
// Only plain text is worded here, and only so much of it. Package outgoing makes the rest outside the transaction.
package notify
