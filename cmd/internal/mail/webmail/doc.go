// Package webmail shows the built-in post office's mailboxes in a browser, so that Induna can be tried with no mail
// program.
//
// It is only a mail client: all that it knows comes over IMAP, and all that it does goes over SMTP. It listens on
// loopback, needs the link that the daemon prints or the post office's password, and refuses requests from other
// sites (access.go). A letter's HTML is shown in a sandbox from which it can reach nothing (frame.go). A form sends
// its letter at most once, however often it is submitted (ticket.go). It knows no game's rules: a tap on a map
// writes an order from the guide that the letter itself carries (static/guide.js).
//
// Start with Server.routes, in server.go. Each route under /m/ is a method of request, and renders one of the
// templates in the folder pages.
package webmail
