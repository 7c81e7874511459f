// Package campaigns keeps the club's campaigns: their seats, deadlines, press and journals, and the sending of each turn.
//
// A turn is open for orders until its deadline (clock.go). It is then closed, and a program or an umpire works it out
// outside any transaction. Their result is a draft, whose files are stored already. [Publish] records that in the
// journal, opens the next turn and has each seat sent one letter, all in one transaction (publish.go).
//
// Nothing that a player's letter does here reads more than that player's seat, so it costs the same in a campaign of
// any size. What letters say is read by package campaignmail, and programs are run by package turns.
package campaigns
