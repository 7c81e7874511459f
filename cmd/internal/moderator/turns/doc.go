// Package turns does the slow work of campaigns, outside any transaction: it runs their programs, and stores their files.
//
// A turn goes in four steps. The world is laid out in a sandbox, with each seat's orders (workshop.go). The engine file's
// commands are run there. What they leave is sorted and stored in a loose bundle (collect.go). Only then does one
// transaction record the turn and queue its letters. Up to that commit nothing has changed, so a failure or a kill
// loses only the work, and the job that is stored with the campaign has it done again.
//
// One campaign's work is done by one goroutine at a time, whether the daemon or the host has asked for it.
package turns
