// Package restore brings a club that was restored from a backup up to date, without rolling any die twice.
//
// [Begin] makes the logbook's changes again, and fails any that does not come out with the same hash. The caller then hands
// [Recovery.Reread] the letters in the mailbox, which cover whatever the logbook lacks. Both use a moderator that decides
// and saves, but writes to nobody. [Recovery.Finish] puts on hold each game that is still short of what is known of it,
// and only then tells the players and masters. A recovery that is cut short can be begun again.
package restore
