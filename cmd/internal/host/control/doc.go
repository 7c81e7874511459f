// Package control is everything that a host's command can ask of a club, and the Unix socket that carries it to a
// running daemon.
//
// Only one process can have the database open. So each request is a function, such as [Start] or [Status], that takes
// an [Endpoint]: either a [Club] that this process has opened, or a [Client] of the daemon that has. Input and output
// go through JSON in both cases, so a command behaves the same whether or not the daemon is running. To add a
// request, add a line to methods.go.
//
// During an upgrade a new command may talk to an old daemon. The service's name "Desk", each method's name and the
// JSON names of what it takes and returns must therefore not change. A daemon that lacks a method makes the command
// ask for a restart.
package control
