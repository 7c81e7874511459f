// Package triage works out who wrote a letter and what is to be done with it. It changes nothing.
//
// [Identifier.Identify] looks up the letter's sender and its key, reads its lines against the game as it stands, and
// returns all that as [Facts]. [Classify] is a pure function from those facts to a [Route], so every rule about which
// letters count, and which refusal wins, is in classify.go and refusals.go and can be tested with no database.
//
// Orders count only with their seat's current key, from that seat's own address. Anything that could have been forged
// is at most held to be confirmed, or answered at the address on record.
package triage
