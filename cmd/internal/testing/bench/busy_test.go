//go:build linux

package bench

import (
	"fmt"
	"strings"

	"github.com/induna/induna/store"
)

// busyLetters ask much of a game.
func busyLetters() []greedy {
	row := func(name, outcome, game, text string) greedy {
		return greedy{name, outcome, one(greedyPlayer, game, typed(text))}
	}
	sending := func(game, order string, files, size int) func(*largeClub) [][]byte {
		return one(greedyPlayer, game, func() string {
			parts := []string{plainText + order}
			for n := range files {
				parts = append(parts, filePart(fmt.Sprintf("turn%d.zip", n), noise(size, uint64(1e6+n))))
			}
			return multipart("b", parts...)
		})
	}
	return []greedy{
		row("999-moves", "refused", zuluGame, strings.Repeat("MOVE Godide 34\n", 999)),
		row("999-misspelt-moves", "refused", zuluGame, numbered("MOVE Ntshingwayyo%d 34", 999)),
		row("999-Diplomacy-orders", "", diplomacyGame, strings.Repeat("A Par - Bur\nA Mar S A Par - Bur\nF Bre - MAO\n", 333)),
		row("999-misspelt-Diplomacy-orders", "", diplomacyGame, numbered("A Pariss S A Marseiles - Burgundie%d", 999)),
		row("999-misspelt-rolls", "refused", wideTable, numbered("ROLL ON combatt%d COLUMN 2-1", 999)),
		row("999-lines-of-prose", "", wideTable, numbered("Perhaps we should think about the ford number %d", 999)),
		row("most-rolls-for-50", "played", wideTable, numbered("ROLL 25d6 attack %d", 200)),
		row("999-press-in-Diplomacy", "played", diplomacyGame, numbered("PRESS all: This is note %d.", 999)),
		row("999-press-for-50", "refused", wideTable, numbered("PRESS all: This is note %d.", 999)),
		row("most-press-for-50", "played", wideTable, numbered("PRESS all but seat1: This is note %d. "+strings.Repeat("And so on. ", 40), 125)),
		row("999-press-for-one", "played", wideTable, numbered("PRESS seat1: This is note %d.", 999)),
		row("longest-seal-for-50", "played", wideTable, "SEAL plan:\n"+numbered("Here is line %d of what I mean to do, with all of its many details.", 199)+"END SEAL\nREVEAL plan"),
		row("1998-orders-with-semicolons", "", diplomacyGame, numbered("A Pariss - Burgundie%d; A Marseiles S A Pariss", 999)),
		{"999-orders-with-no-key", "", func(*largeClub) [][]byte {
			return [][]byte{letterFrom(store.Addressee{To: greedyPlayer, Game: diplomacyGame}, "", plainText+numbered("A Pariss - Burgundie%d", 999))}
		}},
		{"20-files-of-text", "", one(greedyPlayer, wideTable, func() string {
			parts := []string{plainText + "DONE"}
			for n := range 20 {
				header := fmt.Sprintf("Content-Type: text/plain\r\nContent-Disposition: attachment; filename=notes%d.txt\r\n\r\n", n)
				parts = append(parts, header+numbered("Perhaps we should think about the ford number %d", 999))
			}
			return multipart("b", parts...)
		})},
		row("longest-press-for-50", "played", wideTable, "PRESS all:\n"+numbered("Here is line %d of what I have to say to all of you tonight.", 990)+"END PRESS"),
		row("act-5001", "played", oldTable, "ROLL 2d6"),
		row("resignation-at-5000", "", oldTable, "RESIGN"),
		{"take-back-at-5000", "obeyed", one(clubMaster, "", typed("TAKEBACK "+oldTable))},
		{"10-take-backs-at-5000", "obeyed", one(clubMaster, "", typed(strings.Repeat("TAKEBACK "+oldTable+"\n", 10)))},
		{"file-at-5000", "played", sending(oldTable, "SEND", 1, 9_000_000)},
		{"20-files-for-one", "played", sending(wideTable, "SEND TO seat1", 20, largestFile/20)},
		{"largest-file-for-50", "played", sending(wideTable, "SEND", 1, largestFile)},
	}
}
