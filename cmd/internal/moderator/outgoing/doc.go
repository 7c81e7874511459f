// Package outgoing finishes the letters that wait in the outbox, and tells the club what became of them.
//
// A transaction words only a letter's plain text, and not even that if it is long. It queues a draft beside it, with the
// game as it then stood. All the slow work is done here from that draft, outside any write transaction:
//
//   - long answers, and letters to a crowd, are worded before the outbox may send them (unwritten.go);
//   - news for the whole club is queued a few letters at a time (circulars.go);
//   - when mail is short, several letters to one reader are made into one (combine.go);
//   - HTML, pictures, records and files are added as a letter is sent (rich.go).
//
// If any of that fails, the letter still goes with the text that was committed.
package outgoing
