// Package campaignmail reads a letter to a campaign, from a player or its master, and carries it out.
//
// [Read] has no database. It finds orders or reports, which are never interpreted, and the commands around them, which
// are in verbs.go. Every other line is either a mistake or named as ignored. [Obey] then does all that the letter says.
// If it returns any mistake, the transaction must be rolled back, so that a letter stands or falls whole.
package campaignmail
