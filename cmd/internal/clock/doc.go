// Package clock works out when a game's orders are due.
//
// A clock runs only while its players could play. It does not run before their reports have gone,
// in a pause, in a vacation of anyone awaited, or while the moderator was not reading mail or its
// account was blocked. No deadline is stored. Of works one out afresh from when the step began,
// the time allowed and those breaks, so a break that is learned of late still counts.
//
// Next, in duty.go, says what a game calls for next, and Schedule sets its timer for that.
// letters.go stops a clock for letters that have not gone. dates.go, calendar.go and words.go read
// the dates, zones and lengths of time that members type.
package clock
