// Package reportcheck checks a game's dice from the letters that its players were sent.
//
// Each report shows the key and the hash of one step, and commits to the next key. [Reports] reads those from a saved
// letter, by the words that the player saw, and checks its dice. [Compare] then checks that the reports agree with
// each other and with any verified records, which shows that the host told every player the same history and never
// rewrote it.
package reportcheck
