// Package outbox sends the club's queued letters.
//
// # Guarantees
//
// A letter leaves the queue only when the server has accepted it, so a crash can repeat a letter, under the same
// Message-ID, but cannot lose one. No letter overtakes an earlier one to the same reader, so a player's newest letter
// always has the newest key. An address that fails holds up no other. No more letters go in any minute or day than
// the Budget allows.
//
// # A round
//
// One goroutine runs [Outbox.Run], which repeats [Outbox.Round] whenever there may be something to do. A round has
// five steps.
//
//  1. Record. Whatever was sent but is not yet stored is stored first, so that a full disk cannot
//     send one letter over and over (results.go).
//  2. Diagnose. Any new failures are put down to the account or to an address, as described below.
//     If the account is blocked, the round ends here unless a trial is due (diagnosis.go).
//  3. Gather. While the day's budget is short, letters that no game waits for are kept back, and those
//     to one seat are combined (gathering.go, budget.go, forecast.go).
//  4. Order. Reports go first, and then the addresses take turns (order.go).
//  5. Send. A batch of what is due is rendered and sent (round.go, sending.go, connections.go).
//     Large letters, and many from one event, go to a background worker (worker.go).
//
// A failure of the connection or the login stops the whole outbox, with a back-off (stoppage.go). A refusal is
// written on its letter's label, as the inbox does with a bounce, and the letter is put off.
//
// # Whose fault a failure is
//
// Providers word the same trouble in many ways, so a failure is never diagnosed from its wording alone.
//
//  1. A refusal or a bounce calls for a probe, which is a letter from the club to itself (probe.go).
//  2. If the probe fails in the same way, the account is blocked. Nothing is sent but an occasional
//     trial, and every game's clock stops (block.go).
//  3. Otherwise the failed letters are grouped by message.ReasonPattern (classify.go). If several addresses
//     fail alike, the fault is the account's: their letters are retried, and their clocks wait
//     (accountfault.go).
//  4. If one address fails while others get their mail (evidence.go), the fault is that address's. It is
//     marked, its letter is parked, and no clock waits for it any longer (addressfault.go).
//
// [List], [Retry] and [FindShortage] serve the host's commands, and work without a running Outbox.
package outbox
