package request

import (
	"strings"

	"github.com/induna/induna/cmd/internal/club/command"
	"github.com/induna/induna/engine"
	"github.com/induna/induna/engine/spelling"
)

// notation is a game's own, with the commands of every game added.
func notation(view engine.View) spelling.Notation {
	var game spelling.Notation
	if notated, ok := view.(spelling.Notated); ok {
		game = notated.Notation()
	}
	gameOpens := func(words []string) bool { return game.Opens != nil && len(words) > 0 && game.Opens(words) }
	n := spelling.Notation{Opens: func(words []string) bool { return isCommand(words) || gameOpens(words) }}
	n.Takes = func(order, aside []string) bool {
		if len(order) > 0 && strings.EqualFold(order[0], "CHECK") {
			order = order[1:]
		}
		switch {
		case isCommand(aside) && (len(aside) == 1 || declaration(aside) != "" || inCapitals(aside[0])):
			return true
		case isCommand(order):
			order = nil
		}
		return game.Takes == nil && order != nil || game.Takes != nil && game.Takes(order, aside)
	}
	if game.DoubtDropped != nil {
		n.DoubtDropped = func(order, typed string) string {
			return game.DoubtDropped(checkWord.ReplaceAllString(order, ""), typed)
		}
	}
	n.Divide = game.Divide
	if game.Doubt != nil {
		n.Doubt = func(order string) (string, string) {
			order = checkWord.ReplaceAllString(order, "")
			if !gameOpens(spelling.Words(order)) {
				return "", ""
			}
			return game.Doubt(order)
		}
	}
	finder := pressFinder{n, map[string]pressEdge{}}
	n.FreeText = func(order string, below []string) (int, int) {
		if start, lines := command.FreeText(order, below); start >= 0 {
			return start, lines
		}
		if start, lines := finder.text(order, below); start >= 0 || game.FreeText == nil {
			return start, lines
		}
		tried := len(checkWord.FindString(order))
		if start, lines := game.FreeText(order[tried:], below); start >= 0 {
			return tried + start, lines
		}
		return -1, 0
	}
	return n
}

// phrases returns the lines as a game should see them, for a letter with no seat.
func phrases(lines []string, view engine.View) (texts []string, doubtful []engine.Line) {
	for _, p := range notation(view).Cut(lines) {
		if p.Kind == spelling.Doubtful {
			doubtful = append(doubtful, doubted(p))
		} else if p.Kind != spelling.Comment {
			texts = append(texts, p.Text)
		}
	}
	return texts, doubtful
}

func doubted(p spelling.Piece) engine.Line {
	return engine.Line{Text: p.Typed, Verdict: engine.Wrong, Note: p.Doubt, Suggestion: p.Text}
}
