// Package planner is the search behind the Zulu War bot. It plays out thousands of games by
// rough rules, and picks the orders that turn out best. It is told only what one side knows or
// guesses, and decides nothing in a real game. Its effort is a count of work and never a time,
// so the same request and randomness always give the same plan.
//
// Start at Model.Search, in search.go. playout.go has the rough rules, and british.go and zulu.go
// play each side by a policy. model.go holds a scenario's distances and a cache of simulated battles.
package planner
