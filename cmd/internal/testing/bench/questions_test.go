//go:build linux

package bench

import (
	"fmt"
	"strings"
)

const stranger = "stranger@club.test"

// names joins those of some members, from the second on.
func names(format string, n int) string {
	var text strings.Builder
	for i := range n {
		fmt.Fprintf(&text, format, memberName(i+1))
	}
	return text.String()
}

// questioningLetters ask for long answers, or for work that could grow with the club.
func questioningLetters() []greedy {
	row := func(name, outcome, from, game, text string) greedy {
		return greedy{name, outcome, one(from, game, typed(text))}
	}
	return []greedy{
		row("999-STANDINGS", "obeyed", stranger, "", strings.Repeat("STANDINGS\n", 999)),
		row("999-GAMES", "obeyed", stranger, "", strings.Repeat("GAMES\n", 999)),
		row("999-MEMBERS", "obeyed", greedyPlayer, "", strings.Repeat("MEMBERS\n", 999)),
		row("999-pages-of-STANDINGS", "obeyed", stranger, "", numbered("STANDINGS PAGE 1%d", 999)),
		row("999-pages-of-ROSTER", "obeyed", clubMaster, "", numbered("ROSTER PAGE 1%d", 999)),
		row("999-PROFILEs", "obeyed", greedyPlayer, "", names("PROFILE %s\n", 999)),
		row("999-misspelt-PROFILEs", "refused", greedyPlayer, "", names("PROFILE x%sx\n", 999)),
		row("999-NAMEs", "obeyed", greedyPlayer, "", numbered("NAME Anne Other%d", 999)),
		row("999-CHALLENGEs", "refused", greedyPlayer, "", names("CHALLENGE %s\n", 999)),
		row("CHALLENGE-of-3000-words", "refused", greedyPlayer, "", "CHALLENGE "+names("%s ", 1500)),
		row("CHALLENGEs-of-49", "refused", greedyPlayer, "", strings.Repeat("CHALLENGE "+names("%s ", 49)+"table\n", 60)),
		row("999-ODDS", "answered", greedyPlayer, zuluGame, strings.Repeat("ODDS 9 RIFLES AGAINST 20, 20, 20\n", 999)),
		row("999-BOX", "answered", greedyPlayer, oldTable, strings.Repeat("BOX\n", 999)),
		row("HISTORY-at-5000", "answered", greedyPlayer, oldTable, "HISTORY"),
		row("HISTORY-3-at-5000", "answered", greedyPlayer, oldTable, "HISTORY 3"),
		row("last-HISTORY-page-at-5000", "answered", greedyPlayer, oldTable, "HISTORY PAGE 51"),
		row("BROADCAST-to-5000", "obeyed", clubMaster, "", "BROADCAST: The club meets on Friday."),
	}
}
