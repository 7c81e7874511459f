// Package message reads and writes letters. It does no I/O, and knows nothing of games.
//
// [Read] turns a letter's bytes into a [Letter]. Start at letter.go, which takes these steps:
//
//  1. The header gives the sender, the thread and the reply keys (header.go, address.go, key.go),
//     and our provider's verdict on DMARC (dmarc.go).
//  2. The body is split into parts and decoded by its labels (part.go, parameters.go, decode.go).
//  3. Package quote finds the typed lines in the best form of the body and in attached text files
//     (body.go, attachments.go). The Judge's passwords are taken out (password.go).
//  4. The letter is judged to be a person's or a machine's (machine.go, marks.go). A machine's may be
//     a bounce, which is traced to the letter that failed (bounce.go, damaged.go, excerpt.go).
//
// [Outgoing.Compose] writes a letter of ours (compose.go, write.go). [Unpack] takes a letter apart
// to be shown, and [FullTextOf] to be searched. failure.go compares the reasons why letters were not delivered.
//
// The package guarantees that:
//
//   - reading never fails and never guesses at an encoding: a letter that cannot be read whole has
//     no Lines, and a Fault that names the cause, but still has its sender, so that it can be refused;
//   - the time and memory of a reading grow in proportion to the letter, within its [Limits];
//   - no text that is given to Compose can become a header field, and a stamped letter is
//     the same bytes each time that it is composed.
package message
