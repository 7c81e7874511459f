// Package fiveyears holds one test: simulated members run a club for five years on a fake clock,
// through crashes and outages. No game may stall, every record must verify, and the ratings must equal a recount.
package fiveyears
