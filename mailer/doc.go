// Package mailer talks to a mail provider: it takes letters in over IMAP, and sends them out over SMTP.
// It knows nothing of games. Package message reads and writes the letters themselves.
//
// An [Account] is the way in to each of its three jobs:
//
//   - [Inbox.Watch] hands over new letters, oldest first, and files each where its handler says.
//     Start at inbox.go. Each round lists the waiting letters (watcher.go) and takes them in batches
//     (batch.go), while background workers fetch the large ones (worker.go, ordering.go).
//   - [Account.Browse] returns a [Client], which searches and fetches as a mail program would (client.go),
//     reads filed letters again (reread.go), and deletes or replaces old ones (sweep.go).
//   - [Account.Connect] returns a [Sender], which submits letters and says whom a refusal blames
//     (sender.go, refusal.go).
//
// The package guarantees that:
//
//   - a letter is moved only after its handler has returned, so a failure can repeat a letter but never lose one;
//   - a password or token crosses only an encrypted connection or loopback, and is in no error's text;
//   - every exchange with a server has a time limit;
//   - of a letter over the size limit, only the header is fetched.
package mailer
