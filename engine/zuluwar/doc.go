// Package zuluwar is Zulu War, Erich Faust's 1988 game of the invasion of Zululand. "Rule" in a
// comment cites a section of the printed rules, and "Ruling" an entry in the list that ends our
// own statement of them.
//
// Orders are read against a View alone, so neither a refusal nor the bot can give away what the
// impi markers hide. Reading a letter yields a plan, and only a plan changes the state. A letter
// with a wrong line changes nothing.
//
// Start at state.Play, in state.go. The other files fall into four groups.
//
//   - The rules follow the rulebook: movement.go, routes.go, columns.go, impis.go, regrouping.go,
//     probe.go, combat.go, horns.go, fire.go, melee.go, withdrawal.go, control.go and victory.go.
//     standing.go and orderbook.go make the choices that the board game asks for in mid-turn,
//     and questions.go stops the turn for those that a player wants to be asked.
//   - orders.go reads a letter, with words.go and vocabulary.go. set.go and choices.go read SET,
//     and query.go reads ODDS. typos.go catches lines that were meant as orders and are not.
//   - view.go, chronicle.go and intelligence.go are what each side is told.
//   - The files whose names start with bot are the bots. The searching one plans with internal/planner.
package zuluwar
