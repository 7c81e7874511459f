// Package health knows which parts of the daemon's work are failing, and since when.
//
// A [Watch] learns of failures in three ways. Each of the daemon's loops reports how its last try went (watch.go).
// The disk and the outbox are checked (checks.go). And stalls, in which every loop works but a game cannot go on, are
// searched for in the database (stalls.go). The Watch shows what it knows as a [Status], and at /healthz and
// /metrics.
//
// An [Alerter] stores the failures, so that they outlast a restart, and writes to the host once about each part that
// has been failing for long, and once more when it has mended. No reason that is stored or shown holds a password, a
// key or a player's orders.
package health
