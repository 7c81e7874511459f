// Package instance opens the club that a data folder holds, and puts together its database, moderator, templates,
// logbook and health.
//
// Only one process can have the database. The daemon takes it with [Open]. A command calls [Use], which goes through
// the daemon's socket if one is running and opens the database if not, so every command works either way. A database
// that is missing or empty, where there are signs that it once held a club, is reported as damaged and never silently
// made afresh.
package instance
