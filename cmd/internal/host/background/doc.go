// Package background has the loops that do the moderator's slow work, outside the transaction of the letter that
// called for it: bots' turns, long answers, circulars and held letters.
//
// Each piece of work is a record in the database until it is done, so a crash only delays it. The loops decide when
// and how often to try. What is done is the moderator's to say.
package background
