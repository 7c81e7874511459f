// Package record is one game as a document that anyone can check. The manual's page on records specifies the format.
//
// A [Record] starts out Private, with everything in it. [Record.For] cuts it down to what one role, or the public,
// may know (views.go). [Record.Write] writes it as JSON Lines, and the same record always gives the same bytes
// (write.go, lines.go). [VerifyFrom] reads one back, accepting nothing that it would not write itself (read.go), and
// then checks the hash chain and the dice, and replays a finished game by its rules (verify.go). A record may hold
// hundreds of megabytes of files, so only one entry's are in memory at a time (filedata.go).
package record
