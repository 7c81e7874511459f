// Package delivery follows our letters after they are queued, and keeps the club in step with their fate.
//
// A letter that goes starts the clock that was waiting for it, and one that was lost stops that clock again (clocks.go).
// A bounce, or the arrival of a probe that the club sent to itself, is recorded as evidence for the outbox to weigh
// (evidence.go, bounces.go). An address that takes no mail is marked as failing, and a master is told (failing.go).
//
// Anyone can write a bounce. So one counts against a member only if it has the postmark or the key of a letter to them.
package delivery
