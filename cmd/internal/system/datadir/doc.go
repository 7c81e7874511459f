// Package datadir is what a club's folder needs from the operating system.
//
// The folder holds seeds, keys and addresses, so [Make] closes it to other users. [Lock] keeps a second daemon out.
// [ActAsOwner] lets root run a command without leaving files that the daemon cannot use, and [FreeSpace] tells how
// much room the disk has left.
package datadir
