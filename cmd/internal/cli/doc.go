// Package cli is Induna's command line: the flags of each command, and what it prints.
//
// It knows no game. [Program] is given them by package cmd/app, and hands them on in the settings.
//
// Every command that concerns a club works whether or not its daemon is running.
// It loads the settings (club.go), and then makes its calls inside withEndpoint,
// which goes through the daemon's socket if there is one and opens the database if
// not. Errors go to standard error, and the exit status is then 1. A file that a
// command writes is whole or absent (files.go), and a command that it advises can
// be pasted as it stands (package shell).
//
// Start with cli.go, which lists the commands. Each has a file of its own name. The
// larger ones do their work in the packages doctor, demo and study, and the tests
// that run them as a user would are in cmd/induna.
package cli
